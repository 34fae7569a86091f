//! Tells how a file holds its kakuro puzzles.

use std::cell::LazyCell;

use clap::ValueEnum;

use super::resemblance::{
    has_cell_after_puzzle, has_euler_clues, has_puzzle_in_a_cell, is_comment_among_lines,
    is_of_another_format, opens_long_cell, resembles_grid, resembles_line, resembles_saved_file,
};
use crate::kakuro::formats::{
    PuzzleFormat, holds_address, is_comment, is_sheet_row, plain, resembles_sheet_row,
};
use crate::table::{Framing, JsonFraming, LogFraming, Sample, TextFraming};

/// How many lines are searched for the first puzzle.
const MOST_TITLES: usize = 100;

pub const NO_FORMAT: &str = "no line is a puzzle in a known format. The formats are euler \
    (3,X,(v17),…), backslash (grids of 17\\8 clues), comma (ROWS COLS, then a grid of 17,8 \
    clues), puzzlink (addresses), pzprv3, sheet (17\\8 clues between commas or tabs) and json; \
    --format insists on one, and --column on a column";

/// The framing that refuses text with no puzzle. As a table, such text would succeed with no rows.
const NO_PUZZLES: Framing = Framing::Log(LogFraming {
    is_refusal_a_row: false,
    companion: None,
    id_column: Some("puzzle"),
    format: None,
    refusal: NO_FORMAT,
});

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
    /// The files that puzz.link saves
    Pzprv3,
    /// A grid in a spreadsheet, a cell to a cell
    Sheet,
}

impl FileFormat {
    /// The format of each puzzle, if the file's format settles it.
    pub fn of_puzzles(self) -> Option<PuzzleFormat> {
        match self {
            Self::Euler => Some(PuzzleFormat::Euler),
            Self::Backslash => Some(PuzzleFormat::Backslash),
            Self::Comma => Some(PuzzleFormat::Comma),
            Self::Puzzlink => Some(PuzzleFormat::Puzzlink),
            Self::Pzprv3 => Some(PuzzleFormat::Pzprv3),
            Self::Sheet => Some(PuzzleFormat::Sheet),
            Self::Json => None,
        }
    }
}

/// How a file that starts with `head` holds its puzzles: as JSON, as text or in a table.
pub fn framing(head: &str, asked: Option<FileFormat>) -> Framing {
    if asked.map_or(looks_like_json(head), |asked| asked == FileFormat::Json) {
        return Framing::Json(JsonFraming {
            item_name: "puzzle",
            collection: "data",
            field: "problem",
        });
    }
    let lines = head.split(['\n', '\r']);
    let is_telling = |line: &&str| !is_comment_among_lines(line) || is_sheet_row(line);
    let lines = lines.filter(|line| !line.trim().is_empty() && is_telling(line));
    let (mut found, mut has_header) = (None, false);
    let mut lines = lines.take(MOST_TITLES).peekable();
    if lines.peek().is_none() && !head.trim().is_empty() {
        return NO_PUZZLES;
    }
    // If any address has a line with no delimiter, the file is a list, and its commas belong to titles.
    let is_undelimited =
        |line: &str| holds_address(line) && !line.contains([',', ';', '\t', '|', '"']);
    let mut from_the_start = lines.clone();
    let is_list = LazyCell::new(move || from_the_start.any(is_undelimited));
    while let Some(line) = lines.next() {
        match PuzzleFormat::starting(line) {
            None if !has_header && holds_address(line) && *is_list => {
                found = found.or(Some(PuzzleFormat::Puzzlink));
            }
            None if has_puzzle_in_a_cell(line) => return Framing::Table,
            None if has_euler_clues(line) => found = found.or(Some(PuzzleFormat::Euler)),
            None if holds_address(line) && has_header => return Framing::Table,
            // A title may give the address of the grid below it.
            None if holds_address(line) => found = found.or(Some(PuzzleFormat::Puzzlink)),
            None => has_header |= is_header(line),
            // A table's row with the top of a quoted sheet, even after an id, reads as a sheet's row.
            Some(PuzzleFormat::Sheet)
                if opens_long_cell(line)
                    || line.matches('"').count() == 1 && (has_header || line.starts_with('"')) =>
            {
                return Framing::Table;
            }
            Some(PuzzleFormat::Pzprv3) if has_header && head.lines().any(has_cell_after_puzzle) => {
                return Framing::Table;
            }
            // Two numbers with no grid below them are a title.
            Some(PuzzleFormat::Comma) if !lines.peek().is_some_and(|next| resembles_grid(next)) => {
            }
            Some(PuzzleFormat::Pzprv3) if !head.contains("kakuro") => return NO_PUZZLES,
            // A grid with no clue is a matrix or some other puzzle.
            Some(PuzzleFormat::Comma) if asked.is_none() && !head.contains(',') => break,
            Some(PuzzleFormat::Backslash) if asked.is_none() && !plain(head).contains('\\') => {
                break;
            }
            Some(format) => {
                found = Some(format.in_view_of(head));
                break;
            }
        }
    }
    let Some(format) = asked.and_then(FileFormat::of_puzzles).or(found) else {
        return Framing::Table;
    };
    Framing::Text(text_framing(format, head))
}

/// How text in one format is cut into puzzles, and told from their titles.
fn text_framing(format: PuzzleFormat, head: &str) -> TextFraming {
    let lines = TextFraming {
        format: format.name(),
        item_name: "puzzle",
        is_paragraphs: false,
        has_padded_blanks: true,
        is_comment: is_comment_among_lines,
        resembles_item: resembles_line,
    };
    let grids = TextFraming {
        is_paragraphs: true,
        has_padded_blanks: false,
        is_comment,
        resembles_item: resembles_grid,
        ..lines
    };
    let is_whole = |line: &str| !line.starts_with("pzprv3") || line.contains('/');
    match format {
        PuzzleFormat::Euler | PuzzleFormat::Puzzlink => lines,
        PuzzleFormat::Backslash | PuzzleFormat::Comma => grids,
        PuzzleFormat::Pzprv3 if head.lines().all(is_whole) => TextFraming {
            resembles_item: |line| line.contains("pzprv3") || resembles_line(line),
            ..lines
        },
        PuzzleFormat::Pzprv3 => TextFraming {
            resembles_item: resembles_saved_file,
            ..grids
        },
        PuzzleFormat::Sheet => TextFraming {
            has_padded_blanks: true,
            is_comment: |line| is_comment(line) && !is_sheet_row(line),
            resembles_item: |line| resembles_sheet_row(line) || is_of_another_format(line),
            ..grids
        },
    }
}

/// Whether text starts a JSON object. A key and a colon tell that from a set of cards in braces.
fn looks_like_json(head: &str) -> bool {
    let Some(inside) = head.trim_start().strip_prefix('{').map(str::trim_start) else {
        return false;
    };
    match inside.strip_prefix('"').map(|key| key.split_once('"')) {
        Some(Some((_, rest))) => !rest.trim_start().starts_with([',', '}']),
        Some(None) => true,
        None => !inside.starts_with(|c: char| c.is_alphanumeric() || c == '\''),
    }
}

fn is_header(line: &str) -> bool {
    const NAMES: [&str; 6] = ["puzzle", "problem", "grid", "url", "link", "address"];
    let mut names = line.split([',', ';', '\t', '|']).map(Sample::plain);
    names.clone().count() > 1 && names.any(|name| NAMES.contains(&&*name))
}
