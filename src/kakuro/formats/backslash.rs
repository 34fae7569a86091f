//! Grids of `DOWN\ACROSS` clues, either spaced or ruled with `|`, `-` and `+`.

use super::grid;
use super::marks::{AmbiguousMark, Readings};
use crate::kakuro::cell::Cell;
use crate::kakuro::{CellFault, ParsePuzzleError, Puzzle};

pub(super) fn parse(text: &str) -> Result<Puzzle, ParsePuzzleError> {
    readings(text)?.likeliest()
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    grid::write(puzzle, '\\', "\\", "_")
}

pub(super) fn readings(text: &str) -> Result<Readings, ParsePuzzleError> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    let lines = lines.filter(|line| !line.is_empty() && !is_comment(line));
    let is_ruled = lines.clone().any(|line| line.contains('|'));
    // Only the rules can tell a frame from a column of white cells at the edge.
    let is_frame = |line: &str| is_rule(line) && line.starts_with('+');
    let is_framed = lines.clone().any(is_frame);
    let rows = lines.filter(|line| !(is_ruled && is_rule(line)));
    let words = rows.clone().map(|line| -> Vec<&str> {
        if is_ruled {
            let line = if is_framed { without_frame(line) } else { line };
            line.split('|').map(str::trim).collect()
        } else {
            line.split_whitespace().collect()
        }
    });
    let height = rows.count();
    let width = words.clone().next().map_or(0, |row| row.len());
    Puzzle::checked_area(height, width)?;
    let default = Puzzle::new(height, width, grid::cells(words.clone(), width, cell)?)?;
    let marks = words.flatten().enumerate();
    let marks = marks.filter_map(|(at, word)| Some((at, AmbiguousMark::of(word)?)));
    let marks = marks.collect();
    Ok(Readings { default, marks })
}

/// A line that starts with `#` is a comment, unless that is a block among other cells. Givens alone
/// do not count, since `# 7` far more often numbers a puzzle. Beside a clue, a cell may be mistyped.
pub(crate) fn is_comment(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('#') else {
        return false;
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
    let words = line.split(|c: char| c.is_whitespace() || c == '|');
    let words = words.filter(|word| !word.is_empty());
    let is_dark = |word| matches!(cell(word), Ok(Cell::Block | Cell::Clue { .. }));
    // Without a backslash, one block alone could be anything.
    let fewest_dark = if line.contains('\\') { 1 } else { 2 };
    words.clone().all(|word| cell(word).is_ok())
        && words.filter(|&word| is_dark(word)).count() >= fewest_dark
}

fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'-' | b'+'))
}

fn without_frame(line: &str) -> &str {
    let line = line.strip_prefix('|').unwrap_or(line);
    line.strip_suffix('|').unwrap_or(line)
}

fn cell(word: &str) -> Result<Cell, CellFault> {
    match word {
        _ if word.bytes().all(|byte| byte == b'_') => Ok(Cell::Empty),
        _ if word == "#" || word.bytes().all(|byte| matches!(byte, b'x' | b'X')) => Ok(Cell::Block),
        _ if let Some(mark) = AmbiguousMark::of(word) => Ok(mark.default_cell()),
        _ => grid::clue_or_given(word, '\\'),
    }
}
