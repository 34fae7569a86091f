//! What the poker commands share: their options, and finding and reading the cards of a row.

mod columns;
mod layout;
mod options;
mod players;
mod resemble;
mod single;

pub use layout::{Layout, Seats, SimpleLayout};
pub use options::{CardOptions, GameName, KnownGames, RowRules};
pub use resemble::RECOGNISER;

use crate::pipeline::{ErrorKind, Reject, same_value};
use crate::poker::Error;
use crate::poker::notation::category_named;

/// Whether a label names the same category as a `category` or `class` cell.
pub fn same_category(result: &str, label: &str) -> bool {
    category_named(result) == category_named(label) || same_value(result, label)
}

impl From<Error> for Reject {
    #[cold]
    fn from(error: Error) -> Self {
        match suggests_omaha(&error) {
            true => Self::new(kind(&error), format!("{error}; for Omaha add --game omaha")),
            false => Self::new(kind(&error), error),
        }
    }
}

fn suggests_omaha(error: &Error) -> bool {
    match error {
        Error::Player { cause, .. } => suggests_omaha(cause),
        _ => matches!(
            error,
            Error::HoldemHoleCards(4..=6)
                | Error::TooManyCards {
                    found: 9..=11,
                    most: 7
                }
        ),
    }
}

fn kind(error: &Error) -> ErrorKind {
    match error {
        Error::NotACard(_) | Error::NotAGame(_) => ErrorKind::Syntax,
        Error::Duplicate(_) => ErrorKind::Duplicate,
        Error::TooFewCards(_)
        | Error::TooFewPlayers(_)
        | Error::ShortBoard(_)
        | Error::HoldemHoleCards(..2)
        | Error::OmahaHoleCards(0) => ErrorKind::Incomplete,
        Error::TooManyCards { .. }
        | Error::TooManyPlayers(_)
        | Error::LongBoard(_)
        | Error::HoldemHoleCards(_)
        | Error::OmahaHoleCards(7..) => ErrorKind::TooMany,
        Error::NotInDeck(_)
        | Error::OmahaHoleCards(_)
        | Error::NoBoardToFinish
        | Error::DeckExhausted => ErrorKind::Illegal,
        Error::Player { cause, .. } => kind(cause),
    }
}
