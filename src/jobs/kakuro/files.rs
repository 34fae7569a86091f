//! Tells how a file holds its kakuro puzzles.

use clap::ValueEnum;

use crate::kakuro::formats::{Format, is_comment};
use crate::table::{Framing, JsonFraming, TextFraming};

/// Lines above the first puzzle that are looked through.
const MOST_TITLES: usize = 100;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum FileFormat {
    /// One line a puzzle, as in Project Euler 424
    Euler,
    /// Grids of DOWN\ACROSS clues, spaced or ruled
    Backslash,
    /// ROWS COLS, then a grid of DOWN,ACROSS clues
    Comma,
    /// Grids in {"data": {ID: {"problem": GRID}}}
    Json,
    /// One puzz.link address a line
    Puzzlink,
}

impl FileFormat {
    /// The format of each puzzle, if the file's says.
    pub fn of_puzzles(self) -> Option<Format> {
        match self {
            Self::Euler => Some(Format::Euler),
            Self::Backslash => Some(Format::Backslash),
            Self::Comma => Some(Format::Comma),
            Self::Puzzlink => Some(Format::Puzzlink),
            Self::Json => None,
        }
    }
}

pub fn framing(head: &str, asked: Option<FileFormat>) -> Framing {
    if asked.map_or(looks_like_json(head), |asked| asked == FileFormat::Json) {
        return Framing::Json(JsonFraming {
            item_name: "puzzle",
            collection: "data",
            field: "problem",
        });
    }
    let lines = head
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty() && !is_comment(line));
    let mut found = None;
    let mut lines = lines.take(MOST_TITLES).peekable();
    while let Some(line) = lines.next() {
        match Format::starting(line) {
            None if has_puzzle_in_a_cell(line) => return Framing::Table,
            None if has_euler_clues(line) => found = found.or(Some(Format::Euler)),
            None => {}
            // Two numbers with no grid below them are a title.
            Some(Format::Comma)
                if lines
                    .peek()
                    .is_some_and(|next| !resembles_grid(next) && resembles_line(next)) => {}
            starting => {
                found = starting;
                break;
            }
        }
    }
    match asked.and_then(FileFormat::of_puzzles).or(found) {
        None => Framing::Table,
        Some(format) => Framing::Text(TextFraming {
            format: "",
            item_name: "puzzle",
            is_paragraphs: format.is_grid(),
            is_comment,
            resembles_item: if format.is_grid() {
                resembles_grid
            } else {
                resembles_line
            },
        }),
    }
}

fn looks_like_json(head: &str) -> bool {
    let inside_list = head.trim_start().strip_prefix('[').map(str::trim_start);
    inside_list.map_or(head.trim_start().starts_with('{'), |rest| {
        rest.starts_with(['{', '"'])
    })
}

/// Whether a line is a puzzle on one line, even a malformed one.
fn resembles_line(line: &str) -> bool {
    let after_size = line
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit() || c == 'x');
    let has_size = after_size.len() < line.trim_start().len() && after_size.starts_with(',');
    has_size || line.contains("/p?") || has_euler_clues(line) || is_on_one_line(line)
}

/// Whether a line is part of a grid, even a malformed one.
fn resembles_grid(line: &str) -> bool {
    let is_of_grid = |c: char| c.is_ascii_digit() || c.is_whitespace() || "\\,|_-.#".contains(c);
    let is_row = line.contains(['\\', ','])
        && line.contains(' ')
        && 4 * line.matches(is_of_grid).count() > 3 * line.len();
    is_row || Format::starting(line).is_some()
}

/// Whether a cell is a puzzle, even a malformed one.
pub fn resembles_puzzle(cell: &str) -> bool {
    resembles_line(cell) || cell.lines().any(resembles_grid)
}

fn is_on_one_line(text: &str) -> bool {
    Format::starting(text).is_some_and(|format| !format.is_grid())
}

/// Whether a cell is a puzzle. A grid must have its rows, since two numbers could be anything.
pub fn is_puzzle_cell(cell: &str) -> bool {
    let mut lines = cell.trim().lines().filter(|line| !is_comment(line));
    let first = lines.next().unwrap_or_default();
    Format::starting(first).map_or(has_euler_clues(first), |format| {
        !format.is_grid() || lines.next().is_some()
    })
}

fn has_euler_clues(line: &str) -> bool {
    line.matches([',', ';']).count() >= 2
        && (line.contains("(h") || line.contains("(v"))
        && line.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

fn has_puzzle_in_a_cell(line: &str) -> bool {
    let opens_long_cell = line.matches('"').count() % 2 == 1
        && [",\"", ";\"", "\t\"", "|\""]
            .iter()
            .any(|opening| line.contains(opening));
    opens_long_cell
        || (line.starts_with('"') && Format::starting(&line[1..]).is_some())
        || line.split('"').skip(1).any(is_on_one_line)
        || line.split([';', '\t', '|']).skip(1).any(is_on_one_line)
        || line.split([',', ';', '\t', '|']).any(is_on_one_line)
}
