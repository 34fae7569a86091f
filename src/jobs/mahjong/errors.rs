//! The kind of rejection for each of the mahjong rules' errors.

use crate::mahjong::riichi::Error;
use crate::mahjong::riichi::history::{FaultKind, LogFault};
use crate::mahjong::single_suit;
use crate::table::{ErrorKind, Reject};

impl From<Error> for Reject {
    #[cold]
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Unreadable { .. } | Error::BadMeld { .. } => ErrorKind::Syntax,
            Error::FifthCopy(_) => ErrorKind::Duplicate,
            Error::WinningTileCount {
                found, expected, ..
            } if found < expected => ErrorKind::Incomplete,
            Error::TileCount(..14) | Error::DrawnTileCount(..14) => ErrorKind::Incomplete,
            Error::WinningTileCount { .. } | Error::TileCount(_) | Error::DrawnTileCount(_) => {
                ErrorKind::TooMany
            }
            Error::WinningTileMissing(_) | Error::Contradiction(_) | Error::AbsentTile(_) => {
                ErrorKind::Illegal
            }
            Error::KitaWithFour => {
                return Self::new(ErrorKind::Illegal, format!("{error}; add --players 3"));
            }
            Error::NotComplete | Error::NoYaku => ErrorKind::NoWin,
        };
        Self::new(kind, error)
    }
}

impl From<LogFault> for Reject {
    fn from(fault: LogFault) -> Self {
        let kind = match fault.kind {
            FaultKind::Unreadable => ErrorKind::Syntax,
            FaultKind::CutOff => ErrorKind::Incomplete,
            FaultKind::FifthCopy => ErrorKind::Duplicate,
            FaultKind::Impossible => ErrorKind::Illegal,
        };
        Self::new(kind, fault)
    }
}

impl From<single_suit::Error> for Reject {
    #[cold]
    fn from(error: single_suit::Error) -> Self {
        use single_suit::Error;

        let kind = match error {
            Error::NotATile(_) | Error::Rounded(_) => ErrorKind::Syntax,
            Error::TileCount(..14) => ErrorKind::Incomplete,
            Error::TileCount(_) => ErrorKind::TooMany,
            Error::FifthCopy(_) => ErrorKind::Duplicate,
            Error::NoSplit(_) => ErrorKind::NoWin,
        };
        Self::new(kind, error)
    }
}
