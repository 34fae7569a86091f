//! Grids that a spreadsheet has saved, a cell to a cell: `DOWN\ACROSS` clues, `\` or `X` for a block,
//! and nothing for a white cell.

use super::grid;
use crate::kakuro::cell::Cell;
use crate::kakuro::{CellFault, ParsePuzzleError, Puzzle};

pub(super) fn parse(text: &str) -> Result<Puzzle, ParsePuzzleError> {
    let lines = text.split(['\n', '\r']);
    let rows = lines.filter(|line| !super::is_comment(line) || is_row(line));
    let rows = rows.map(|line| Vec::from_iter(words(line)));
    let rows = rows.filter(|row| row.iter().any(|word| !word.is_empty()));
    // Sheets pad their rows with empty cells. The top row and the left column have no white cell, so
    // their filled cells give the grid's extent.
    let is_filled = |word: &&str| !word.is_empty();
    let starts = rows.clone().flat_map(|row| row.iter().position(is_filled));
    let start = starts.min().unwrap_or(0);
    let top = rows.clone().next().unwrap_or_default();
    let end = top.iter().rposition(is_filled);
    let (height, width) = (rows.clone().count(), end.map_or(0, |last| last + 1 - start));
    Puzzle::checked_area(height, width)?;
    let inside = rows.map(|mut row| {
        while row.len() > start + width && row.pop_if(|last| last.is_empty()).is_some() {}
        row.split_off(start)
    });
    let mut cells = grid::cells(inside, width, cell)?;
    if cells[0] == Cell::Empty {
        cells[0] = Cell::Block;
    }
    Puzzle::new(height, width, cells)
}

pub(super) fn starts_puzzle(line: &str) -> bool {
    line.contains('\\') && is_row(line)
}

/// Whether text is a sheet with tabs. A spaced grid may have tabs too, but marks its white cells.
pub(super) fn has_tabs(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).filter(|line| line.contains('\t'));
    let is_mark = |word: &str| word.bytes().all(|byte| b"_-.".contains(&byte));
    let mut rows = lines.clone().filter(|line| line.contains('\\'));
    lines.clone().any(starts_puzzle) && !rows.any(|row| row.split_whitespace().any(is_mark))
}

/// Whether a line has several cells that can all be read. One must be a block or a clue, since `7,,` is
/// a title.
pub(crate) fn is_row(line: &str) -> bool {
    let mut cells = words(line).map(cell);
    line.contains([',', ';', '\t'])
        && cells.clone().all(|cell| cell.is_ok())
        && cells.any(|cell| cell.is_ok_and(|cell| !cell.is_white()))
}

/// Whether a line is a row, even a mistyped one.
pub(crate) fn resembles_row(line: &str) -> bool {
    let is_short = |word: &&str| (1..=5).contains(&word.len());
    let is_like_clue = |word: &str| word.contains(['/', '|']) && word.contains(char::is_numeric);
    let mut short = words(line).filter(is_short);
    let is_block = |word: &&str| cell(word) == Ok(Cell::Block);
    let blocks = short.clone().filter(is_block).count();
    let has_others = words(line).filter(|word| !word.is_empty()).count() > 2 * blocks;
    line.contains('\\') || blocks > 0 && !has_others || short.any(is_like_clue) || is_row(line)
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let has_commas = line.contains([',', ';']);
    line.split(if has_commas { &[',', ';'][..] } else { &['\t'] })
        .map(|word| word.trim().trim_matches('"').trim())
}

fn cell(word: &str) -> Result<Cell, CellFault> {
    match word {
        "" | "_" => Ok(Cell::Empty),
        "X" | "x" | "#" => Ok(Cell::Block),
        _ => grid::clue_or_given(word, '\\'),
    }
}
