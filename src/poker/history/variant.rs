//! The games that a history may hold, and how many cards each deals.

use crate::poker::Game;

/// The games that are replayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum Variant {
    Holdem,
    ShortDeck,
    Omaha,
    OmahaHiLo,
    Stud,
    StudHiLo,
    Razz,
    DeuceSeven,
}

impl Variant {
    /// The name of each variant, in the order of their declaration.
    pub(crate) const NAMES: [&str; 8] = [
        "holdem",
        "short-deck",
        "omaha",
        "omaha-hi-lo",
        "stud",
        "stud-hi-lo",
        "razz",
        "deuce-seven",
    ];

    /// The game by whose rules the variant's hands are ranked.
    pub fn game(self) -> Game {
        match self {
            Self::Holdem | Self::Stud => Game::High,
            Self::ShortDeck => Game::ShortDeck,
            Self::Omaha => Game::Omaha,
            Self::OmahaHiLo => Game::OmahaHiLo,
            Self::StudHiLo => Game::StudHiLo,
            Self::Razz => Game::Razz,
            Self::DeuceSeven => Game::DeuceSeven,
        }
    }

    pub(super) fn is_stud(self) -> bool {
        matches!(self, Self::Stud | Self::StudHiLo | Self::Razz)
    }

    pub(super) fn has_flop(self) -> bool {
        !self.is_stud() && self != Self::DeuceSeven
    }

    /// The fewest and the most cards of a whole hand, the board aside.
    pub(super) fn hole_cards(self) -> [usize; 2] {
        match self {
            Self::Holdem | Self::ShortDeck => [2, 2],
            Self::Omaha | Self::OmahaHiLo => [4, 6],
            Self::Stud | Self::StudHiLo | Self::Razz => [7, 7],
            Self::DeuceSeven => [5, 5],
        }
    }
}
