//! What can be wrong with a hand or a win.

use super::Tile;

/// Text that is no hand, or a hand or win that cannot be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not what was expected.
    #[error("not {expected}: {text:?}")]
    #[non_exhaustive]
    Unreadable {
        /// What should have been there.
        expected: &'static str,
        /// The start of the text that was there.
        text: String,
    },
    /// A meld has no name, tiles that do not fit its name, or four melds before it.
    #[error("malformed meld {text:?}: {rule}")]
    #[non_exhaustive]
    BadMeld {
        /// The meld as it was written.
        text: String,
        /// What such a meld must be.
        rule: &'static str,
    },
    /// There are five or more of this tile, melds included.
    #[error("five or more of the tile {0}, of which there are only four")]
    FifthCopy(Tile),
    /// A winning hand does not have 14 tiles, with three for each meld.
    #[error(
        "with {melds} meld{} a winning hand has {expected} concealed tiles and this has {found}{hint}",
        if *.melds == 1 { "" } else { "s" }
    )]
    #[non_exhaustive]
    WinningTileCount {
        /// The concealed tiles given.
        found: usize,
        /// The concealed tiles that go with the melds.
        expected: usize,
        /// The number of melds.
        melds: usize,
        /// What seems to have been miscounted, if anything does.
        hint: &'static str,
    },
    /// A hand has more than 14 tiles, with three for each meld, or a multiple of three.
    #[error("a hand has up to 14 tiles, and no multiple of 3; counting 3 for a meld, this has {0}")]
    TileCount(usize),
    /// The winning tile is not among the concealed tiles.
    #[error("the winning tile {0} is not in the hand")]
    WinningTileMissing(Tile),
    /// The flags contradict the hand, the kind of win or each other.
    #[error("{0}")]
    Contradiction(&'static str),
    /// The tiles make no winning shape.
    #[error("the tiles make no four sets and a pair, seven pairs or thirteen orphans")]
    NotComplete,
    /// The hand is complete but may not win.
    #[error("no yaku; dora alone do not make a win")]
    NoYaku,
    /// A hand that is to discard does not have 14 tiles, with three for each meld.
    #[error(
        "a hand that has just drawn has 14 tiles; counting 3 for a meld, this has {0}{hint}",
        hint = if *.0 == 13 { ", so the drawn tile seems to be left out" } else { "" }
    )]
    DrawnTileCount(usize),
    /// Three players do not use this tile.
    #[error("three players have no 2m to 8m, and here is a {0}")]
    AbsentTile(Tile),
    /// Norths are set aside at a table of four.
    #[error("only three players set norths aside as kita")]
    KitaWithFour,
}

impl Error {
    #[cold]
    pub(crate) fn unreadable(expected: &'static str, text: &[u8]) -> Self {
        let text = excerpt(text);
        Self::Unreadable { expected, text }
    }
}

/// The start of offending text, for a message.
pub(super) fn excerpt(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text.trim_ascii());
    text.chars().take(40).collect()
}
