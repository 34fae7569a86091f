//! What the formats with a line for each row have in common.

use crate::kakuro::cell::{Cell, Letter, Sum};
use crate::kakuro::{CellFault, ParsePuzzleError};

/// Reads rows of words, each of which must have `columns` cells.
pub(super) fn cells<'a>(
    rows: impl Iterator<Item = Vec<&'a str>>,
    columns: usize,
    read: impl Fn(&str) -> Result<Cell, CellFault>,
) -> Result<Vec<Cell>, ParsePuzzleError> {
    let mut cells = Vec::new();
    for (row, words) in (1..).zip(rows) {
        for word in words.iter().take(columns) {
            let fault =
                |fault| ParsePuzzleError::bad_cell(cells.len(), columns, fault, word.as_bytes());
            cells.push(read(word).map_err(fault)?);
        }
        if words.len() != columns {
            let found = words.len();
            return Err(ParsePuzzleError::UnevenRow {
                row,
                found,
                columns,
            });
        }
    }
    Ok(cells)
}

/// A clue as `DOWN`, `separator`, `ACROSS`, or else a given digit or letter.
pub(super) fn clue_or_given(word: &str, separator: char) -> Result<Cell, CellFault> {
    match (word.split_once(separator), word.as_bytes()) {
        (Some((down, across)), _) => Ok(Cell::Clue {
            down: sum(down)?,
            across: sum(across)?,
        }),
        (None, &[digit @ b'1'..=b'9']) => Ok(Cell::Given(digit - b'0')),
        (None, &[byte]) if let Some(letter) = Letter::from_ascii(byte) => Ok(Cell::Letter(letter)),
        (None, digits) if digits.iter().all(u8::is_ascii_digit) => Err(CellFault::BadGiven),
        (None, _) => Err(CellFault::Unknown),
    }
}

fn sum(text: &str) -> Result<Option<Sum>, CellFault> {
    let text = text.trim().as_bytes();
    if text.iter().all(|byte| matches!(byte, b'0' | b'_' | b'-')) {
        return Ok(None);
    }
    match super::euler::take_sum(text) {
        Some((sum, [])) => Ok(Some(sum)),
        _ => Err(CellFault::BadSum),
    }
}
