//! The files that puzz.link saves: a heading, the size without the border, and a grid with
//! `ACROSS,DOWN` clues. A player's progress follows the grid, and is not read.

use super::puzzlink::{bordered_side, drop_sums_without_runs};
use super::{backslash, euler, grid, puzzlink, sheet};
use crate::kakuro::cell::Cell;
use crate::kakuro::error::excerpt;
use crate::kakuro::{CellFault, ParsePuzzleError, Puzzle};

const HEADING: &str = "pzprv3";

pub(super) fn parse(text: &str) -> Result<Puzzle, ParsePuzzleError> {
    // On one line, slashes stand for the line ends.
    let lines = text.split(['\n', '\r', '/']).map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let [heading, kind, rows, columns] = std::array::from_fn(|_| lines.next().unwrap_or_default());
    if !starts_puzzle(heading) || kind != "kakuro" {
        let text = excerpt(format!("{heading} {kind}").as_bytes());
        return Err(ParsePuzzleError::BadHeading { text });
    }
    let (Some(rows), Some(columns)) = (bordered_side(rows), bordered_side(columns)) else {
        let size = format!("{rows}x{columns}");
        return Err(ParsePuzzleError::bad_size(size.as_bytes()));
    };
    Puzzle::checked_area(rows, columns)?;
    let grid_lines = lines.by_ref().take(rows);
    let words = grid_lines.map(|line| line.split_whitespace().collect());
    let mut cells = grid::cells(words, columns, cell)?;
    for (at, cell) in cells.iter_mut().enumerate() {
        if cell.is_white() && (at < columns || at % columns == 0) {
            *cell = Cell::Block;
        }
    }
    // A second puzzle must not be skipped as the player's progress, which never has a clue.
    let is_another = |line: &&str| {
        let line = line.trim();
        euler::starts_puzzle(line)
            || puzzlink::starts_puzzle(line)
            || sheet::starts_puzzle(line)
            || line.contains('\\') && backslash::starts_puzzle(line)
    };
    let second = lines.find(|line| starts_puzzle(line));
    if let Some(second) = second.or_else(|| text.lines().find(is_another)) {
        let rest = second.as_bytes();
        return Err(ParsePuzzleError::too_many_cells(rows, columns, rest));
    }
    drop_sums_without_runs(&mut cells, columns);
    Puzzle::new(rows, columns, cells)
}

pub(super) fn starts_puzzle(line: &str) -> bool {
    line.strip_prefix(HEADING)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '/']))
}

/// Reads a cell. A border cell has one number, which is taken for both sums; the sum without a run is
/// dropped later.
fn cell(word: &str) -> Result<Cell, CellFault> {
    let sum = |text| match text {
        "-1" => Ok(None),
        _ => grid::sum(text),
    };
    let (across, down) = word.split_once(',').unwrap_or((word, word));
    match word {
        "." => Ok(Cell::Empty),
        _ => Ok(Cell::Clue {
            down: sum(down)?,
            across: sum(across)?,
        }),
    }
}
