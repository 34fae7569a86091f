//! Exit codes.

use std::process::ExitCode;

use crate::table::Totals;

/// How a command ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// The output is complete, but some rows were rejected or mismatched.
    BadRows = 1,
    Failure = 2,
    /// Another `run` holds the output folder; `EX_TEMPFAIL` of sysexits.
    Busy = 75,
}

impl From<&Totals> for Exit {
    fn from(totals: &Totals) -> Self {
        if totals.has_bad_rows() {
            Self::BadRows
        } else {
            Self::Success
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
