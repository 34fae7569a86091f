//! The low half of a hi-lo game, eight or better.

use std::cmp::Ordering;
use std::fmt;

use super::{Game, Hand};

/// Five different ranks up to the eight, with the ace low. The greater low wins, and it is displayed
/// as `5 4 3 2 A`.
///
/// ```
/// use croupier::poker::{Game, Rules};
///
/// let rules = Rules::new(Game::OmahaHiLo);
/// let low = rules.deal("As 2d Kh Kc".parse()?, "3c 4h 7s 5d Kd".parse()?)?.low();
/// assert_eq!(low.map(|low| (low.to_string(), low.rank())), Some(("5 4 3 2 A".into(), 1)));
/// # Ok::<(), croupier::poker::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Low(
    /// A bit for each rank, from the ace up, so that the smallest number is the best low.
    pub(super) u8,
);

/// The rank of each low, from 1, indexed by its bits.
static LOW_RANKS: [u8; 256] = {
    let (mut ranks, mut bits, mut fives) = ([0; 256], 0, 0);
    while bits < ranks.len() {
        fives += (bits.count_ones() == 5) as u8;
        ranks[bits] = fives;
        bits += 1;
    }
    ranks
};

impl Low {
    /// The low's place: 1 for `5 4 3 2 A`, and 56 for `8 7 6 5 4`.
    #[inline]
    pub fn rank(self) -> u8 {
        LOW_RANKS[usize::from(self.0)]
    }

    /// Every low, from the best.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let fives = (0..=u8::MAX).filter(|bits| bits.count_ones() == 5);
        fives.map(Self)
    }

    /// The best low from exactly two of the hand's [`low_ranks`] and three of the board's.
    #[inline]
    pub(super) fn of_omaha(hole: u8, board: u8) -> Option<Self> {
        let pairs = bits(hole).flat_map(|low| bits(hole & (low - 1)).map(move |lower| low | lower));
        let fives = pairs.filter_map(|pair| Some(pair | lowest(3, board & !pair)?));
        fives.min().map(Self)
    }
}

impl Hand {
    /// The hand's best low, if it has one and the game is hi-lo.
    #[inline]
    pub fn low(&self) -> Option<Low> {
        self.rules.has_low.then_some(())?;
        let [hole, board] = [self.hole, self.board].map(|cards| low_ranks(cards.bits()));
        match self.rules.game {
            Game::Omaha => Low::of_omaha(hole, board),
            _ => lowest(5, hole | board).map(Low),
        }
    }
}

/// The ranks from the ace to the eight among the bits of `cards`, a bit each with the ace lowest.
#[inline]
pub(super) fn low_ranks(cards: u64) -> u8 {
    let ranks = (cards | cards >> 16 | cards >> 32 | cards >> 48) as u16;
    (ranks << 1 | ranks >> 12) as u8
}

/// Each set bit as a mask, from the lowest.
#[inline]
fn bits(mut set: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The lowest `count` set bits, if `set` has so many.
#[inline]
fn lowest(count: u32, set: u8) -> Option<u8> {
    let without_lowest = |rest: u8| rest & rest.wrapping_sub(1);
    let from_last = (1..count).fold(set, |rest, _| without_lowest(rest));
    (from_last != 0).then(|| set ^ without_lowest(from_last))
}

impl Ord for Low {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl PartialOrd for Low {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Low {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ranks = (0..8).rev().filter(|at| self.0 >> at & 1 == 1);
        out.write_str(&Vec::from_iter(ranks.map(|at| &"A2345678"[at..=at])).join(" "))
    }
}
