//! Concealed tiles and melds.

use super::melds::Melds;
use super::{Error, Tile, Tiles};

/// Concealed tiles and up to four melds, with no fifth copy of a tile among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    pub(super) concealed: Tiles,
    pub(super) melds: Melds,
    /// The concealed tiles and the melds' tiles together.
    pub(super) all: Tiles,
}

impl Hand {
    /// Reads concealed tiles, such as `123m406p11z`, and melds, such as `chi:123m pon:555z
    /// kan:1111p ankan:9999s`. A winning hand's concealed tiles include the winning tile.
    pub fn new(concealed: &str, melds: &str) -> Result<Self, Error> {
        Self::from_bytes(concealed.as_bytes(), melds.as_bytes())
    }

    /// Reads UTF-8 text, as [`new`](Self::new) does.
    #[inline]
    pub fn from_bytes(concealed: &[u8], melds: &[u8]) -> Result<Self, Error> {
        Self::with_melds(Tiles::from_bytes(concealed)?, melds)
    }

    /// Whether no meld was called; a concealed kan leaves a hand closed.
    #[inline]
    pub(crate) fn is_closed(&self) -> bool {
        self.melds.list.len() == usize::from(self.melds.concealed_kans)
    }

    /// The copies of a tile in the melds.
    #[inline]
    pub(super) fn melded(&self, tile: Tile) -> u8 {
        self.all.count(tile) - self.concealed.count(tile)
    }

    #[inline]
    pub(crate) fn conceals_nothing(&self) -> bool {
        self.concealed.len() == 0
    }

    /// The number of tiles, counting three for each meld.
    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        self.concealed.len() + 3 * self.melds.list.len()
    }

    pub(crate) fn meld_count(&self) -> usize {
        self.melds.list.len()
    }

    #[inline]
    pub(crate) fn red_fives(&self) -> u8 {
        self.all.reds.iter().sum()
    }

    #[inline]
    pub(crate) fn most_red_fives_of_a_suit(&self) -> u8 {
        self.all.reds.into_iter().fold(0, u8::max)
    }

    /// Whether `tiles` are this hand's, with or without its melds.
    pub(crate) fn is_made_of(&self, tiles: &Tiles) -> bool {
        *tiles == self.concealed || *tiles == self.all
    }

    pub(crate) fn draw(&mut self, tiles: &Tiles) -> Result<(), Error> {
        (self.concealed, self.all) = (self.concealed.join(tiles)?, self.all.join(tiles)?);
        Ok(())
    }

    pub(crate) fn has_simples_of_two_suits(&self) -> bool {
        let has_simples = |counts: &&u32| **counts & 0o077_777_770 != 0;
        self.all.suits[..3].iter().filter(has_simples).count() >= 2
    }

    /// Whether `tiles` have a red five that the concealed tiles lack.
    pub(crate) fn lacks_a_red_of(&self, tiles: &Tiles) -> bool {
        (0..3).any(|suit| tiles.reds[suit] > self.concealed.reds[suit])
    }

    /// Refuses a number of tiles that no win has, and guesses what was miscounted.
    #[inline]
    pub(crate) fn check_winning_count(&self) -> Result<(), Error> {
        let (found, melds) = (self.concealed.len(), self.melds.list.len());
        let expected = 14 - 3 * melds;
        let has_four = || self.concealed.counts().any(|(_, count)| count == 4);
        let hint = match found as isize - expected as isize {
            0 => return Ok(()),
            -1 => "; the winning tile seems to be left out, and belongs in the hand too",
            _ if melds > 0 && (13..=14 + melds).contains(&found) => MELDS_TWICE,
            1..=4 if has_four() => "; a kan seems to be in the hand, and belongs in the melds only",
            1 => "; the winning tile seems to be counted twice",
            -12 | -9 | -6 | -3 if found > 0 => "; a meld seems to be missing from the melds",
            _ => "",
        };
        Err(Error::WinningTileCount {
            found,
            expected,
            melds,
            hint,
        })
    }
}

const MELDS_TWICE: &str = "; the melds seem to be in the hand too, and belong in the melds only";
