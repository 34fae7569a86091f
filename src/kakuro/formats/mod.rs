//! The notations that puzzles are kept in, a module each.

mod backslash;
mod comma;
pub(super) mod euler;
mod grid;
mod marks;
mod puzzlink;
mod pzprv3;
mod ruled;
mod sheet;

use std::io::Write;

use super::{ParsePuzzleError, Puzzle};
pub(crate) use backslash::is_comment;
use marks::Readings;
pub(crate) use puzzlink::holds_address;
pub(crate) use ruled::plain;
pub(crate) use sheet::{is_row as is_sheet_row, resembles_row as resembles_sheet_row};

/// A way to write one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleFormat {
    Euler,
    Backslash,
    Comma,
    Puzzlink,
    Pzprv3,
    Sheet,
}

impl PuzzleFormat {
    /// The format of a puzzle that starts with `line`, if the line plainly starts one.
    pub(crate) fn starting(line: &str) -> Option<Self> {
        let line = line.trim();
        if euler::starts_puzzle(line) {
            Some(Self::Euler)
        } else if puzzlink::starts_puzzle(line) {
            Some(Self::Puzzlink)
        } else if comma::starts_puzzle(line) {
            Some(Self::Comma)
        } else if pzprv3::starts_puzzle(line) {
            Some(Self::Pzprv3)
        } else if backslash::starts_puzzle(line) {
            Some(Self::Backslash)
        } else {
            sheet::starts_puzzle(line).then_some(Self::Sheet)
        }
    }

    /// Corrects a format that was told from the first line by looking at the whole `text`.
    pub(crate) fn in_view_of(self, text: &str) -> Self {
        match self {
            Self::Backslash if sheet::has_tabs(text) => Self::Sheet,
            _ => self,
        }
    }

    /// The format that a puzzle is most likely meant to be in, even if it is malformed.
    pub(crate) fn of(text: &str) -> Self {
        let is_content = |line: &&str| !line.trim().is_empty() && !is_comment(line);
        if let Some(format) = text.lines().find(is_content).and_then(Self::starting) {
            return format.in_view_of(text);
        }
        let is_one_line = !text.trim().contains('\n');
        if is_one_line && (text.contains("://") || holds_address(text)) {
            Self::Puzzlink
        } else if text
            .lines()
            .any(|line| Self::starting(line) == Some(Self::Sheet))
            || sheet::has_tabs(text)
        {
            Self::Sheet
        } else if plain(text).contains(['\\', '|']) {
            Self::Backslash
        } else if is_one_line || text.contains('(') {
            Self::Euler
        } else {
            Self::Comma
        }
    }

    /// Whether a puzzle takes several lines.
    pub(crate) fn is_grid(self) -> bool {
        !matches!(self, Self::Euler | Self::Puzzlink)
    }

    pub(crate) fn parse(self, text: &str) -> Result<Puzzle, ParsePuzzleError> {
        // Trimming a sheet would drop the tabs that delimit its first and last empty cells.
        let text = if self == Self::Sheet {
            text
        } else {
            text.trim()
        };
        match self {
            Self::Euler => euler::parse(text.as_bytes()),
            Self::Backslash => backslash::parse(text),
            Self::Comma => comma::parse(text),
            Self::Puzzlink => puzzlink::parse(text),
            Self::Pzprv3 => pzprv3::parse(text),
            Self::Sheet => sheet::parse(text),
        }
    }

    /// Text that reads back as the same puzzle, or else what the puzzle has that the format cannot hold.
    pub(crate) fn write(self, puzzle: &Puzzle) -> Result<String, &'static str> {
        // In a file, a row of one cell would pass for a title.
        if self.is_grid() && puzzle.columns() == 1 {
            return Err("a grid of one column");
        }
        let text = match self {
            Self::Euler => puzzle.to_string(),
            Self::Backslash => backslash::write(puzzle),
            Self::Comma => comma::write(puzzle),
            Self::Puzzlink => puzzlink::write(puzzle)?,
            Self::Pzprv3 | Self::Sheet => return Err("any puzzle"),
        };
        let reads_back = text.parse().as_ref() == Ok(puzzle);
        reads_back
            .then_some(text)
            .ok_or("a sum of 0, a clue with no run, or a grid with no clue border")
    }

    /// The ways to read a puzzle, in a format that has several.
    pub(crate) fn readings(self, text: &str) -> Option<Readings> {
        match self {
            Self::Backslash => backslash::readings(text).ok(),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Euler => "euler",
            Self::Backslash => "backslash",
            Self::Comma => "comma",
            Self::Puzzlink => "puzzlink",
            Self::Pzprv3 => "pzprv3",
            Self::Sheet => "sheet",
        }
    }
}

impl Puzzle {
    /// Reads UTF-8 text in any format, as `parse` does.
    pub fn from_bytes(text: &[u8]) -> Result<Self, ParsePuzzleError> {
        String::from_utf8_lossy(text).parse()
    }

    /// Appends the text that `Display` gives.
    pub fn append_to(&self, out: &mut Vec<u8>) {
        write!(out, "{self}").expect("a Vec takes any write");
    }
}

impl std::str::FromStr for Puzzle {
    type Err = ParsePuzzleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        PuzzleFormat::of(text).parse(text)
    }
}
