//! Exit codes.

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

impl Exit {
    /// The end of a command whose output is complete.
    pub fn complete(has_bad_rows: bool) -> Self {
        if has_bad_rows {
            Self::BadRows
        } else {
            Self::Success
        }
    }
}
