//! Tells puzzles, even malformed ones, from the titles and comments around them.

use crate::kakuro::formats::{PuzzleFormat, holds_address, is_comment, plain};

/// Whether a line is a comment among one-line puzzles, where `#7` before an address is only a title.
pub fn is_comment_among_lines(line: &str) -> bool {
    let title = line.trim_start_matches([' ', '#']);
    is_comment(line) && !(title.starts_with(char::is_numeric) && holds_address(line))
}

/// Whether a line is a puzzle on one line, even a malformed one.
pub fn resembles_line(line: &str) -> bool {
    let start = line.trim_start();
    let after_size = start.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'x');
    let has_size = after_size.len() < start.len() && after_size.starts_with(',');
    let is_address = || {
        let after_name = line.split_once("kakuro/").map_or("", |(_, rest)| rest);
        let sides = after_name.split('/').take(2).flat_map(str::parse::<u8>);
        line.contains("/p?") || holds_address(line) || sides.count() == 2
    };
    has_size || has_euler_clues(line) || is_address() || starts_one_line_puzzle(line)
}

/// Whether a line is part of a grid, even a malformed one.
pub fn resembles_grid(line: &str) -> bool {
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
pub fn resembles_saved_file(line: &str) -> bool {
    let is_heading = line.starts_with("pzprv3") || line.trim() == "kakuro";
    is_heading
        || line.contains(['{', '"'])
        || !line.contains(char::is_alphabetic)
        || is_of_another_format(line)
}

/// Whether a line among grids of one format is part of a puzzle in any other, and so no title.
pub fn is_of_another_format(line: &str) -> bool {
    has_euler_clues(line)
        || holds_address(line) && !line.contains(' ')
        || PuzzleFormat::starting(line).is_some()
        || line.contains(' ') && resembles_grid(line.trim_end_matches([',', ';', '\t']))
}

/// Whether a cell is a puzzle, even a malformed one.
pub fn resembles_puzzle(cell: &str) -> bool {
    resembles_line(cell) || cell.contains('\n') && cell.lines().any(resembles_grid)
}

/// Whether a text starts a puzzle that takes one line, as `pzprv3` does with slashes.
pub fn starts_one_line_puzzle(text: &str) -> bool {
    PuzzleFormat::starting(text)
        .is_some_and(|format| !format.is_grid() || text.contains("/kakuro/"))
}

/// Whether a line is a one-line `pzprv3` puzzle and then more cells. The puzzle's own commas stand
/// between the two numbers of a clue.
pub fn has_cell_after_puzzle(line: &str) -> bool {
    let is_delimiter = |(at, _)| {
        !line[..at].ends_with(char::is_numeric)
            || !line[at + 1..].starts_with(|c: char| c.is_numeric() || c == '-')
    };
    starts_one_line_puzzle(line)
        && (line.contains([';', '\t', '|']) || line.match_indices(',').any(is_delimiter))
}

/// Whether a cell is a puzzle. A grid must have its rows, since two numbers could be anything.
pub fn is_puzzle_cell(cell: &str) -> bool {
    let lines = cell.trim().lines();
    let mut lines = lines.filter(|line| !is_comment_among_lines(line));
    let first = lines.next().unwrap_or_default();
    match PuzzleFormat::starting(first) {
        Some(_) => lines.next().is_some() || starts_one_line_puzzle(first),
        None => has_euler_clues(first) || holds_address(first),
    }
}

/// Whether a line has a clue among other cells of the euler format. A note may have `(v2)` too.
pub fn has_euler_clues(line: &str) -> bool {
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

/// Whether a line opens a quoted cell that goes on in the next line.
pub fn opens_long_cell(line: &str) -> bool {
    let openings = [",\"", ";\"", "\t\"", "|\""];
    line.matches('"').count() % 2 == 1 && openings.iter().any(|opening| line.contains(opening))
}

/// Whether a line is a row of a table, with a puzzle or the start of one in a cell.
pub fn has_puzzle_in_a_cell(line: &str) -> bool {
    opens_long_cell(line)
        || (line.starts_with('"') && PuzzleFormat::starting(&line[1..]).is_some())
        || line.split('"').skip(1).any(starts_one_line_puzzle)
        || line
            .split([';', '\t', '|'])
            .skip(1)
            .any(starts_one_line_puzzle)
        || line
            .split([',', ';', '\t', '|'])
            .any(starts_one_line_puzzle)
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
