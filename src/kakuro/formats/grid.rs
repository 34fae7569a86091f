//! What the formats with a line for each row have in common.

use crate::kakuro::cell::{Cell, Letter, Sum};
use crate::kakuro::{CellFault, ParsePuzzleError, Puzzle};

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

/// Reads half of a clue. Nothing, `0`, `_` and `-` mean that it has no sum.
pub(super) fn sum(text: &str) -> Result<Option<Sum>, CellFault> {
    let text = text.trim().as_bytes();
    if text.iter().all(|byte| matches!(byte, b'0' | b'_' | b'-')) {
        return Ok(None);
    }
    match super::euler::take_sum(text) {
        Some((sum, [])) => Ok(Some(sum)),
        _ => Err(CellFault::BadSum),
    }
}

/// A line for each row, with the columns lined up.
pub(super) fn write(puzzle: &Puzzle, separator: char, block: &str, white: &str) -> String {
    let sum = |sum: Option<Sum>| sum.map(|sum| sum.to_string()).unwrap_or_default();
    let word = |cell: &Cell| match *cell {
        Cell::Block => block.to_owned(),
        Cell::Empty => white.to_owned(),
        Cell::Clue { down, across } => format!("{}{separator}{}", sum(down), sum(across)),
        filled => filled.to_string(),
    };
    let words = Vec::from_iter(puzzle.cells().iter().map(word));
    let width = words.iter().map(String::len).max().unwrap_or(0) + 1;
    let line = |row: &[String]| {
        let padded: String = row.iter().map(|word| format!("{word:width$}")).collect();
        padded.trim_end().to_owned()
    };
    Vec::from_iter(words.chunks(puzzle.columns()).map(line)).join("\n")
}
