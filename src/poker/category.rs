//! The ten categories of poker hands.

use std::fmt;

/// What a hand makes. Games order these differently, so compare hands by their `Value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Category {
    HighCard,
    Pair,
    TwoPairs,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
    RoyalStraightFlush,
}

impl Category {
    /// Every category, by class.
    pub const ALL: [Self; 10] = [
        Self::HighCard,
        Self::Pair,
        Self::TwoPairs,
        Self::ThreeOfAKind,
        Self::Straight,
        Self::Flush,
        Self::FullHouse,
        Self::FourOfAKind,
        Self::StraightFlush,
        Self::RoyalStraightFlush,
    ];

    /// The category's number, from 0 for a high card to 9, the same in every game.
    pub const fn class(self) -> u8 {
        self as u8
    }

    /// Any number past the last class gives that one.
    #[inline(always)]
    pub(super) fn of_class(class: u8) -> Self {
        Self::ALL[usize::from(class).min(Self::ALL.len() - 1)]
    }

    const fn name(self) -> &'static str {
        match self {
            Self::HighCard => "High Card",
            Self::Pair => "Pair",
            Self::TwoPairs => "Two Pairs",
            Self::ThreeOfAKind => "Three of a Kind",
            Self::Straight => "Straight",
            Self::Flush => "Flush",
            Self::FullHouse => "Full House",
            Self::FourOfAKind => "Four of a Kind",
            Self::StraightFlush => "Straight Flush",
            Self::RoyalStraightFlush => "Royal Straight Flush",
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}
