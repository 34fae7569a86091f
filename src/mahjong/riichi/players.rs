//! The number of players, and the tiles and calls that three players lack.

use super::tile::mask;
use super::{Error, Hand, Tile};

/// The 2 to 8 of characters.
const ONLY_FOR_FOUR: u64 = mask::SUIT & !mask::TERMINALS;

/// How many sit at the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Players {
    /// The standard game.
    #[default]
    Four,
    /// There is no `2m` to `8m`, no chi and no north seat, and norths may be set aside as kita.
    Three,
}

impl Players {
    /// A bit for each kind of tile in the game.
    #[inline]
    pub(super) fn kinds(self) -> u64 {
        match self {
            Self::Four => mask::ALL,
            Self::Three => mask::ALL & !ONLY_FOR_FOUR,
        }
    }

    #[inline]
    pub(crate) fn count(self) -> usize {
        self.opponents() as usize + 1
    }

    /// How many pay for a tsumo.
    #[inline]
    pub(super) fn opponents(self) -> u32 {
        match self {
            Self::Four => 3,
            Self::Three => 2,
        }
    }

    /// The dora when this tile is the indicator.
    #[inline]
    pub(super) fn indicated_by(self, indicator: Tile) -> Tile {
        match indicator.indicated() {
            next if next.is_in(self.kinds()) => next,
            _ => Tile::new(0, 9),
        }
    }

    /// Refuses tiles, melds or kita that the game lacks. `other` has a bit for each kind of tile that
    /// is visible outside the hand.
    #[inline]
    pub(super) fn check(self, hand: &Hand, other: u64, kita: u8) -> Result<(), Error> {
        match self {
            Self::Four if kita == 0 => Ok(()),
            Self::Four => Err(Error::KitaWithFour),
            Self::Three => check_for_three(hand, other, kita),
        }
    }
}

fn check_for_three(hand: &Hand, other: u64, kita: u8) -> Result<(), Error> {
    if let Some(tile) = Tile::in_mask((hand.all.kinds | other) & ONLY_FOR_FOUR).next() {
        Err(Error::AbsentTile(tile))
    } else if hand.melds.sequences != 0 {
        Err(Error::Contradiction("three players call no chi"))
    } else if kita > 4 - hand.all.count(Tile::NORTH) {
        Err(Error::FifthCopy(Tile::NORTH))
    } else {
        Ok(())
    }
}

impl Hand {
    /// Whether the hand could occur among three players.
    pub(crate) fn suits_three_players(&self) -> bool {
        check_for_three(self, 0, 0).is_ok()
    }
}
