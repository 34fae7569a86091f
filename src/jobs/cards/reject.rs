//! How poker's errors are counted and worded in results.

use crate::pipeline::{ErrorKind, Reject};
use crate::poker::Error;

impl From<Error> for Reject {
    #[cold]
    fn from(error: Error) -> Self {
        if suggests_omaha(&error) {
            Self::new(kind(&error), format!("{error}; for Omaha add --game omaha"))
        } else {
            Self::new(kind(&error), error)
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
