//! Tables that are drawn with bars and rules: Markdown's, and those that database shells print.

use crate::formats::encoding::{BOM, whole_characters};

const BARS: [char; 2] = ['|', '│'];
/// How far down a ruled table may start.
const LINES_TRIED: usize = 100;

/// How the lines of a ruled table hold their cells. Quotes mean nothing in them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruling {
    /// Whether lines start with a bar. If not, spaces before a bar are an empty cell.
    has_edges: bool,
    /// The longest run of dashes in the table's rule, up to 3. A line with only shorter runs, such as
    /// `| - | - |`, is a row and no rule.
    dashes: usize,
}

/// The first line of cells in a ruled table.
#[derive(Clone, Copy)]
pub struct RuledTop {
    pub ruling: Ruling,
    pub start: usize,
    pub is_underlined: bool,
}

impl RuledTop {
    pub fn find(head: &str, line_end: u8) -> Option<Self> {
        let lines = head.split_inclusive(char::from(line_end));
        let mut lines = lines.take(LINES_TRIED).peekable();
        let (mut start, mut above) = (0, "");
        let has_cells = |line: &str| line.contains(BARS) && !is_rule(line);
        while let Some(line) = lines.next() {
            let is_underlined = lines.peek().is_some_and(|below| is_rule(below));
            // A quoted cell of CSV may hold a drawing.
            let is_quoted = || {
                [&head[..start], line]
                    .iter()
                    .any(|text| text.matches('"').count() % 2 == 1)
            };
            if (is_underlined || is_rule(above))
                && has_cells(line)
                && !has_cells(above)
                && !is_quoted()
            {
                let has_edges = line.trim_start().starts_with(BARS);
                let rule = lines.peek().filter(|_| is_underlined).unwrap_or(&above);
                let dashes = longest_dash(rule).min(3);
                return Some(Self {
                    ruling: Ruling { has_edges, dashes },
                    start,
                    is_underlined,
                });
            }
            (start, above) = (start + line.len(), line);
        }
        None
    }
}

impl Ruling {
    /// Adds a line's cells, without their padding. A rule, a border or a count of rows has no cells.
    pub fn split(self, line: &[u8], cells: &mut csv::ByteRecord) {
        let line = whole_characters(line).trim_start_matches(BOM);
        let is_blanks = || (1..self.dashes).contains(&longest_dash(line));
        if line.chars().all(is_drawn) && !is_blanks() || is_row_count(line) {
            return;
        }
        let line = if self.has_edges { line.trim() } else { line };
        let line = line.strip_prefix(BARS).unwrap_or(line);
        let mut cell = String::new();
        for piece in line.split_inclusive(BARS) {
            if let Some(text) = piece.strip_suffix("\\|") {
                cell.extend([text, "|"]);
            } else {
                cell.push_str(piece.trim_end_matches(BARS));
                cells.push_field(unstyled(&cell));
                cell.clear();
            }
        }
        if !cell.is_empty() {
            cells.push_field(unstyled(&cell));
        }
    }
}

/// A cell without its padding, and without the marks that make all of it bold or code.
fn unstyled(cell: &str) -> &[u8] {
    let cell = cell.trim();
    let inside = |mark| {
        cell.strip_prefix(mark)?
            .strip_suffix(mark)
            .filter(|text| !text.is_empty() && !text.contains(['*', '`']))
    };
    inside("**").or(inside("`")).unwrap_or(cell).as_bytes()
}

fn longest_dash(line: &str) -> usize {
    line.split(|sign| sign != '-')
        .map(str::len)
        .max()
        .unwrap_or(0)
}

/// Whether a character may be part of a rule or a border. Backticks fence a table in Markdown.
fn is_drawn(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, '-' | '=' | ':' | '+' | '|' | '`' | '─'..='╿')
}

/// `|:--|--:|` or `---+---`, but not the `-|-` of a row that has nothing.
fn is_rule(line: &str) -> bool {
    let line = line.trim_start();
    let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    line.chars().all(is_drawn)
        && has(&["|", "+", "┬", "┼"])
        && (has(&["--", "==", ":-", "-:", "─"])
            || line.starts_with("|-")
            || line.starts_with("| -"))
}

/// psql's `(3 rows)` and MySQL's `3 rows in set (0.01 sec)`.
fn is_row_count(line: &str) -> bool {
    let mut words = line.trim_start_matches('(').split([' ', ')']);
    words
        .next()
        .is_some_and(|count| count.parse::<u64>().is_ok())
        && matches!(words.next(), Some("row" | "rows"))
        && !line.contains(BARS)
}
