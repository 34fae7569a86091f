//! A set of cards, kept in the form that evaluation needs.

use std::fmt;

use super::order::RANKS;
use super::{Card, Error, Suit};

/// What each rank adds to the hash of a set's ranks. The build script finds these keys.
pub(super) const RANK_KEYS: [u32; RANKS] = include!(concat!(env!("OUT_DIR"), "/rank_keys.rs"));

/// A set of different cards: a hand, a board, or part of one.
///
/// It is read from any common notation, such as `AsKd`, `A♠ K♦`, `['As','Kd']` or `Ace of Spades`.
///
/// ```
/// use croupier::poker::Cards;
///
/// assert_eq!("As 10h".parse::<Cards>()?.len(), 2);
/// assert!("AsAs".parse::<Cards>().is_err());
/// # Ok::<(), croupier::poker::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards {
    bits: u64,
    /// Three sums in one, so that adding a card is one addition: four bits a suit count its cards,
    /// the next sixteen count all, and the top half is the hash of the ranks.
    sums: u64,
}

/// What each card adds to `bits` and to `sums`, by its index. Any other byte adds a count that no
/// set has, so a misread card need not be noticed until the end.
static SINGLES: [[u64; 256]; 2] = {
    let mut singles = [[0; 256], [16 << 16; 256]];
    let mut index = 0;
    while index < 64 {
        if index % 16 < RANK_KEYS.len() {
            let key = RANK_KEYS[index % 16] as u64;
            singles[0][index] = 1 << index;
            singles[1][index] = key << 32 | 1 << 16 | 1 << (index / 16 * 4);
        }
        index += 1;
    }
    singles
};

impl Cards {
    /// No cards, as for a game without a board.
    pub const EMPTY: Self = Self { bits: 0, sums: 0 };

    /// The bits of the four twos. Each higher rank is one bit further up.
    pub(super) const TWOS: u64 = 0x0001_0001_0001_0001;

    /// The set of these cards, unless one is there twice.
    #[inline(always)]
    pub fn new(cards: &[Card]) -> Result<Self, Error> {
        let (sum, union) = Self::sum_and_union(cards.iter().map(|card| card.byte()));
        if sum.bits == union && cards.len() < 16 {
            Ok(sum)
        } else {
            Self::one_by_one(cards)
        }
    }

    #[cold]
    fn one_by_one(cards: &[Card]) -> Result<Self, Error> {
        let mut singles = cards.iter().map(|&card| Self::from(card));
        singles.try_fold(Self::EMPTY, Self::join)
    }

    /// The set of up to 4,000 card indices; `None` unless they are at most 15 different cards.
    #[inline(always)]
    pub(super) fn from_indices(indices: impl Iterator<Item = u8>) -> Option<Self> {
        let (sum, union) = Self::sum_and_union(indices);
        (sum.bits == union && sum.sums & 0xFFF0_0000 == 0).then_some(sum)
    }

    /// The set of `count` card indices; `None` unless they are different cards. A repeat, or a byte
    /// that is no card, leaves the sum with too few bits set.
    #[inline(always)]
    pub(super) fn from_each(count: usize, index: impl Fn(usize) -> u8) -> Option<Self> {
        let mut sum = Self::EMPTY;
        for card in 0..count {
            sum = sum.plus(Self::single(index(card)));
        }
        (sum.bits.count_ones() as usize == count).then_some(sum)
    }

    /// Among fewer than 16 cards, a repeat makes the sum of the bits differ from their union.
    #[inline(always)]
    fn sum_and_union(indices: impl Iterator<Item = u8>) -> (Self, u64) {
        let add = |(sum, union): (Self, u64), one: Self| (sum.plus(one), union | one.bits);
        indices.map(Self::single).fold((Self::EMPTY, 0), add)
    }

    #[inline(always)]
    fn single(index: u8) -> Self {
        Self {
            bits: SINGLES[0][usize::from(index)],
            sums: SINGLES[1][usize::from(index)],
        }
    }

    /// How many cards there are.
    #[inline]
    pub fn len(self) -> usize {
        usize::from((self.sums >> 16) as u8)
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// The cards, suit by suit.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        cards_in(self.bits)
    }

    /// Both sets together, unless they share a card.
    #[inline]
    pub(crate) fn join(self, other: Self) -> Result<Self, Error> {
        match cards_in(self.bits & other.bits).next() {
            None => Ok(self.plus(other)),
            Some(shared) => Err(Error::Duplicate(shared)),
        }
    }

    /// Both sets together, with a card that they share only once.
    pub(crate) fn union(self, other: Self) -> Self {
        self.plus(cards_of(other.bits & !self.bits))
    }

    #[inline(always)]
    pub(crate) fn has_all(self, other: Self) -> bool {
        other.bits & !self.bits == 0
    }

    pub(crate) fn has_any(self, other: Self) -> bool {
        other.bits & self.bits != 0
    }

    /// Stands for cells that were not read. No deck has its bits, so it has no value.
    pub(crate) const UNREAD: Self = Self {
        bits: u64::MAX,
        sums: 0,
    };

    /// Both sets together; [`UNREAD`](Self::UNREAD) if they share a card or either is unread.
    #[inline(always)]
    pub(crate) fn join_or_unread(self, other: Self) -> Self {
        if self.bits & other.bits == 0 {
            self.plus(other)
        } else {
            Self::UNREAD
        }
    }

    /// Both sets together; the result is meaningless if they share a card.
    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            bits: self.bits.wrapping_add(other.bits),
            sums: self.sums.wrapping_add(other.sums),
        }
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u64 {
        self.bits
    }

    #[inline(always)]
    pub(super) fn rank_hash(self) -> u32 {
        (self.sums >> 32) as u32
    }

    /// A bit for each rank held in `suit`.
    #[inline(always)]
    pub(super) fn ranks_in(self, suit: Suit) -> u16 {
        (self.bits >> (16 * suit as u32)) as u16
    }

    /// Whether there are exactly `count` cards, which is at most seven, and no five of one suit.
    #[inline(always)]
    pub(super) fn is_unsuited(self, count: usize) -> bool {
        (self.sums as u32).wrapping_add(3 * 0x1111) & 0xFF_8888 == (count as u32) << 16
    }

    /// A suit with at least `count` cards, in a set of at most seven.
    #[inline(always)]
    pub(super) fn suit_with(self, count: u16) -> Option<Suit> {
        let reached = (self.sums as u16).wrapping_add((8 - count) * 0x1111) & 0x8888;
        (reached != 0).then(|| Suit::ALL[reached.trailing_zeros() as usize / 4])
    }
}

/// The set of the cards whose bits are set.
pub(super) fn cards_of(bits: u64) -> Cards {
    cards_in(bits).fold(Cards::EMPTY, |all, card| all.plus(card.into()))
}

#[inline]
pub(super) fn cards_in(mut bits: u64) -> impl Iterator<Item = Card> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| Card::from_index(bits.trailing_zeros() as u8));
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl From<Card> for Cards {
    #[inline(always)]
    fn from(card: Card) -> Self {
        Self::single(card.byte())
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_set().entries(self.iter()).finish()
    }
}
