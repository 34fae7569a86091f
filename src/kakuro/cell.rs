//! What a cell of a grid can hold, and where it lies.

use std::fmt;

/// The number of letters, A to J, and of the digits that they stand for.
pub(crate) const LETTERS: usize = 10;

/// The most cells that a run can have.
pub(super) const MAX_RUN: usize = 9;

/// One square of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Block,
    /// The sums of the runs that start below and to the right.
    Clue {
        down: Option<Sum>,
        across: Option<Sum>,
    },
    /// A white cell with nothing in it.
    Empty,
    /// A white cell with a digit from 1 to 9.
    Given(u8),
    /// A white cell that holds the digit of a letter.
    Letter(Letter),
}

impl Cell {
    pub(crate) fn is_white(self) -> bool {
        !matches!(self, Self::Block | Self::Clue { .. })
    }

    /// The sum that this cell asks of the run that follows it.
    pub(crate) fn sum(self, direction: Direction) -> Option<Sum> {
        match (self, direction) {
            (Self::Clue { across, .. }, Direction::Across) => across,
            (Self::Clue { down, .. }, Direction::Down) => down,
            _ => None,
        }
    }

    pub(crate) fn has_letter(self) -> bool {
        let is_lettered = |sum| matches!(sum, Some(Sum::Letter(_) | Sum::Letters(..)));
        match self {
            Self::Clue { down, across } => is_lettered(down) || is_lettered(across),
            Self::Letter(_) => true,
            Self::Block | Self::Empty | Self::Given(_) => false,
        }
    }
}

/// The total of a run, as its clue writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sum {
    Number(u8),
    Letter(Letter),
    /// The letters of the tens and of the units.
    Letters(Letter, Letter),
}

impl Sum {
    /// The letters that encode the sum, tens first.
    pub(crate) fn letters(self) -> impl Iterator<Item = Letter> {
        let (tens, units) = match self {
            Self::Number(_) => (None, None),
            Self::Letter(units) => (None, Some(units)),
            Self::Letters(tens, units) => (Some(tens), Some(units)),
        };
        tens.into_iter().chain(units)
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Letter(units) => write!(f, "{units}"),
            Self::Letters(tens, units) => write!(f, "{tens}{units}"),
        }
    }
}

/// A letter from A to J.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Letter(u8);

impl Letter {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..LETTERS as u8).map(Self)
    }

    pub(crate) fn from_ascii(byte: u8) -> Option<Self> {
        matches!(byte, b'A'..=b'J').then(|| Self(byte - b'A'))
    }

    pub(crate) fn to_ascii(self) -> u8 {
        b'A' + self.0
    }

    /// The place in the alphabet, from 0.
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.to_ascii()).fmt(f)
    }
}

/// The way that a run goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Across,
    Down,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Across => "across",
            Self::Down => "down",
        })
    }
}

/// A cell as messages name it, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellPlace {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl CellPlace {
    /// The cell at `position`, counted from 0 in reading order.
    pub(crate) fn new(position: usize, columns: usize) -> Self {
        Self {
            row: position / columns + 1,
            column: position % columns + 1,
        }
    }
}

impl fmt::Display for CellPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}
