//! The field of random opponents that one hand, the hero's, meets on one complete board.
//!
//! The unseen cards fall into kinds: one for each rank, and another for each rank in the suit that
//! may make a flush. A card's partners are the cards with which it makes a hand that loses to the
//! hero's, or ties. Counts of partners give the deals of the last two opponents in a few sums.
//! Earlier opponents are either all visited, or drawn from only the hands that do not beat the
//! hero's.

use std::array::from_fn;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

pub const KINDS: usize = 32;
/// The kinds of the flush suit start here.
pub const SUITED: usize = KINDS / 2;

pub type ByKind = [i16; KINDS];

/// What a deal is worth to the hero if some opponents tie and none wins.
#[derive(Clone, Copy)]
pub enum TieWorth {
    Nothing,
    /// The hero's share of the split pot.
    Share,
    Whole,
}

impl TieWorth {
    /// The factor by which one more tie scales a deal's worth, after `earlier` ties.
    fn left_after(self, earlier: u8) -> f64 {
        match self {
            Self::Nothing => 0.0,
            Self::Share => f64::from(earlier + 1) / f64::from(earlier + 2),
            Self::Whole => 1.0,
        }
    }
}

pub struct RandomField<'a> {
    /// The value of the hand that any two kinds make.
    values: &'a [ByKind; KINDS],
    /// The value of the hero's hand.
    own: i16,
    unseen: Unseen,
}

/// For each kind: how many cards are left, and how many losing and tying partners each of them has.
#[derive(Clone, Copy)]
struct Unseen {
    cards: ByKind,
    losing: ByKind,
    tying: ByKind,
}

impl<'a> RandomField<'a> {
    pub fn new(values: &'a [ByKind; KINDS], own: i16, cards: ByKind) -> Self {
        // A card cannot be its own partner.
        let mut losing = from_fn(|kind| -i16::from(values[kind][kind] > own));
        let mut tying = from_fn(|kind| -i16::from(values[kind][kind] == own));
        for (values, &count) in values.iter().zip(&cards).filter(|(_, count)| **count > 0) {
            losing = from_fn(|kind| losing[kind] + count * i16::from(values[kind] > own));
            tying = from_fn(|kind| tying[kind] + count * i16::from(values[kind] == own));
        }
        let unseen = Unseen {
            cards,
            losing,
            tying,
        };
        Self {
            values,
            own,
            unseen,
        }
    }

    /// The total worth of all the deals to `opponents` opponents, who must be two or more.
    pub fn count(&self, opponents: usize, worth: TieWorth) -> f64 {
        self.count_from(&self.unseen, opponents, worth, 0)
    }

    fn count_from(&self, unseen: &Unseen, opponents: usize, worth: TieWorth, ties: u8) -> f64 {
        if opponents == 2 {
            return unseen.last_two(worth, ties);
        }
        let mut sum = 0.0;
        for first in (0..KINDS).filter(|&kind| unseen.cards[kind] > 0) {
            let (rest, values) = (self.without(unseen, first), &self.values[first]);
            for second in (0..=first).filter(|&at| rest.cards[at] > 0 && values[at] >= self.own) {
                let hands = (unseen.cards[first] * rest.cards[second]) >> u8::from(first == second);
                let is_tie = values[second] == self.own;
                let left = if is_tie { worth.left_after(ties) } else { 1.0 };
                let (rest, ties) = (self.without(&rest, second), ties + u8::from(is_tie));
                sum += f64::from(hands) * left * self.count_from(&rest, opponents - 1, worth, ties);
            }
        }
        sum
    }

    /// Roughly how much [`draw`](Self::draw) varies, relative to other fields. It is 0 if every
    /// hand loses to the hero's, or every hand beats it.
    pub fn spread(&self, opponents: usize) -> f64 {
        let ([losing, tying], cards) = (self.unseen.hands(), dot(&self.unseen.cards, &[1; KINDS]));
        let left = (2.0 * losing + tying) / (cards * (cards - 1.0));
        (0..opponents).fold(1.0 - left, |spread, _| spread * left)
    }

    /// An unbiased estimate of [`count`](Self::count). Each hand is drawn in proportion to the
    /// worth that it leaves, so a rare tie moves the estimate as little as any other hand.
    pub fn draw(&self, opponents: usize, worth: TieWorth, rng: &mut Pcg64Mcg) -> f64 {
        let (mut unseen, mut ties, mut ways) = (self.unseen, 0, 1.0);
        for _ in 2..opponents {
            let [losing, tying] = unseen.hands();
            let tying = tying * worth.left_after(ties);
            if losing + tying == 0.0 {
                return 0.0;
            }
            ways *= losing + tying;
            let is_tie = rng.random::<f64>() * (losing + tying) < tying;
            ties += u8::from(is_tie);
            let partners = if is_tie { unseen.tying } else { unseen.losing };
            let first = pick(from_fn(|kind| unseen.cards[kind] * partners[kind]), rng);
            unseen = self.without(&unseen, first);
            let fits =
                |value: i16| i16::from((value >= self.own) & ((value == self.own) == is_tie));
            let values = &self.values[first];
            let second = pick(from_fn(|kind| unseen.cards[kind] * fits(values[kind])), rng);
            unseen = self.without(&unseen, second);
        }
        ways * unseen.last_two(worth, ties)
    }

    /// Takes away one card of a kind.
    #[inline(always)]
    fn without(&self, unseen: &Unseen, taken: usize) -> Unseen {
        let (values, own) = (&self.values[taken], self.own);
        Unseen {
            cards: from_fn(|kind| unseen.cards[kind] - i16::from(kind as i16 == taken as i16)),
            losing: from_fn(|kind| unseen.losing[kind] - i16::from(values[kind] > own)),
            tying: from_fn(|kind| unseen.tying[kind] - i16::from(values[kind] == own)),
        }
    }
}

impl Unseen {
    /// How many hands lose, and how many tie.
    #[inline(always)]
    fn hands(&self) -> [f64; 2] {
        [&self.losing, &self.tying].map(|partners| dot(&self.cards, partners) / 2.0)
    }

    /// The worth of the deals to two more opponents: all pairs of hands, less the pairs that share
    /// a card.
    #[inline(always)]
    fn last_two(&self, worth: TieWorth, ties: u8) -> f64 {
        let [losing, tying] = self.hands();
        let sharing = |first: &ByKind, second: &ByKind| {
            dot(&from_fn(|kind| self.cards[kind] * first[kind]), second)
        };
        // A hand paired with itself shares two cards, so `sharing` subtracts it twice and it is
        // added back once.
        let both_lose = losing * losing + losing - sharing(&self.losing, &self.losing);
        let one_ties = 2.0 * (losing * tying - sharing(&self.losing, &self.tying));
        let both_tie = tying * tying + tying - sharing(&self.tying, &self.tying);
        both_lose + worth.left_after(ties) * (one_ties + worth.left_after(ties + 1) * both_tie)
    }
}

#[inline(always)]
fn dot(first: &ByKind, second: &ByKind) -> f64 {
    let products = (0..KINDS).map(|kind| i32::from(first[kind]) * i32::from(second[kind]));
    products.sum::<i32>().into()
}

/// Draws a kind, with a chance in proportion to its weight.
#[inline(always)]
fn pick(weights: ByKind, rng: &mut Pcg64Mcg) -> usize {
    let (mut ends, mut all) = (weights, 0);
    for end in &mut ends {
        all += *end;
        *end = all;
    }
    let drawn = rng.random_range(0..all);
    ends.iter().map(|&end| u16::from(end <= drawn)).sum::<u16>() as usize
}
