//! Why a text is not a puzzle.

use thiserror::Error;

use super::cell::CellPlace;

/// The most rows or columns of a grid, clue border included.
pub(crate) const MAX_SIDE: usize = 255;

/// The most characters of offending text that an error repeats.
const EXCERPT_LENGTH: usize = 24;

/// A text that does not describe a puzzle. Rows and columns count from 1.
///
/// ```
/// use croupier::kakuro::Puzzle;
///
/// let error = "2,X,X,X,?".parse::<Puzzle>().unwrap_err();
/// assert_eq!(error.to_string(), "row 2, column 2: '?' is not a block, a clue or a white cell");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ParsePuzzleError {
    /// The size is missing, unreadable or zero.
    #[error("'{text}' is not a grid size such as 6 or 10x12")]
    #[non_exhaustive]
    BadSize {
        /// What stood for the size.
        text: String,
    },
    /// The grid has more than 255 rows or columns.
    #[error("a grid of size {text} is past the limit of {MAX_SIDE}x{MAX_SIDE}")]
    #[non_exhaustive]
    TooLarge {
        /// The size asked for.
        text: String,
    },
    /// The cells end before the grid is full.
    #[error(
        "row {}, column {}: too few cells, {found} of the {} in a {rows}x{columns} grid",
        found / columns + 1, found % columns + 1, rows * columns
    )]
    #[non_exhaustive]
    TooFewCells {
        /// The height of the grid.
        rows: usize,
        /// The width of the grid.
        columns: usize,
        /// The number of cells given.
        found: usize,
    },
    /// The cells go on after the grid is full.
    #[error("too many cells: '{text}' follows the last, at row {rows}, column {columns}")]
    #[non_exhaustive]
    TooManyCells {
        /// The height of the grid.
        rows: usize,
        /// The width of the grid.
        columns: usize,
        /// What follows the last cell.
        text: String,
    },
    /// A row has more or fewer cells than the grid is wide.
    #[error(
        "row {row}, column {}: the row has {found} cells where the grid has {columns}",
        found.min(columns) + 1
    )]
    #[non_exhaustive]
    UnevenRow {
        /// The row.
        row: usize,
        /// The number of cells in the row.
        found: usize,
        /// The width of the grid.
        columns: usize,
    },
    /// An address is not that of a kakuro on puzz.link.
    #[error("'{text}' is not an address of the form …?kakuro/COLUMNS/ROWS/CELLS")]
    #[non_exhaustive]
    BadAddress {
        /// The start of the address.
        text: String,
    },
    /// A file that puzz.link saved is not that of a kakuro.
    #[error("'{text}' is not the heading 'pzprv3 kakuro'")]
    #[non_exhaustive]
    BadHeading {
        /// The first two lines.
        text: String,
    },
    /// One cell cannot be read.
    #[error("row {row}, column {column}: '{text}' {fault}")]
    #[non_exhaustive]
    BadCell {
        /// The row of the cell.
        row: usize,
        /// The column of the cell.
        column: usize,
        /// What is wrong with the cell.
        fault: CellFault,
        /// What stood for the cell.
        text: String,
    },
}

/// What is wrong with the cell of a [`ParsePuzzleError::BadCell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum CellFault {
    /// The text is no kind of cell.
    #[error("is not a block, a clue or a white cell")]
    Unknown,
    /// The cell gives a number that no white cell can hold.
    #[error("is not a digit from 1 to 9")]
    BadGiven,
    /// The cell starts as a clue but is not written as one.
    #[error("is not a clue such as (h16), (v17) or (h16,v17)")]
    BadClue,
    /// The cell is a clue whose sum cannot be read.
    #[error("has a sum that is not one or two digits, or one or two letters from A to J")]
    BadSum,
    /// In a puzz.link address, the cell's sum is missing or cannot be read.
    #[error("has a sum that is not one character from 0-9, a-j, A-Z or -")]
    BadAddressSum,
    /// The cell is a dot or a dash, and the clues fit neither a white cell nor a block there.
    #[error(
        "could be a white cell or a block, and the clues do not tell; write _ for white and x for a block"
    )]
    Unclear,
}

impl ParsePuzzleError {
    pub(super) fn bad_size(text: &[u8]) -> Self {
        let text = excerpt(text);
        Self::BadSize { text }
    }

    /// The error for the `rest` of a text, which follows the last cell.
    pub(super) fn too_many_cells(rows: usize, columns: usize, rest: &[u8]) -> Self {
        Self::TooManyCells {
            rows,
            columns,
            text: excerpt(rest),
        }
    }

    /// The error for the cell at `position`, counted from 0 in reading order.
    pub(crate) fn bad_cell(position: usize, columns: usize, fault: CellFault, text: &[u8]) -> Self {
        let CellPlace { row, column } = CellPlace::new(position, columns);
        Self::BadCell {
            row,
            column,
            fault,
            text: excerpt(text),
        }
    }
}

/// Offending text, made short and printable for a message.
pub(crate) fn excerpt(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text.trim_ascii());
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut excerpt: String = characters.by_ref().take(EXCERPT_LENGTH).collect();
    if characters.next().is_some() {
        excerpt.push_str("...");
    }
    excerpt
}
