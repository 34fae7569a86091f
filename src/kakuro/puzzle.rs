//! A well-formed grid, whichever format it came from, and its runs.

use super::cell::{Cell, Direction, Sum};
use super::error::{MAX_SIDE, ParsePuzzleError, excerpt};

/// A kakuro grid of up to 255 by 255 cells. It is well-formed, but may have no solution.
///
/// It is read from and displayed as a line in the format of Project Euler 424: the size (`N` or
/// `ROWSxCOLS`), then the cells row by row. `X` is a block, `O` an empty white cell, a digit or a
/// letter a filled one, and `(hSUM,vSUM)` a clue for the runs to its right and below. It is also
/// read from a grid of `DOWN\ACROSS` or `DOWN,ACROSS` clues, and from a puzz.link address or saved file.
///
/// ```
/// use croupier::kakuro::Puzzle;
///
/// let puzzle: Puzzle = "2x3, X,X,X, (h16),9,O".parse()?;
/// assert_eq!((puzzle.rows(), puzzle.columns()), (2, 3));
/// assert!(!puzzle.is_cryptic());
/// assert_eq!(puzzle.to_string(), "2x3,X,X,X,(h16),9,O");
/// # Ok::<(), croupier::kakuro::ParsePuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    rows: usize,
    columns: usize,
    cells: Vec<Cell>,
}

impl Puzzle {
    /// Makes a puzzle of `cells` in reading order. A clue with no sum becomes a block.
    pub(crate) fn new(
        rows: usize,
        columns: usize,
        mut cells: Vec<Cell>,
    ) -> Result<Self, ParsePuzzleError> {
        let (area, found) = (Self::checked_area(rows, columns)?, cells.len());
        if found < area {
            return Err(ParsePuzzleError::TooFewCells {
                rows,
                columns,
                found,
            });
        }
        if let Some(extra) = cells.get(area).map(Cell::to_string) {
            let extra = extra.as_bytes();
            return Err(ParsePuzzleError::too_many_cells(rows, columns, extra));
        }
        for cell in &mut cells {
            if let Cell::Clue { down, across } = *cell
                && down.or(across).is_none()
            {
                *cell = Cell::Block;
            }
        }
        Ok(Self {
            rows,
            columns,
            cells,
        })
    }

    /// The number of cells in a grid of this size, for parsers to ask before they allocate.
    pub(crate) fn checked_area(rows: usize, columns: usize) -> Result<usize, ParsePuzzleError> {
        let text = || excerpt(format!("{rows}x{columns}").as_bytes());
        if rows == 0 || columns == 0 {
            Err(ParsePuzzleError::BadSize { text: text() })
        } else if rows > MAX_SIDE || columns > MAX_SIDE {
            Err(ParsePuzzleError::TooLarge { text: text() })
        } else {
            Ok(rows * columns)
        }
    }

    /// The height of the grid, clue border included.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width of the grid, clue border included.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether any clue or white cell holds a letter.
    pub fn is_cryptic(&self) -> bool {
        self.cells.iter().any(|cell| cell.has_letter())
    }

    /// The cells in reading order.
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// All runs, with a clue or without. Each white cell is in one across and one down.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let (cells, columns) = (self.cells(), self.columns());
        let from = move |start: usize, direction| {
            let (step, before, room) = match direction {
                Direction::Across => (1, start % columns, columns - start % columns),
                Direction::Down => (columns, start / columns, self.rows() - start / columns),
            };
            let clue = (before > 0).then(|| cells[start - step]);
            let is_white = |at: &usize| cells[start + at * step].is_white();
            clue.is_none_or(|clue| !clue.is_white()).then(|| Run {
                direction,
                start,
                len: (0..room).take_while(is_white).count(),
                sum: clue.and_then(|clue| clue.sum(direction)),
                step,
            })
        };
        let white = (0..cells.len()).filter(|&at| cells[at].is_white());
        white
            .flat_map(move |at| [from(at, Direction::Across), from(at, Direction::Down)])
            .flatten()
    }
}

/// An unbroken line of white cells, across or down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub direction: Direction,
    /// The position of the first cell, in reading order.
    pub start: usize,
    pub len: usize,
    pub sum: Option<Sum>,
    step: usize,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.len).map(move |at| self.start + at * self.step)
    }
}
