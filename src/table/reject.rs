//! Why an item was not scored, and what the user is told about a line.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::clipped;

/// Something to tell the user about a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub line: u64,
    pub text: String,
    /// How many lines after `line` the note may be about. Only a fault that ends a run has any.
    #[serde(skip)]
    pub more_lines: u64,
}

impl Note {
    /// Notes and warnings are clipped to this length, since they may quote a record of 1 MiB.
    pub const MOST_BYTES: usize = 600;

    pub fn new(line: u64, text: impl Display) -> Self {
        Self {
            line,
            text: clipped(text.to_string(), Self::MOST_BYTES),
            more_lines: 0,
        }
    }

    /// Turns a line within a block that starts on `first_line` into a line of the file.
    pub fn counted_from(self, first_line: u64) -> Self {
        let line = first_line + self.line;
        Self { line, ..self }
    }

    /// Formats the note as `FILE:LINE: text`, adding `first_line` to its line.
    pub fn placed(&self, file: &str, first_line: u64) -> String {
        let (line, text) = (first_line + self.line, &self.text);
        match self.more_lines {
            0 => format!("{file}:{line}: {text}"),
            more => format!("{file}:{line}: lines {line} to {}: {text}", line + more),
        }
    }
}

/// Why an item was not scored. The cause is formatted late, since a skipped row never needs it.
pub struct Reject {
    pub kind: ErrorKind,
    pub cause: Box<dyn Display + Send + Sync>,
    /// Whether the item shows that the results before it are wrong, so that the run must fail.
    pub stops_run: bool,
    /// Whether another try may score the item, as after a time-out.
    pub is_transient: bool,
}

impl Reject {
    /// `cause` must not open with the user's text, which a spreadsheet could take for a formula.
    #[cold]
    pub fn new(kind: ErrorKind, cause: impl Display + Send + Sync + 'static) -> Self {
        Self {
            kind,
            cause: Box::new(cause),
            stops_run: false,
            is_transient: false,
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
