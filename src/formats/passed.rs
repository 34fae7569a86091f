//! The lines of a file that are neither its header nor its rows.

use super::csv::decode;

/// How much of a line is kept to show.
const SHOWN_CHARACTERS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassedKind {
    Title,
    Comment,
    Blank,
}

#[derive(Clone, Debug)]
pub struct Passed {
    pub line: u64,
    pub kind: PassedKind,
    /// Its start.
    pub text: String,
}

impl Passed {
    /// More than anyone would read.
    pub const MOST_KEPT: usize = 1000;

    pub(super) fn new(line: u64, kind: PassedKind, text: &[u8]) -> Self {
        let text = decode(text.trim_ascii());
        let mut characters = text.chars();
        let mut text: String = characters.by_ref().take(SHOWN_CHARACTERS).collect();
        text.extend(characters.next().map(|_| '…'));
        Self { line, kind, text }
    }
}
