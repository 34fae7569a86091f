//! Why a hand cannot be replayed.

use std::fmt::Display;

use crate::mahjong::riichi::Error;

/// The limit on a message, since the JSON parser may quote a value of any length.
const MOST_CHARACTERS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Unreadable,
    CutOff,
    FifthCopy,
    Impossible,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct LogFault {
    pub kind: FaultKind,
    text: Box<str>,
}

impl LogFault {
    #[cold]
    fn new(kind: FaultKind, cause: impl Display) -> Self {
        let text = cause.to_string().chars().take(MOST_CHARACTERS).collect();
        Self { kind, text }
    }

    pub(super) fn unreadable(cause: impl Display) -> Self {
        Self::new(FaultKind::Unreadable, cause)
    }

    pub(super) fn cut_off(cause: impl Display) -> Self {
        Self::new(FaultKind::CutOff, cause)
    }

    pub(super) fn impossible(cause: impl Display) -> Self {
        Self::new(FaultKind::Impossible, cause)
    }

    /// Puts the place of the fault before its message.
    pub(super) fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.text))
    }

    pub(super) fn on_line(self, line: u64) -> Self {
        self.at(format_args!("line {line}"))
    }
}

impl From<Error> for LogFault {
    fn from(error: Error) -> Self {
        match error {
            Error::FifthCopy(_) => Self::new(FaultKind::FifthCopy, error),
            _ => Self::impossible(error),
        }
    }
}

/// Drops serde's line and column, which count from the start of the value rather than of the file.
impl From<serde_json::Error> for LogFault {
    fn from(error: serde_json::Error) -> Self {
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(&*text, |cut| cut.0);
        match () {
            () if error.is_eof() => Self::cut_off("the text ends in the midst of its JSON"),
            () if cause.starts_with("control character") => {
                Self::unreadable("not JSON: a quote is not closed")
            }
            () if error.is_syntax() => Self::unreadable(format_args!("not JSON: {cause}")),
            () => Self::unreadable(cause.replace("expected f64", "expected a number")),
        }
    }
}

/// Returns [`LogFault::impossible`] from the calling function unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err(LogFault::impossible(format_args!($($cause)+)));
        }
    };
}
pub(super) use require;
