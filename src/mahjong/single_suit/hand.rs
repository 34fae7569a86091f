//! A legal hand, and what keeps tiles from being one.

use std::fmt;

/// Text that is no hand, or a hand that does not win.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text holds something other than the tiles 1 to 9 of one suit.
    #[error("not a tile from 1 to 9 of one suit: {0:?}")]
    NotATile(String),
    /// A spreadsheet took the hand for a number and rounded it.
    #[error(
        "a spreadsheet has rounded this hand to {0} and its tiles are lost; \
         format the column as text and enter it again"
    )]
    Rounded(String),
    /// There are not 14 tiles.
    #[error("a hand has 14 tiles and this has {0}")]
    TileCount(usize),
    /// There are five or more of this tile.
    #[error("five or more of the tile {0}, of which there are only four")]
    FifthCopy(u8),
    /// The tiles are no four sets and a pair.
    #[error("the tiles {0} do not split into four sets and a pair")]
    NoSplit(Hand),
}

/// 14 tiles, at most four of each. They are read in any order, run together or spaced.
///
/// ```
/// use croupier::mahjong::single_suit::{Error, Hand};
///
/// assert_eq!("[8, 8, 8, 7, 7, 7, 5, 5, 3, 3, 3, 2, 2, 2]".parse::<Hand>()?.to_string(), "22233355777888");
/// assert_eq!("11111234567899".parse::<Hand>(), Err(Error::FifthCopy(1)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hand(pub(super) u64);

/// Any number of tiles, not yet checked.
#[derive(Clone, Copy, Default)]
pub(crate) struct TileCounts {
    /// Four bits for the count of each tile. With more than 14 tiles in all they may have overflowed.
    counts: u64,
    len: usize,
}

/// What one copy of `tile` adds to a hand's counts.
pub(super) const fn one(tile: u8) -> u64 {
    1 << (4 * (tile - 1))
}

/// The top bit of each count that is over four.
#[inline]
pub(super) fn overfull(counts: u64) -> u64 {
    (counts | counts.wrapping_add(0x3_3333_3333)) & 0x8_8888_8888
}

fn numbers(counts: u64) -> impl Iterator<Item = u8> {
    (1..=9).flat_map(move |tile| std::iter::repeat_n(tile, (counts / one(tile) % 16) as usize))
}

impl TileCounts {
    /// These tiles and `len` more, which have these `counts`.
    #[inline(always)]
    pub(super) fn with(self, counts: u64, len: usize) -> Self {
        Self {
            counts: self.counts.wrapping_add(counts),
            len: self.len + len,
        }
    }

    pub fn len(self) -> usize {
        self.len
    }

    /// The tiles in order, unless there are more than 14.
    pub fn numbers(self) -> Option<impl Iterator<Item = u8>> {
        (self.len <= 14).then(|| numbers(self.counts))
    }

    #[inline(always)]
    pub fn into_hand(self) -> Result<Hand, Error> {
        match (self.len, overfull(self.counts)) {
            (14, 0) => Ok(Hand(self.counts)),
            (14, over) => Err(Error::FifthCopy(over.trailing_zeros() as u8 / 4 + 1)),
            (len, _) => Err(Error::TileCount(len)),
        }
    }
}

impl Hand {
    /// Appends the text that `Display` gives.
    pub fn append_to(self, out: &mut Vec<u8>) {
        out.extend(numbers(self.0).map(|tile| b'0' + tile));
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.append_to(&mut text);
        out.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Hand({self})")
    }
}
