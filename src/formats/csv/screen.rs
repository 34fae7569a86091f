//! Tells rows from what else may lie among them: the header again, as `cat` leaves it, and rows that
//! stray quotes have joined into one.

use super::Dialect;
use crate::formats::encoding::whole_characters;
use crate::table::{FIRST_SEPARATOR, Role, Sample, are_blank};

const BOM: char = '\u{feff}';
const OTHER_HEADER: &str = "this is a header with other columns than the first, or in another \
    order; cut the file here, and score the parts one by one";

#[derive(Clone)]
pub struct Screen {
    /// The header's names in lower case; none if a row could be taken for it.
    names: Vec<String>,
    weigh: fn(&[String]) -> usize,
    /// For each first byte of a name, a quote or a blank, a bit for the low five bits of the next. Those
    /// are the same in either case of a letter.
    starts: [u32; 256],
}

impl Default for Screen {
    fn default() -> Self {
        Self::new(&[], |_| 0)
    }
}

impl Screen {
    pub(super) fn new(header: &[String], weigh: fn(&[String]) -> usize) -> Self {
        let is_filled = |byte: u8| (b'!'..FIRST_SEPARATOR).contains(&byte) && byte != b'"';
        let mut starts = std::array::from_fn(|at| if is_filled(at as u8) { 0 } else { u32::MAX });
        let lowered = |name: &String| bare(name.as_bytes()).to_lowercase();
        let names = Vec::from_iter(header.iter().map(lowered));
        // Numbers name columns too, but rows are full of them, so only the first is looked for.
        let first = names.iter().find(|name| !name.is_empty());
        let sought = names.iter().filter(|name| is_word(name)).chain(first);
        let spellings = sought.flat_map(|name| [name.clone(), name.to_uppercase()]);
        for name in spellings.chain([BOM.into()]) {
            match *name.as_bytes() {
                [] => {}
                [first, second, ..] => starts[usize::from(first)] |= bit(second),
                // A space or a separator follows.
                [only] => {
                    let nexts = (FIRST_SEPARATOR..=u8::MAX).chain(*b" \t");
                    nexts.for_each(|next| starts[usize::from(only)] |= bit(next));
                }
            }
        }
        Self {
            names,
            weigh,
            starts,
        }
    }

    /// Whether text that starts with these bytes is neither blank nor the start of a header.
    #[inline(always)]
    pub(super) fn is_plainly_data(&self, [first, second]: [u8; 2]) -> bool {
        self.starts[usize::from(first)] & bit(second) == 0
    }

    /// Says whether a record is a row, as neither a blank one nor the header is. A header of other
    /// columns is an error, since the rows below it would be misread.
    #[inline(always)]
    pub fn is_row<'a>(
        &self,
        cells: impl ExactSizeIterator<Item = &'a [u8]> + Clone,
    ) -> Result<bool, &'static str> {
        let mut trimmed = cells.clone().map(<[u8]>::trim_ascii_start);
        let Some(first) = trimmed.find(|cell| !cell.is_empty()) else {
            return Ok(false);
        };
        let is_data = first
            .first_chunk()
            .is_some_and(|&start| self.is_plainly_data(start));
        let width = self.names.len();
        let is_wider = || cells.len() > width && !are_blank(cells.clone().skip(width));
        if width == 0 || is_data && !is_wider() {
            return Ok(true);
        }
        if self.is_header(cells.clone()) {
            return Ok(false);
        }
        let may_be_header = is_wider() || self.is_name(bare(first));
        if may_be_header && self.is_other_header(&Vec::from_iter(cells.map(bare))) {
            return Err(OTHER_HEADER);
        }
        Ok(true)
    }

    fn is_header<'a>(&self, cells: impl Iterator<Item = &'a [u8]>) -> bool {
        let mut cells = cells.map(bare).fuse();
        let mut names = self.names.iter();
        names.all(|name| is_spelling_of(cells.next().unwrap_or_default(), name))
            && cells.all(str::is_empty)
    }

    /// An empty cell is what a BOM leaves of a nameless column.
    fn is_name(&self, cell: &str) -> bool {
        (cell.is_empty() || is_word(cell))
            && self.names.iter().any(|name| is_spelling_of(cell, name))
    }

    /// Whether most of the cells are the header's names, and none is an item.
    #[cold]
    fn is_other_header(&self, cells: &[&str]) -> bool {
        let names = cells
            .iter()
            .filter(|cell| !cell.is_empty() && self.is_name(cell))
            .count();
        let used = cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1);
        let width = used.max(cells.len().min(self.names.len()));
        let owned = || Vec::from_iter(cells.iter().map(|&cell| cell.to_owned()));
        names > 1 && 2 * names > width && (self.weigh)(&owned()) == 0
    }

    /// Refuses a cell that holds whole rows, as two stray quotes or ditto marks make one.
    pub fn check_cell(
        &self,
        cell: &[u8],
        column: usize,
        sample: &Sample,
        dialect: Dialect,
    ) -> Result<(), String> {
        let (line_ends, gaps) = (dialect.count_lines(cell) as usize, sample.width() - 1);
        let delimiters = || memchr::memchr_iter(dialect.delimiter, cell).count();
        let is_item = |piece: &str| piece.len() > 3 && (self.weigh)(&[piece.into()]) > 0;
        let ends = [dialect.delimiter, dialect.line_end].map(char::from);
        let holds_rows = line_ends * gaps > 0
            && delimiters() == line_ends * gaps
            && !matches!(
                sample.roles.get(&column),
                Some(Role::Item(_) | Role::Ignored)
            )
            && whole_characters(cell).split(ends).any(is_item);
        if !holds_rows {
            return Ok(());
        }
        Err(format!(
            "a quoted cell in {} holds lines that look like rows; if they are, remove the quotes \
             around them, or else add --ignore-column {}",
            sample.describe(&[column]),
            sample.flag_value(&[column])
        ))
    }
}

#[inline(always)]
fn bit(byte: u8) -> u32 {
    1 << (byte % 32)
}

/// A cell without what may stand around a name. Quotes are left on one that follows a BOM or a space.
fn bare(cell: &[u8]) -> &str {
    whole_characters(cell)
        .trim_matches(|sign: char| sign.is_whitespace() || sign == BOM || sign == '"')
}

fn is_word(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}

fn is_spelling_of(cell: &str, name: &str) -> bool {
    cell.eq_ignore_ascii_case(name) || !name.is_ascii() && cell.to_lowercase() == name
}
