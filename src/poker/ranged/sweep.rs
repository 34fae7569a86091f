//! Two wide ranges. On each board every hand is ranked once. A pass from best to worst then keeps
//! the weight of the rival hands so far, in total and for each card, so that the rivals that a hand
//! blocks can be subtracted.

use super::combinations::choices;
use super::deal::Deal;
use super::sums::Duel;
use crate::poker::range::{HANDS, Holding};
use crate::poker::tables::layout::VALUES;

/// About how long [`count`] takes.
pub fn nanoseconds(deal: &Deal) -> f64 {
    let hands = deal.players[0].holdings.len() + deal.players[1].holdings.len();
    5000.0 + deal.boards() * (200.0 + 10.0 * hands.min(HANDS) as f64)
}

/// A hand of either range. `holding.weight` is its weight for the first player.
struct SweptHand {
    holding: Holding,
    rival_weight: f64,
}

/// The weight of a set of the second player's hands: in total, and of the hands with each card.
struct Rivals {
    all: f64,
    by_card: [f64; 64],
}

impl Rivals {
    const NONE: Self = Self {
        all: 0.0,
        by_card: [0.0; _],
    };

    #[inline(always)]
    fn add(&mut self, entry: &SweptHand) {
        self.all += entry.rival_weight;
        for card in entry.holding.places {
            self.by_card[usize::from(card % 64)] += entry.rival_weight;
        }
    }

    /// The weight of the showdowns between `entry` and these rivals. A rival with the same two
    /// cards is subtracted twice, so the caller passes its weight as `own`.
    #[inline(always)]
    fn against(&self, entry: &SweptHand, own: f64) -> f64 {
        let blocked = |card: u8| self.by_card[usize::from(card % 64)];
        let [first, second] = entry.holding.places.map(blocked);
        entry.holding.weight * (self.all - first - second + own)
    }
}

/// `None` if the ranges block nearly all of each other's weight, since subtracting it would lose
/// too much precision.
pub fn count(deal: &Deal) -> Option<Duel> {
    let (entries, mut rivals) = (entries(deal), Rivals::NONE);
    entries.iter().for_each(|entry| rivals.add(entry));
    let pairs_of = |entry: &SweptHand| rivals.against(entry, entry.rival_weight);
    let pairs: f64 = entries.iter().map(pairs_of).sum();
    let own: f64 = entries.iter().map(|entry| entry.holding.weight).sum();
    (pairs > 1e-4 * own * rivals.all).then_some(())?;

    let (table, mut order) = (deal.rules.table(), ByValue::new());
    let (mut lost, mut not_won) = (0.0, 0.0);
    deal.for_each_board(&mut |board, copies| {
        for (at, SweptHand { holding, .. }) in entries.iter().enumerate() {
            if holding.avoids(board.bits()) {
                order.insert(at, table.by_cards(holding.cards.plus(board)));
            }
        }
        let (mut better, mut sums) = (Rivals::NONE, [0.0; 2]);
        order.drain(|equals| {
            let equals = equals.iter().map(|&at| &entries[usize::from(at)]);
            let lost = equals.clone().map(|entry| better.against(entry, 0.0));
            sums[0] += lost.sum::<f64>();
            equals.clone().for_each(|entry| better.add(entry));
            let not_won = equals.map(|entry| better.against(entry, entry.rival_weight));
            sums[1] += not_won.sum::<f64>();
        });
        lost += copies * sums[0];
        not_won += copies * sums[1];
    });
    let all = pairs * choices(deal.stub.count_ones() as usize - 4, deal.missing());
    let (won, tied) = (all - not_won, not_won - lost);
    Some(Duel { won, tied, all })
}

fn entries(deal: &Deal) -> Vec<SweptHand> {
    let (mut entries, mut places) = (Vec::new(), [None; HANDS]);
    for &holding in deal.players[0].holdings.iter() {
        places[holding.number()] = Some(entries.len() as u16);
        entries.push(SweptHand {
            holding,
            rival_weight: 0.0,
        });
    }
    for mut holding in deal.players[1].holdings.iter().copied() {
        let rival_weight = std::mem::take(&mut holding.weight);
        match places[holding.number()] {
            Some(at) => entries[usize::from(at)].rival_weight = rival_weight,
            None => entries.push(SweptHand {
                holding,
                rival_weight,
            }),
        }
    }
    entries
}

/// Hands in a linked list for each value. A board has so few values that this beats sorting.
struct ByValue {
    firsts: [u16; VALUES],
    nexts: [u16; HANDS],
    /// A bit for each value whose list is not empty.
    present: [u64; VALUES / 64],
    equals: Vec<u16>,
}

impl ByValue {
    const END: u16 = u16::MAX;

    fn new() -> Self {
        Self {
            firsts: [Self::END; _],
            nexts: [Self::END; _],
            present: [0; _],
            equals: Vec::new(),
        }
    }

    #[inline(always)]
    fn insert(&mut self, hand: usize, value: u16) {
        let value = usize::from(value) % VALUES;
        self.nexts[hand] = std::mem::replace(&mut self.firsts[value], hand as u16);
        self.present[value / 64] |= 1 << (value % 64);
    }

    /// Takes out the hands of each value, from the best.
    #[inline(always)]
    fn drain(&mut self, mut visit: impl FnMut(&[u16])) {
        let (words, _) = self.firsts.as_chunks_mut::<64>();
        for (firsts, present) in words.iter_mut().zip(&mut self.present) {
            while *present != 0 {
                let mut hand =
                    std::mem::replace(&mut firsts[present.trailing_zeros() as usize], Self::END);
                *present &= *present - 1;
                self.equals.clear();
                while let Some(&next) = self.nexts.get(usize::from(hand)) {
                    self.equals.push(std::mem::replace(&mut hand, next));
                }
                visit(&self.equals);
            }
        }
    }
}
