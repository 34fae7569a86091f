//! A tile as it lies on the table, where a red five differs from the other fives.

use std::fmt;

use crate::mahjong::riichi::tile::HONOUR_SUIT;
use crate::mahjong::riichi::tiles::one;
use crate::mahjong::riichi::{Error, Tile, Tiles};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub tile: Tile,
    pub(super) is_red: bool,
}

impl Piece {
    pub(super) const NORTH: Self = Self::plain(Tile::NORTH);

    pub(super) const fn plain(tile: Tile) -> Self {
        let is_red = false;
        Self { tile, is_red }
    }

    /// The piece with this `number` in mpsz notation, where 0 is a red five.
    #[inline]
    pub(super) fn numbered(suit: usize, number: u8) -> Option<Self> {
        let (is_red, numbers) = (number == 0, if suit == HONOUR_SUIT { 1..=7 } else { 0..=9 });
        (suit <= HONOUR_SUIT && numbers.contains(&number)).then(|| Self {
            tile: Tile::new(suit, if is_red { 5 } else { number }),
            is_red,
        })
    }

    /// Appends the text that `Display` gives.
    pub fn append_to(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.letters());
    }

    fn letters(self) -> [u8; 2] {
        let [number, suit] = self.tile.letters();
        [if self.is_red { b'0' } else { number }, suit]
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&String::from_utf8_lossy(&self.letters()))
    }
}

impl Tiles {
    pub(super) fn of_pieces(pieces: impl IntoIterator<Item = Piece>) -> Result<Self, Error> {
        let mut tiles = Self::default();
        pieces.into_iter().try_for_each(|piece| tiles.put(piece))?;
        Ok(tiles)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, Piece { tile, is_red }: Piece) -> Result<(), Error> {
        self.add(tile.suit(), tile.number(), is_red)
    }

    /// Removes a piece, and says whether it was there.
    #[inline(always)]
    pub(super) fn take(&mut self, piece @ Piece { tile, is_red }: Piece) -> bool {
        let is_there = self.copies(piece) > 0;
        if is_there {
            self.kinds ^= tile.bit() * u64::from(self.count(tile) == 1);
            self.suits[tile.suit()] -= one(tile);
            self.reds[tile.suit()] -= u8::from(is_red);
            self.len -= 1;
        }
        is_there
    }

    #[inline]
    fn copies(&self, Piece { tile, is_red }: Piece) -> u8 {
        let reds = self.reds[tile.suit()] * u8::from(tile.number() == 5);
        if is_red {
            reds
        } else {
            self.count(tile) - reds
        }
    }

    /// Every copy of one kind of tile.
    pub(super) fn pieces_of(&self, tile: Tile) -> impl Iterator<Item = Piece> + use<> {
        let both = [false, true].map(|is_red| Piece { tile, is_red });
        let copies = both.map(|piece| std::iter::repeat_n(piece, self.copies(piece).into()));
        copies.into_iter().flatten()
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.kinds().flat_map(|tile| self.pieces_of(tile))
    }
}
