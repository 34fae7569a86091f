//! The kind of rejection, and the hint, for each of the poker rules' errors.

use crate::poker::Error;
use crate::poker::history::{self, Fault};
use crate::poker::range_notation::is_bare;
use crate::table::{ErrorKind, Reject};

impl From<Error> for Reject {
    #[cold]
    fn from(error: Error) -> Self {
        match hint(&error) {
            Some(hint) => Self::new(kind(&error), format!("{error}; {hint}")),
            None => Self::new(kind(&error), error),
        }
    }
}

fn hint(error: &Error) -> Option<&'static str> {
    match error {
        Error::Player { cause, .. } => hint(cause),
        Error::HoldemHoleCards(4..=6)
        | Error::TooManyCards {
            found: 9..=11,
            most: 7,
        } => Some("for Omaha add --game omaha"),
        // A number from 1 to 10 is more likely a rank without its suit.
        Error::NotACard(word) if matches!(word.parse(), Ok(0 | 11..=51)) => {
            Some("for numbered cards add --format rank-major or --format suit-major")
        }
        Error::NotACard(word) if is_bare(word) => {
            Some("alone it is a range only in `equity`, under a player's name or with --column")
        }
        Error::NoRanges => Some("Omaha takes only random"),
        Error::TooManyDeals => Some("add --margin 0.001 to sample them"),
        _ => None,
    }
}

fn kind(error: &Error) -> ErrorKind {
    match error {
        Error::NotACard(_)
        | Error::NotAGame(_)
        | Error::NotARange(_)
        | Error::TwoReadings { .. } => ErrorKind::Syntax,
        Error::Duplicate(_) => ErrorKind::Duplicate,
        Error::TooFewCards(_)
        | Error::TooFewPlayers(_)
        | Error::ShortBoard(_)
        | Error::HoldemHoleCards(..2)
        | Error::OmahaHoleCards(..2) => ErrorKind::Incomplete,
        Error::TooManyCards { .. }
        | Error::TooManyPlayers(_)
        | Error::TooManyDeals
        | Error::LongBoard(_)
        | Error::HoldemHoleCards(_)
        | Error::OmahaHoleCards(7..) => ErrorKind::TooMany,
        Error::NotInDeck(_)
        | Error::OmahaHoleCards(_)
        | Error::NoBoardToFinish
        | Error::NoRanges
        | Error::UnlikeHands
        | Error::Blocked
        | Error::NoDeal
        | Error::DeckExhausted => ErrorKind::Illegal,
        Error::Player { cause, .. } => kind(cause),
    }
}

impl From<history::Error> for Reject {
    #[cold]
    fn from(error: history::Error) -> Self {
        let kind = match error.fault {
            Fault::Unreadable => ErrorKind::Syntax,
            Fault::Unfinished => ErrorKind::Incomplete,
            Fault::CardTwice => ErrorKind::Duplicate,
            Fault::Impossible => ErrorKind::Illegal,
        };
        Self::new(kind, error)
    }
}
