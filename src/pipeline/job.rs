//! What the pipeline asks of the code that scores rows.

use std::fmt::Display;

use super::{Results, Row, Shortcut, Totals, same_value};

/// Scores the rows of one file.
pub trait Job: Sync + 'static {
    /// What a worker keeps between rows: its counts and scratch space.
    type Worker: Default;

    /// Input bytes in one unit of work. The default keeps a block and its output in the L2 cache;
    /// costly items need far less, or a short file runs on one thread.
    const BLOCK_BYTES: usize = 128 << 10;

    /// The names of the result columns.
    fn columns(&self) -> Vec<String>;

    /// Writes one result cell per column. A rejected row gets either all its cells or none, and a
    /// row of empty cells must be rejected.
    fn score(&self, worker: &mut Self::Worker, row: Row, out: &mut Results) -> Result<(), Reject>;

    /// May score the commonest of the coming rows in a tighter loop, exactly as `score` would.
    fn shortcut(&self, _worker: &mut Self::Worker, _rows: Shortcut) {}

    /// Adds what a worker counted to the totals.
    fn count(&self, worker: &Self::Worker, totals: &mut Totals);

    /// Whether a data set's `label` says the same as the `result` in `column`.
    fn agrees(&self, _column: &str, result: &str, label: &str) -> bool {
        same_value(result, label)
    }
}

/// Why a row was not scored. The cause is formatted late, since a skipped row never needs it.
pub struct Reject {
    pub kind: ErrorKind,
    pub cause: Box<dyn Display>,
}

impl Reject {
    /// `cause` must not open with the user's text, which a spreadsheet could take for a formula.
    #[cold]
    pub fn new(kind: ErrorKind, cause: impl Display + 'static) -> Self {
        Self {
            kind,
            cause: Box::new(cause),
        }
    }

    /// Says where in the row the fault lies.
    #[cold]
    pub fn within(self, place: impl Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.cause))
    }
}

impl From<Reject> for anyhow::Error {
    fn from(reject: Reject) -> Self {
        Self::msg(reject.cause.to_string())
    }
}

/// The kinds of rejection that the totals count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax,
    Incomplete,
    TooMany,
    Duplicate,
    Illegal,
    NoWin,
    Unsolved,
    Ragged,
}

impl ErrorKind {
    /// The names in the totals, in the order of the variants.
    pub const NAMES: [&str; 8] = [
        "syntax",
        "incomplete",
        "too-many",
        "duplicate",
        "illegal",
        "no-win",
        "unsolved",
        "ragged",
    ];
}
