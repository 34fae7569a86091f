//! The lines above a table: comments, Excel's `sep=;`, and titles.

use super::dialect::{DELIMITERS, Dialect};
use crate::formats::encoding::is_line_end;
use crate::formats::limits;
use crate::formats::structure::{Passed, PassedKind};
use crate::table::Recogniser;

/// Skips leading comments and Excel's `sep=;` line, in which a quote means nothing. Gives the bytes
/// skipped, and any delimiter that `sep=` declares.
pub fn skip_comments(head: &[u8], recogniser: &Recogniser) -> (usize, Option<u8>) {
    let (mut start, mut declared) = (0, None);
    for line in head.split_inclusive(|&byte| is_line_end(byte)) {
        let text = line.strip_suffix(b"\n").or(line.strip_suffix(b"\r"));
        match text.unwrap_or(line) {
            [] => {}
            // `#,name` is a header and `#17,…` a row.
            [b'#', next, ..] if next.is_ascii_digit() || DELIMITERS.contains(next) => break,
            [b'#', rest @ ..] if is_error_name(rest) => break,
            [b'#', rest @ ..]
                if line.len() <= limits::RECORD_BYTES && !is_row(rest, recogniser) => {}
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter]
            | [b'"', b's', b'e', b'p', b'=', delimiter, b'"']
                if delimiter.is_ascii_punctuation() && *delimiter != b'"'
                    || matches!(delimiter, b'\t' | b' ') =>
            {
                declared = Some(*delimiter);
            }
            _ => break,
        }
        start += line.len();
    }
    (start, declared)
}

/// Whether the `text` after a `#` makes a spreadsheet's error, such as `#N/A` or `#DIV/0!`.
fn is_error_name(text: &[u8]) -> bool {
    let first = text.split(|byte| DELIMITERS.contains(byte)).next();
    match first.unwrap_or_default() {
        b"N/A" => true,
        [name @ .., b'!' | b'?'] => {
            name.len() > 2
                && name
                    .iter()
                    .all(|byte| matches!(byte, b'A'..=b'Z' | b'/' | b'0'))
        }
        _ => false,
    }
}

/// Whether the `text` after a `#` is an id and then an item, or a mark for a missing item.
fn is_row(text: &[u8], recogniser: &Recogniser) -> bool {
    let cells = text.split(|byte| DELIMITERS.contains(byte));
    let cells = cells.take(limits::COLUMNS).map(String::from_utf8_lossy);
    let cells: Vec<String> = cells.map(String::from).collect();
    let [id, next, ..] = &cells[..] else {
        return false;
    };
    let rest = &cells[1..];
    let is_prose = id.split_whitespace().count() > 2 && next.starts_with(' ');
    let is_numbered = id.trim().parse::<u64>().is_ok();
    let (vocabulary, is_garbled) = (recogniser.vocabulary, recogniser.is_garbled);
    let lacks_item = |cell: &String| (vocabulary.is_withheld)(cell) || is_garbled(cell.trim());
    !is_prose
        && ((recogniser.weigh)(rest) > 0
            || rest.iter().any(lacks_item)
            || is_numbered && rest.iter().any(|cell| (vocabulary.is_blank)(cell)))
}

/// Classifies the lines of `text`, which is all that stands above the header or the first row. Lines
/// before the offset `comments_end` are comments.
pub fn passed_lines(text: &[u8], comments_end: usize, dialect: Dialect) -> Vec<Passed> {
    let mut offset = 0;
    let lines = text.split_inclusive(|&byte| byte == dialect.line_end);
    let classify = |(line, number): (&[u8], u64)| {
        offset += line.len();
        let is_padding = |&byte: &u8| byte.is_ascii_whitespace() || byte == dialect.delimiter;
        let kind = if line.iter().all(is_padding) {
            PassedKind::Blank
        } else if offset <= comments_end || line.starts_with(b"#") {
            PassedKind::Comment
        } else {
            PassedKind::Title
        };
        Passed::new(number, kind, line)
    };
    lines
        .zip(1..)
        .map(classify)
        .take(Passed::MOST_KEPT)
        .collect()
}
