//! A filled grid.

use std::fmt;

use super::Key;

/// The digits of a solved grid, and of its letters if it is cryptic.
///
/// It displays as rows joined by `/`, with `.` for a cell that is not white.
///
/// ```
/// use croupier::kakuro::{Outcome, Puzzle};
/// use std::time::Duration;
///
/// let puzzle: Puzzle = "3,X,(v17),(v8),(h16),O,O,(h9),O,O".parse()?;
/// let Outcome::Unique(solution) = puzzle.solve(Duration::MAX) else { panic!() };
/// assert_eq!(solution.to_string(), ".../.97/.81");
/// assert_eq!(solution.digit(1, 2), Some(7));
/// assert_eq!(solution.digit(0, 0), None);
/// assert_eq!(solution.key(), None);
/// # Ok::<(), croupier::kakuro::ParsePuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    columns: usize,
    /// In reading order, with 0 for a cell that is not white.
    digits: Vec<u8>,
    key: Option<Key>,
}

impl Solution {
    pub(super) fn new(columns: usize, digits: Vec<u8>, key: Option<Key>) -> Self {
        Self {
            columns,
            digits,
            key,
        }
    }

    /// The digit in a white cell, or `None` for any other place.
    ///
    /// Rows and columns count from 0, clue border included.
    pub fn digit(&self, row: usize, column: usize) -> Option<u8> {
        let digit = *self.digits.chunks(self.columns).nth(row)?.get(column)?;
        (digit != 0).then_some(digit)
    }

    /// What the letters stand for, or `None` for a classic puzzle.
    pub fn key(&self) -> Option<Key> {
        self.key
    }

    /// Appends the text that `Display` gives.
    pub fn append_to(&self, out: &mut Vec<u8>) {
        let symbol = |&digit| if digit == 0 { b'.' } else { b'0' + digit };
        for (index, row) in self.digits.chunks(self.columns).enumerate() {
            if index > 0 {
                out.push(b'/');
            }
            out.extend(row.iter().map(symbol));
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.append_to(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}
