//! A sequence, triplet or kan, concealed or called.

use std::fmt;

use super::tile::mask;
use super::{Tile, Tiles};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SetShape {
    Triplet,
    Kan,
    Sequence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Set {
    /// The lowest tile.
    pub tile: Tile,
    pub shape: SetShape,
    /// Whether the set was called from another player.
    pub is_open: bool,
}

impl Set {
    #[inline]
    pub fn new(tile: Tile, shape: SetShape, is_open: bool) -> Self {
        Self {
            tile,
            shape,
            is_open,
        }
    }

    /// The set that `tiles` make, if they have this shape.
    #[inline]
    pub fn from_tiles(tiles: &Tiles, shape: SetShape, is_open: bool) -> Option<Self> {
        const CAN_RUN: u64 = mask::ONES * 0x7F;
        let tile = Tile::in_mask(tiles.kinds).next()?;
        let set = Self::new(tile, shape, is_open);
        let has_its_tiles =
            (tiles.len() == 3 + usize::from(shape == SetShape::Kan)) & (tiles.kinds == set.kinds());
        (has_its_tiles & (tile.is_in(CAN_RUN) | (shape != SetShape::Sequence))).then_some(set)
    }

    /// A bit for each kind of tile in the set.
    #[inline]
    pub fn kinds(self) -> u64 {
        let is_sequence = self.shape == SetShape::Sequence;
        self.tile.bit() * if is_sequence { 0b111 } else { 1 }
    }

    #[inline]
    pub fn fu(self, is_concealed: bool) -> u8 {
        let doublings = u8::from(self.tile.is_in(mask::ORPHANS))
            + u8::from(is_concealed)
            + 2 * u8::from(self.shape == SetShape::Kan);
        (2 * u8::from(self.shape != SetShape::Sequence)) << doublings
    }

    /// The prefix of a meld, such as `pon:`. A concealed sequence or triplet is no meld and has none.
    pub fn call(self) -> &'static str {
        match (self.shape, self.is_open) {
            (SetShape::Sequence, true) => "chi:",
            (SetShape::Triplet, true) => "pon:",
            (SetShape::Kan, true) => "kan:",
            (SetShape::Kan, false) => "ankan:",
            _ => "",
        }
    }

    /// The numbers of the set's tiles, from 1.
    pub fn numbers(self) -> impl Iterator<Item = u8> {
        let len = if self.shape == SetShape::Kan { 4 } else { 3 };
        (0..len).map(move |at| self.tile.number() + at * u8::from(self.shape == SetShape::Sequence))
    }
}

impl fmt::Display for Set {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.call())?;
        self.numbers()
            .try_for_each(|number| write!(out, "{number}"))?;
        write!(out, "{}", char::from(self.tile.letters()[1]))
    }
}
