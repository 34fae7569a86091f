//! Derives the lookup tables from the orders. Only the build script compiles this file.

use super::super::order::{HandOrder, ORDERS, RANKS};
use super::layout::{self, BUCKETS, NO_HAND, OMAHA_PLACES, SLOTS, VALUES};

/// The tables, by the names of their files.
pub fn derive() -> Vec<(&'static str, Vec<u8>)> {
    let hands: Vec<Vec<u8>> = (5..=7).flat_map(rank_multisets).collect();
    let hash = (1..).find_map(|seed| PerfectHash::try_seed(seed, &hands));
    let hash = hash.expect("some seed gives a perfect hash");
    let tables = ORDERS.iter().flat_map(|&order| table(order, &hands, &hash));
    vec![
        ("rank_keys.rs", format!("{:?}", hash.rank_keys).into_bytes()),
        ("displacements.bin", bytes(&hash.displacements).collect()),
        ("tables.bin", tables.collect()),
    ]
}

/// Every choice of `cards` ranks with at most four of each, in ascending order.
fn rank_multisets(cards: usize) -> Vec<Vec<u8>> {
    let extend = |hand: Vec<u8>| {
        let ranks = hand.last().copied().unwrap_or(0)..RANKS as u8;
        let longer = ranks.map(move |rank| [&hand[..], &[rank]].concat());
        longer.filter(|hand| !hand.windows(5).any(|five| five[0] == five[4]))
    };
    (0..cards).fold(vec![Vec::new()], |hands, _| {
        hands.into_iter().flat_map(extend).collect()
    })
}

struct PerfectHash {
    rank_keys: [u32; RANKS],
    displacements: Vec<u16>,
}

impl PerfectHash {
    /// Places the fullest buckets first, each at the first displacement where all its hands fit.
    fn try_seed(seed: u64, hands: &[Vec<u8>]) -> Option<Self> {
        let mut state = seed;
        let mut hash = Self {
            rank_keys: std::array::from_fn(|_| {
                state = (state ^ state >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                (state >> 32) as u32
            }),
            displacements: vec![0; BUCKETS],
        };
        let mut buckets: Vec<_> = (0..BUCKETS).map(|at| (at, Vec::new())).collect();
        for hand in hands {
            let (sum, cards) = (hash.sum(hand), hand.len());
            let (_, members) = &mut buckets[layout::bucket(sum, cards)];
            let slot = layout::slot(sum, cards, 0);
            if members.contains(&(slot, cards)) {
                return None;
            }
            members.push((slot, cards));
        }
        buckets.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
        let mut is_taken = vec![false; SLOTS];
        for (bucket, members) in &buckets {
            let slot = |&(at, cards): &(usize, usize), by| layout::slot(at as u32, cards, by);
            let slots = |by| members.iter().map(move |member| slot(member, by));
            let fits = (0..=u16::MAX).find(|&by| slots(by).all(|slot| !is_taken[slot]))?;
            slots(fits).for_each(|slot| is_taken[slot] = true);
            hash.displacements[*bucket] = fits;
        }
        Some(hash)
    }

    fn sum(&self, hand: &[u8]) -> u32 {
        let keys = hand.iter().map(|&rank| self.rank_keys[usize::from(rank)]);
        keys.fold(0, u32::wrapping_add)
    }

    fn slot(&self, hand: &[u8]) -> usize {
        let (sum, cards) = (self.sum(hand), hand.len());
        layout::slot(sum, cards, self.displacements[layout::bucket(sum, cards)])
    }
}

/// The table of one order. The value of five cards is their place among all hands, and that of more
/// cards is the best value left by dropping one.
fn table(order: HandOrder, hands: &[Vec<u8>], hash: &PerfectHash) -> Vec<u8> {
    let hands = hands.iter().filter(|hand| hand[0] >= order.lowest_rank);
    let five = |hand: &Vec<u8>| <[u8; 5]>::try_from(&hand[..]).ok();
    let fives = hands.clone().filter_map(five);
    let can_be_suited = |five: &[u8; 5]| five.windows(2).all(|pair| pair[0] != pair[1]);
    let suited = fives.clone().filter(can_be_suited);

    let plain = fives.clone().map(|five| (five, false));
    let all_fives = plain.chain(suited.clone().map(|five| (five, true)));
    let judge = |(five, is_suited)| order.judge(five, is_suited);
    let mut places: Vec<_> = all_fives.clone().map(judge).collect();
    places.sort_by_key(|&(_, place)| place);
    places.dedup();
    let value = |five, is_suited| {
        let (_, place) = order.judge(five, is_suited);
        places.partition_point(|&(_, other)| other < place) as u16 + 1
    };

    let mut by_slot = vec![NO_HAND; SLOTS];
    fives.for_each(|five| by_slot[hash.slot(&five)] = value(five, false));
    for hand in hands.filter(|hand| hand.len() > 5) {
        let fewer = (0..hand.len()).map(|at| [&hand[..at], &hand[at + 1..]].concat());
        let best = fewer.map(|fewer| by_slot[hash.slot(&fewer)]).min();
        by_slot[hash.slot(hand)] = best.unwrap_or(NO_HAND);
    }

    let mut by_flush = vec![NO_HAND; VALUES];
    for five in suited {
        by_flush[five.iter().map(|rank| 1 << rank).sum::<usize>()] = value(five, true);
    }
    for ranks in (0..VALUES).filter(|ranks| ranks.count_ones() > 5) {
        let best = (0..RANKS).map(|rank| by_flush[ranks & !(1 << rank)]).min();
        by_flush[ranks] = best.unwrap_or(NO_HAND);
    }

    let mut by_omaha_place = vec![NO_HAND; OMAHA_PLACES];
    let pairs = rank_multisets(2);
    for three in rank_multisets(3) {
        let row = layout::omaha_row([0, 1, 2].map(|at| three[at].into()));
        // Five of one rank never come up, so it does not matter which slot they fall in.
        for two in &pairs {
            let place = row | layout::omaha_column([0, 1].map(|at| two[at].into()));
            by_omaha_place[usize::from(place)] = by_slot[hash.slot(&[&three[..], two].concat())];
        }
    }

    let mut classes = vec![0; VALUES];
    for (class, (category, _)) in classes[1..].iter_mut().zip(&places) {
        *class = category.class();
    }
    let mut arranged = vec![0; VALUES];
    for (five, is_suited) in all_fives {
        let (_, ranks) = order.arrange(five, is_suited);
        let add_rank = |bits: u32, &rank: &u8| bits << 4 | u32::from(rank);
        arranged[usize::from(value(five, is_suited))] = ranks.iter().rev().fold(0, add_rank);
    }
    bytes(&by_slot)
        .chain(bytes(&by_flush))
        .chain(bytes(&by_omaha_place))
        .chain(classes)
        .chain(arranged.into_iter().flat_map(u32::to_le_bytes))
        .collect()
}

fn bytes(numbers: &[u16]) -> impl Iterator<Item = u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes())
}
