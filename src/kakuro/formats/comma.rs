//! Grids that start with `ROWS COLS`, with `DOWN,ACROSS` clues, `0` for white and `-` for a block.

use super::{euler, grid, is_comment};
use crate::kakuro::cell::Cell;
use crate::kakuro::{ParsePuzzleError, Puzzle};

pub(super) fn parse(text: &str) -> Result<Puzzle, ParsePuzzleError> {
    let lines = text.split(['\n', '\r']);
    let mut lines = lines.filter(|line| !line.trim().is_empty() && !is_comment(line));
    let first = lines.next().unwrap_or_default();
    let (rows, columns) =
        size(first).ok_or_else(|| ParsePuzzleError::bad_size(first.as_bytes()))?;
    Puzzle::checked_area(rows, columns)?;
    // One row too many is enough for the error.
    let lines = lines.take(rows + 1);
    let words = lines.map(|line| line.split_whitespace().collect());
    let cell = |word: &str| match word {
        "0" => Ok(Cell::Empty),
        "-" => Ok(Cell::Block),
        _ => grid::clue_or_given(word, ','),
    };
    Puzzle::new(rows, columns, grid::cells(words, columns, cell)?)
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    let grid = grid::write(puzzle, ',', "-", "0");
    format!("{} {}\n{grid}", puzzle.rows(), puzzle.columns())
}

pub(super) fn starts_puzzle(line: &str) -> bool {
    // Two long numbers are more likely an id and something else.
    line.len() <= "99999 99999".len() && size(line).is_some()
}

fn size(line: &str) -> Option<(usize, usize)> {
    let (rows, columns) = line.trim().split_once([' ', '\t'])?;
    euler::parse_side(rows.as_bytes()).zip(euler::parse_side(columns.as_bytes()))
}
