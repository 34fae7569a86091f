//! A well-formed grid, whichever format it came from.

use super::cell::Cell;
use super::error::{CellFault, MAX_SIDE, ParsePuzzleError, excerpt};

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
        if let Some(extra) = cells.get(area) {
            let text = extra.to_string();
            return Err(ParsePuzzleError::TooManyCells {
                rows,
                columns,
                text,
            });
        }
        for (position, cell) in cells.iter_mut().enumerate() {
            let fault = match *cell {
                Cell::Given(0 | 10..) => CellFault::BadGiven,
                Cell::Clue {
                    down: None,
                    across: None,
                } => {
                    *cell = Cell::Block;
                    continue;
                }
                _ => continue,
            };
            let text = cell.to_string();
            return Err(ParsePuzzleError::bad_cell(
                position,
                columns,
                fault,
                text.as_bytes(),
            ));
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
}
