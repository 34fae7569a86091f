//! What solving a puzzle comes to.

use std::fmt;

use super::{Contradiction, Key};

/// How many solutions a puzzle has, with the evidence.
///
/// ```
/// use croupier::kakuro::{Outcome, Puzzle};
/// use std::time::Duration;
///
/// let puzzle: Puzzle = "1x3,(h3),O,O".parse()?;
/// let Outcome::Multiple(first, second) = puzzle.solve(Duration::MAX) else {
///     panic!("1 and 2 fit in either order");
/// };
/// assert_ne!(first.digit(0, 1), second.digit(0, 1));
/// # Ok::<(), croupier::kakuro::ParsePuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This solution, and provably no other.
    Unique(Solution),
    /// At least these two, which differ in a cell or in a letter that the puzzle uses.
    Multiple(Solution, Solution),
    /// No solution, for this reason.
    None(Contradiction),
    /// Time ran out, perhaps after a first solution was found.
    Timeout(Option<Solution>),
}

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
    pub(super) columns: usize,
    /// In reading order, with 0 for a cell that is not white.
    pub(super) digits: Vec<u8>,
    pub(super) key: Option<Key>,
}

impl Solution {
    /// The digit in a white cell, or `None` for any other place.
    ///
    /// Rows and columns count from 0, clue border included.
    pub fn digit(&self, row: usize, column: usize) -> Option<u8> {
        let digit = *self.digits.chunks(self.columns).nth(row)?.get(column)?;
        (digit != 0).then_some(digit)
    }

    /// The positions, in reading order, at which another solution of the same puzzle differs.
    pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = usize> {
        (0..self.digits.len()).filter(|&at| self.digits[at] != other.digits[at])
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

/// The digit that each of the `solutions` has in one cell, if the cell is white.
pub(super) fn digits_at(solutions: &[&Solution], row: usize, column: usize) -> Vec<u8> {
    Vec::from_iter(solutions.iter().filter_map(|each| each.digit(row, column)))
}
