//! What the poker commands share: their options, and finding and reading the cards of a row.

mod columns;
mod layout;
mod options;
mod players;
mod resemble;
mod single;

pub use layout::{Layout, Seats};
pub use options::{CardOptions, GameName, KnownGames, RowRules};
pub use resemble::{knows_name, weigh};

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
        Self::new(kind(&error), error)
    }
}

fn kind(error: &Error) -> ErrorKind {
    match error {
        Error::NotACard(_) | Error::NotAGame(_) => ErrorKind::Syntax,
        Error::Duplicate(_) => ErrorKind::Duplicate,
        Error::TooFewCards(_)
        | Error::TooFewPlayers(_)
        | Error::ShortBoard(_)
        | Error::OmahaHoleCards(0) => ErrorKind::Incomplete,
        Error::TooManyCards { .. }
        | Error::TooManyPlayers(_)
        | Error::LongBoard(_)
        | Error::OmahaHoleCards(7..) => ErrorKind::TooMany,
        Error::NotInDeck(_) | Error::OmahaHoleCards(_) => ErrorKind::Illegal,
        Error::Player { cause, .. } => kind(cause),
    }
}
