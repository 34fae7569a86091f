//! The best split of every winning hand, in a table derived from the rules on first use.

use std::sync::LazyLock;

use rand::{Rng, RngExt};

use super::hand::{one, overfull};
use super::split::SetIndex;
use super::{Condition, Error, Hand, Split};

/// The best split of a hand, and what it scores for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win(
    /// From the low end: 36 bits of counts, four for each set and the pair, one for each condition.
    u64,
);

const SPLIT_AT: u32 = 36;
const CONDITIONS_AT: u32 = 56;

/// Five slots for each of the 13,259 hands, so that the first probe nearly always hits.
const SLOTS: usize = 1 << 16;
const VACANT: Win = Win(0);

static WINS: LazyLock<Box<[Win; SLOTS]>> = LazyLock::new(derive_wins);

impl Hand {
    /// The split that scores highest; of several, the first in text order.
    #[inline(always)]
    pub fn score(self) -> Result<Win, Error> {
        let wins = &**WINS;
        match wins[find(wins, self)] {
            VACANT => Err(Error::NoSplit(self)),
            win => Ok(win),
        }
    }

    /// Stands for cells that were not read. It has no tiles, so it does not win.
    pub(crate) const UNREAD: Self = Self(0);

    /// Scores many hands. One that does not win gets an entry that is no [win](Win::is_win). The table
    /// does not fit the nearest cache, so all first probes are made in one loop, where their misses overlap.
    pub(crate) fn score_all(hands: &[Self], scores: &mut Vec<Win>) {
        let wins = &**WINS;
        scores.clear();
        scores.extend(hands.iter().map(|&hand| wins[first_slot(hand)]));
        for (&hand, win) in hands.iter().zip(scores) {
            if win.hand() != hand {
                *win = wins[find(wins, hand)];
            }
        }
    }
}

impl Win {
    fn new(hand: Hand, split: Split) -> Self {
        let parts = split.sets.iter().map(|set| set.0).chain([split.pair]);
        let parts = parts.rfold(0, |bits, part| bits << 4 | u64::from(part));
        let met = Condition::ALL.map(|each| u64::from(each.is_met(split)) << each as u8);
        Self(hand.0 | parts << SPLIT_AT | met.iter().sum::<u64>() << CONDITIONS_AT)
    }

    #[inline(always)]
    pub(crate) fn is_win(self) -> bool {
        self != VACANT
    }

    /// The score, from 5 to 8.
    pub fn points(self) -> u8 {
        self.conditions().map(Condition::points).sum()
    }

    /// The sets and the pair.
    #[inline]
    pub fn split(self) -> Split {
        let part = |at: u32| (self.0 >> (SPLIT_AT + 4 * at)) as u8 % 16;
        Split {
            sets: [0, 1, 2, 3].map(|at| SetIndex(part(at))),
            pair: part(4),
        }
    }

    /// The conditions that the split meets.
    pub fn conditions(self) -> impl Iterator<Item = Condition> {
        Self::conditions_in(self.condition_bits())
    }

    /// A bit for each condition that is met.
    #[inline]
    pub(crate) fn condition_bits(self) -> usize {
        (self.0 >> CONDITIONS_AT) as usize % 64
    }

    pub(crate) fn conditions_in(bits: usize) -> impl Iterator<Item = Condition> {
        let all = Condition::ALL.into_iter();
        all.filter(move |&condition| bits >> condition as u8 & 1 == 1)
    }

    #[inline]
    fn hand(self) -> Hand {
        Hand(self.0 % (1 << SPLIT_AT))
    }
}

#[inline(always)]
fn first_slot(hand: Hand) -> usize {
    (hand.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize
}

/// The slot that holds `hand`, or the vacant one that would.
#[inline(always)]
fn find(wins: &[Win; SLOTS], hand: Hand) -> usize {
    let mut slot = first_slot(hand);
    while wins[slot].hand() != hand && wins[slot] != VACANT {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

/// Tries every split in text order, and keeps for each hand the first that scores highest.
fn derive_wins() -> Box<[Win; SLOTS]> {
    let mut wins: Box<[Win; SLOTS]> = vec![VACANT; SLOTS].try_into().expect("the same length");
    let more = |sets: &Vec<[SetIndex; 4]>| -> Vec<[SetIndex; 4]> {
        let longer = |&[_, b, c, d]: &[SetIndex; 4]| {
            (d.0..SetIndex::COUNT).map(move |next| [b, c, d, SetIndex(next)])
        };
        sets.iter().flat_map(longer).collect()
    };
    for sets in (0..4).fold(vec![[SetIndex(0); 4]], |sets, _| more(&sets)) {
        let counts: u64 = sets.into_iter().flat_map(SetIndex::tiles).map(one).sum();
        for pair in (1..=9).filter(|&pair| overfull(counts + 2 * one(pair)) == 0) {
            let hand = Hand(counts + 2 * one(pair));
            let win = Win::new(hand, Split { sets, pair });
            let kept = &mut wins[find(&wins, hand)];
            if *kept == VACANT || win.points() > kept.points() {
                *kept = win;
            }
        }
    }
    wins
}

/// A winning hand; each is as likely as any other.
pub fn random_win(rng: &mut impl Rng) -> Hand {
    loop {
        match WINS[usize::from(rng.random::<u16>())] {
            VACANT => {}
            win => return win.hand(),
        }
    }
}
