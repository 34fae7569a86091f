//! Grids of `DOWN\ACROSS` clues, either spaced or ruled.

use super::marks::{AmbiguousMark, Readings};
use super::{grid, ruled};
use crate::kakuro::cell::Cell;
use crate::kakuro::{CellFault, ParsePuzzleError, Puzzle};

pub(super) fn parse(text: &str) -> Result<Puzzle, ParsePuzzleError> {
    readings(text)?.likeliest()
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    grid::write(puzzle, '\\', "\\", "_")
}

pub(super) fn readings(text: &str) -> Result<Readings, ParsePuzzleError> {
    let text = ruled::plain(text);
    let lines = text.split(['\n', '\r']).map(str::trim);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty() && !is_comment(line)));
    let mut rows = if lines.iter().any(|line| line.contains('|')) {
        ruled::rows(&lines, is_dark)
    } else {
        Vec::from_iter(lines.iter().map(|line| line.split_whitespace().collect()))
    };
    if let [top, second, ..] = &mut rows[..] {
        fill_corner(top, second);
    }
    let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
    Puzzle::checked_area(height, width)?;
    let default = Puzzle::new(
        height,
        width,
        grid::cells(rows.iter().cloned(), width, cell)?,
    )?;
    let marks = rows.iter().flatten().enumerate();
    let marks = marks.filter_map(|(at, word)| Some((at, AmbiguousMark::of(word)?)));
    let marks = marks.collect();
    Ok(Readings { default, marks })
}

/// Whether a line is a comment. A leading `#` is a block instead if the other words are cells, of which
/// one may be mistyped beside a clue. Givens alone make no row, since `# 7` mostly numbers a puzzle.
pub(crate) fn is_comment(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('#') else {
        // Markdown's fence around a grid.
        return line.starts_with("```");
    };
    let others = rest.split_whitespace();
    let is_given = |word| matches!(cell(word), Ok(Cell::Given(_) | Cell::Letter(_)));
    let is_row = || {
        let mut strange = others.clone().filter(|word| cell(word).is_err());
        let is_clue = |word| matches!(cell(word), Ok(Cell::Clue { .. }));
        let has_clue = others.clone().any(is_clue);
        let is_typo = |word: &str| has_clue && word.matches(char::is_alphabetic).count() < 2;
        strange.next().is_none_or(is_typo)
            && strange.next().is_none()
            && !others.clone().all(is_given)
    };
    !rest.starts_with(char::is_whitespace) || !is_row()
}

pub(super) fn starts_puzzle(line: &str) -> bool {
    let line = ruled::plain(line);
    let words = line.split(|c: char| c.is_whitespace() || c == '|');
    let words = words.filter(|word| !word.is_empty());
    // Without a backslash, one block alone could be anything.
    let fewest_dark = if line.contains('\\') { 1 } else { 2 };
    words.clone().all(|word| cell(word).is_ok())
        && words.filter(|&word| is_dark(word)).count() >= fewest_dark
}

/// Makes a block of the top left corner, if it was left blank between two cells that are not white.
fn fill_corner(top: &mut Vec<&str>, second: &[&str]) {
    let is_down_clue = |word| matches!(cell(word), Ok(Cell::Clue { down: Some(_), .. }));
    match top[..] {
        _ if !second.first().is_some_and(|below| is_dark(below)) => {}
        ["", right, ..] if is_dark(right) => top[0] = "x",
        [first, ..] if top.len() + 1 == second.len() && is_down_clue(first) => top.insert(0, "x"),
        _ => {}
    }
}

/// Whether a word is a block or a clue.
fn is_dark(word: &str) -> bool {
    matches!(cell(word), Ok(Cell::Block | Cell::Clue { .. }))
}

fn cell(word: &str) -> Result<Cell, CellFault> {
    match word {
        _ if word.bytes().all(|byte| byte == b'_') => Ok(Cell::Empty),
        _ if word.bytes().all(|byte| matches!(byte, b'x' | b'X' | b'#')) => Ok(Cell::Block),
        _ if let Some(mark) = AmbiguousMark::of(word) => Ok(mark.default_cell()),
        _ => grid::clue_or_given(word, '\\'),
    }
}
