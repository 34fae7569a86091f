//! Why a hand cannot be replayed.

use std::fmt::Display;

use super::words::count_line_ends;

/// A hand that is cut off, cancelled, impossible, of another game or not understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Error {
    pub(crate) fault: Fault,
    cause: String,
    line: u64,
}

impl Error {
    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Unreadable,
    Unfinished,
    CardTwice,
    Impossible,
}

/// An error that has no line yet, since counting lines is only worth it for a bad hand.
pub(super) struct Flaw {
    fault: Fault,
    cause: String,
    /// The byte offset of the fault in the hand's text.
    pub offset: Option<usize>,
}

impl Fault {
    #[cold]
    pub(super) fn because(self, cause: impl Display) -> Box<Flaw> {
        Box::new(Flaw {
            fault: self,
            cause: cause.to_string(),
            offset: None,
        })
    }

    /// A flaw whose message quotes the start of `text` after the cause.
    #[cold]
    pub(super) fn quoting(self, cause: &str, text: &str) -> Box<Flaw> {
        self.because(format_args!("{cause}: {:?}", format!("{text:.60}")))
    }
}

pub(super) type FlawResult<T> = Result<T, Box<Flaw>>;

impl Flaw {
    /// Sets the offset, unless a more exact one was set before.
    pub fn at(mut self: Box<Self>, offset: usize) -> Box<Self> {
        self.offset.get_or_insert(offset);
        self
    }

    /// A flaw without an offset is reported on the hand's last line.
    pub fn into_error(self, text: &str, first_line: u64) -> Error {
        let before = &text.as_bytes()[..self.offset.unwrap_or(text.trim_end().len())];
        Error {
            fault: self.fault,
            cause: self.cause,
            line: first_line + count_line_ends(before, text),
        }
    }
}
