//! What can be wrong with cards or a deal.

use super::Card;

/// Text that is not cards, or cards that the rules do not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text names no card.
    #[error("not a card: {0:?}")]
    NotACard(String),
    /// The text names no game.
    #[error(
        "not a game: {0:?}; the games are high, omaha, short-deck, deuce-seven, razz, omaha-hi-lo and stud-hi-lo"
    )]
    NotAGame(String),
    /// A card appears twice where all come from one deck.
    #[error("the card {0} appears twice")]
    Duplicate(Card),
    /// A two to five in short deck.
    #[error("the card {0} is not in a short deck, which starts at 6")]
    NotInDeck(Card),
    /// A hand and its board hold fewer than five cards.
    #[error("a hand needs 5 cards and this has {0}")]
    TooFewCards(usize),
    /// A hand and its board hold more cards than the game deals.
    #[error("a hand has at most {most} cards and this has {found}")]
    TooManyCards {
        /// The cards in the hand and on the board.
        found: usize,
        /// The most that the game allows.
        most: usize,
    },
    /// An Omaha hand with fewer than four or more than six hole cards.
    #[error("an Omaha hand has 4 to 6 hole cards and this has {0}")]
    OmahaHoleCards(usize),
    /// For equity, a hold'em or short-deck hand without exactly two hole cards.
    #[error("a hold'em hand has 2 hole cards and this has {0}")]
    HoldemHoleCards(usize),
    /// For equity, a game that has no board.
    #[error("equity is for games with a board: high (hold'em), omaha, omaha-hi-lo and short-deck")]
    NoBoardToFinish,
    /// For equity, the hands leave too few cards for a whole board.
    #[error("the hands leave too few cards to finish the board")]
    DeckExhausted,
    /// An Omaha board with fewer than three cards.
    #[error("an Omaha board needs 3 cards and this has {0}")]
    ShortBoard(usize),
    /// A board with more than five cards.
    #[error("a board has at most 5 cards and this has {0}")]
    LongBoard(usize),
    /// Fewer than two players hold cards.
    #[error("at least 2 hands are needed and there {}", if *.0 == 1 { "is 1" } else { "are none" })]
    TooFewPlayers(usize),
    /// More players hold cards than can be compared.
    #[error("at most {0} hands can be compared")]
    TooManyPlayers(usize),
    /// The text is not a range.
    #[error("not cards or a range: {0:?}")]
    NotARange(String),
    /// A part of a range, such as `76s+`, that tools read in two ways.
    #[error("{least}+ is {least} in some tools and {least}-{most} in others; write one of those")]
    TwoReadings {
        /// The hands before the plus.
        least: String,
        /// The last of the longer reading.
        most: String,
    },
    /// A range in a game whose hands do not have two cards.
    #[error("ranges are for hold'em and short deck")]
    NoRanges,
    /// Omaha hands of different sizes beside a random one.
    #[error("a random hand has as many cards as the known ones, and those differ")]
    UnlikeHands,
    /// Every hand of a range has a card that is held, on the board, dead or not in the deck.
    #[error("the deck has no hand of the range left")]
    Blocked,
    /// The ranges block one another in every deal.
    #[error("the ranges block one another, and leave no deal")]
    NoDeal,
    /// The ranges have too many deals to count, and sampling was not allowed.
    #[error("the ranges have too many deals to count")]
    TooManyDeals,
    /// The fault lies with one player's hand.
    #[error("hand {}: {cause}", .seat + 1)]
    Player {
        /// The hand's place in the list, from 0.
        seat: usize,
        /// What is wrong with the hand.
        cause: Box<Error>,
    },
}

impl Error {
    pub(super) fn not_a_card(text: &str) -> Self {
        Self::NotACard(excerpt(text))
    }

    pub(crate) fn not_a_game(text: &str) -> Self {
        Self::NotAGame(excerpt(text))
    }

    pub(super) fn not_a_range(text: &str) -> Self {
        Self::NotARange(excerpt(text.trim()))
    }

    #[cold]
    pub(crate) fn at_seat(self, seat: usize) -> Self {
        let cause = Box::new(self);
        Self::Player { seat, cause }
    }
}

/// As much of the text as a message quotes.
fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
