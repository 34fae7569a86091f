//! Tells how a file holds its kakuro puzzles.

use std::cell::LazyCell;

use clap::ValueEnum;

use crate::kakuro::formats::{
    PuzzleFormat, holds_address, is_comment, is_sheet_row, plain, resembles_sheet_row,
};
use crate::table::{Framing, JsonFraming, LogFraming, Sample, TextFraming};

/// Lines above the first puzzle that are looked through.
const MOST_TITLES: usize = 100;

pub const NO_FORMAT: &str = "no line is a puzzle in a known format. The formats are euler \
    (3,X,(v17),…), backslash (grids of 17\\8 clues), comma (ROWS COLS, then a grid of 17,8 \
    clues), puzzlink (addresses), pzprv3, sheet (17\\8 clues between commas or tabs) and json; \
    --format insists on one, and --column on a column";

/// Text that is refused for having no puzzle, where a table would be empty.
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
    // Where some addresses have no delimiter beside them, a comma is part of a title.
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

/// A key and a colon tell an object from a set of cards in braces.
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

/// `#7` before an address is its title.
fn is_comment_among_lines(line: &str) -> bool {
    let title = line.trim_start_matches([' ', '#']);
    is_comment(line) && !(title.starts_with(char::is_numeric) && holds_address(line))
}

fn is_header(line: &str) -> bool {
    const NAMES: [&str; 6] = ["puzzle", "problem", "grid", "url", "link", "address"];
    let mut names = line.split([',', ';', '\t', '|']).map(Sample::plain);
    names.clone().count() > 1 && names.any(|name| NAMES.contains(&&*name))
}

/// Whether a line is a puzzle on one line, even a malformed one.
fn resembles_line(line: &str) -> bool {
    let start = line.trim_start();
    let after_size = start.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'x');
    let has_size = after_size.len() < start.len() && after_size.starts_with(',');
    let is_address = || {
        let after_name = line.split_once("kakuro/").map_or("", |(_, rest)| rest);
        let sides = after_name.split('/').take(2).flat_map(str::parse::<u8>);
        line.contains("/p?") || holds_address(line) || sides.count() == 2
    };
    has_size || has_euler_clues(line) || is_address() || numbers_moves(line)
}

/// Whether a line is part of a grid, even a malformed one.
fn resembles_grid(line: &str) -> bool {
    let line = &*plain(line);
    let words = line.split(|c: char| c.is_whitespace() || c == '|');
    let words = words.filter(|word| !word.is_empty());
    let is_prose = |word: &&str| {
        let is_of_no_cell = |c: char| c.is_alphabetic() && !matches!(c, 'A'..='J' | 'x' | 'X');
        word.contains(is_of_no_cell) && word.matches(char::is_alphabetic).nth(1).is_some()
    };
    let is_cell = |word: &&str| {
        let is_mark =
            word.contains(['\\', '/', ',', '_']) || word.chars().all(|c| ".-#xX0".contains(c));
        is_mark && word.len() <= 8 && !is_prose(word)
    };
    let (all, cells) = (words.clone().count(), words.clone().filter(is_cell).count());
    let are_mostly_cells = all > 1 && 2 * cells > all;
    if words.clone().any(|word| is_prose(&word)) {
        return are_mostly_cells || PuzzleFormat::starting(line).is_some();
    }
    let is_given = |word: &str| word.len() == 1 && word.starts_with(char::is_alphanumeric);
    let is_empty_cell = |word: &str| word.bytes().all(|byte| byte == b'_');
    // Two signs alone are more likely a title, unless one is an empty cell.
    let has_enough = all >= 3 || all == 2 && words.clone().any(is_empty_cell);
    let is_white = |word| is_given(word) || is_empty_cell(word);
    let are_white = has_enough && words.clone().all(is_white);
    are_mostly_cells
        || are_white
        || line.contains(['\\', '|'])
        || line.contains("+-")
        || all > 1 && line.contains(',')
        || has_euler_clues(line)
        || PuzzleFormat::starting(line).is_some()
}

/// Whether a line is part of a file that puzz.link saved, which may end in JSON.
fn resembles_saved_file(line: &str) -> bool {
    let is_heading = line.starts_with("pzprv3") || line.trim() == "kakuro";
    is_heading
        || line.contains(['{', '"'])
        || !line.contains(char::is_alphabetic)
        || is_of_another_format(line)
}

/// Whether a line among grids of one format is part of a puzzle in any other, and so no title.
fn is_of_another_format(line: &str) -> bool {
    has_euler_clues(line)
        || holds_address(line) && !line.contains(' ')
        || PuzzleFormat::starting(line).is_some()
        || line.contains(' ') && resembles_grid(line.trim_end_matches([',', ';', '\t']))
}

/// Whether a cell is a puzzle, even a malformed one.
pub fn resembles_puzzle(cell: &str) -> bool {
    resembles_line(cell) || cell.contains('\n') && cell.lines().any(resembles_grid)
}

/// Whether a text starts a puzzle in a format of one line.
fn numbers_moves(text: &str) -> bool {
    PuzzleFormat::starting(text).is_some_and(|format| !format.is_grid())
}

/// Whether a cell is a puzzle. A grid must have its rows, since two numbers could be anything.
pub fn is_puzzle_cell(cell: &str) -> bool {
    let lines = cell.trim().lines();
    let mut lines = lines.filter(|line| !is_comment_among_lines(line));
    let first = lines.next().unwrap_or_default();
    match PuzzleFormat::starting(first) {
        Some(format) => !format.is_grid() || lines.next().is_some() || first.contains("/kakuro/"),
        None => has_euler_clues(first) || holds_address(first),
    }
}

/// Whether a line has a clue among other cells of the euler format. A note may have `(v2)` too.
fn has_euler_clues(line: &str) -> bool {
    let fields = line.split([',', ';']);
    let fields = fields.map(|field| field.trim_matches([' ', '"']));
    let is_sum =
        |sum: &str| sum.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
    let is_clue = |field: &&str| {
        let sum = field.strip_prefix("(h").or(field.strip_prefix("(v"));
        sum.is_some_and(is_sum)
    };
    let clues = fields.clone().filter(is_clue).count();
    let is_letter = |field: &&str| field.len() == 1 && field.starts_with(char::is_alphabetic);
    clues > 0 && clues + fields.filter(is_letter).count() >= 3
}

/// Whether a line is a table's, with a puzzle or the start of one in a cell.
fn has_puzzle_in_a_cell(line: &str) -> bool {
    let openings = [",\"", ";\"", "\t\"", "|\""];
    let has_opening = openings.iter().any(|opening| line.contains(opening));
    let opens_long_cell = line.matches('"').count() % 2 == 1 && has_opening;
    opens_long_cell
        || (line.starts_with('"') && PuzzleFormat::starting(&line[1..]).is_some())
        || line.split('"').skip(1).any(numbers_moves)
        || line.split([';', '\t', '|']).skip(1).any(numbers_moves)
        || line.split([',', ';', '\t', '|']).any(numbers_moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_white_cells_is_no_title() {
        for row in ["_ 3", "B _ _ B", "___ 1 2", "1 2 3"] {
            assert!(resembles_grid(row), "{row}");
        }
        for title in ["______", "7", "A 1", "Week 1"] {
            assert!(!resembles_grid(title), "{title}");
        }
    }
}
