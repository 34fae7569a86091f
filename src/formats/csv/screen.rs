//! Tells rows from other records: blank ones, a repeated header as `cat` leaves it, and rows that
//! stray quotes have joined into one.

use super::Dialect;
use crate::formats::encoding::{BOM, whole_characters};
use crate::table::{FIRST_SEPARATOR, Recogniser, Role, Sample};

const OTHER_HEADER: &str = "this is a header with other columns than the first, or in another \
    order; cut the file here, and score the parts one by one";

#[derive(Clone)]
pub struct Screen {
    /// The [`letters`] of the header's names; empty if a row could be mistaken for the header.
    names: Vec<String>,
    sorted_names: Vec<String>,
    /// A filter on a record's first two bytes, which finds blanks, quotes, a BOM and the header's
    /// first name. The first byte picks an entry, and the low five bits of the second pick a bit.
    /// Those five bits are the same in both cases of a letter.
    starts: [u32; 256],
    weigh: fn(&[String]) -> usize,
    knows_name: fn(&str) -> bool,
    is_withheld: fn(&str) -> bool,
}

impl Default for Screen {
    fn default() -> Self {
        let is_filled = |byte: u8| (b'!'..FIRST_SEPARATOR).contains(&byte) && byte != b'"';
        Self {
            names: Vec::new(),
            sorted_names: Vec::new(),
            starts: std::array::from_fn(|at| if is_filled(at as u8) { 0 } else { u32::MAX }),
            weigh: |_| 0,
            knows_name: |_| false,
            is_withheld: |_| false,
        }
    }
}

impl Screen {
    pub(super) fn new(header: &[String], recogniser: &Recogniser) -> Self {
        let names = header.iter().map(|name| bare(name.as_bytes()));
        let first = names.clone().find(|name| !name.is_empty()).unwrap_or(BOM);
        let mut starts = Self::default().starts;
        for name in [&first.to_lowercase(), &first.to_uppercase(), BOM] {
            let (first, second) = (usize::from(name.as_bytes()[0]), name.as_bytes().get(1));
            // A space or a separator follows a lone letter.
            let ends = (FIRST_SEPARATOR..=u8::MAX).chain(*b" \t");
            let ends = ends.fold(0, |bits, end| bits | bit(end));
            starts[first] |= second.map_or(ends, |&second| bit(second));
        }
        let names: Vec<String> = names.map(|name| letters(name).collect()).collect();
        let mut sorted_names = names.clone();
        sorted_names.sort();
        Self {
            names,
            sorted_names,
            starts,
            weigh: recogniser.weigh,
            knows_name: recogniser.knows_name,
            is_withheld: recogniser.vocabulary.is_withheld,
        }
    }

    /// Whether text that starts with these bytes is neither blank, a BOM nor the header.
    #[inline(always)]
    pub(super) fn is_plainly_data(&self, [first, second]: [u8; 2]) -> bool {
        self.starts[usize::from(first)] & bit(second) == 0
    }

    /// Whether a record is a row: neither blank nor the header.
    #[inline(always)]
    pub fn is_row<'a>(&self, cells: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
        let mut trimmed = cells.clone().map(<[u8]>::trim_ascii_start);
        trimmed.find(|cell| !cell.is_empty()).is_some_and(|first| {
            let start = [first[0], *first.get(1).unwrap_or(&b' ')];
            self.is_plainly_data(start) || !self.is_header(cells)
        })
    }

    fn is_header<'a>(&self, cells: impl Iterator<Item = &'a [u8]>) -> bool {
        let (mut cells, mut names) = (cells.map(bare).fuse(), self.names.iter());
        !self.names.is_empty()
            && names.all(|name| letters(cells.next().unwrap_or_default()).eq(name.chars()))
            && cells.all(str::is_empty)
    }

    fn is_name(&self, cell: &str) -> bool {
        let compare = |name: &String| name.chars().cmp(letters(cell));
        is_word(cell) && self.sorted_names.binary_search_by(compare).is_ok()
    }

    /// Refuses a row that is a header of other columns, since the rows below it would be misread.
    /// Such a row has no item; and either most of its cells are names, or all are words and one is
    /// a name.
    pub fn check_row<'a>(
        &self,
        cells: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Result<(), &'static str> {
        let cells = cells.map(bare);
        // An id or an amount under a name shows that this is no header, which settles most rows.
        let mut named = cells.clone().zip(&self.names);
        if named.any(|(cell, name)| is_word(name) && !cell.is_empty() && !is_word(cell)) {
            return Ok(());
        }
        let names = cells.clone().filter(|cell| self.is_name(cell)).count();
        let is_known = |cell: &str| (self.knows_name)(&Sample::plain(cell));
        let has_name = || names > 0 || self.names.len() > 1 && cells.clone().any(is_known);
        let could_name = |(cell, name): (&str, &String)| {
            name.is_empty() || is_word(cell) && !(self.is_withheld)(cell)
        };
        let is_header = names > 1 && 2 * names > cells.clone().count()
            || cells.clone().zip(&self.names).all(could_name) && has_name();
        if is_header && (self.weigh)(&Vec::from_iter(cells.map(String::from))) == 0 {
            return Err(OTHER_HEADER);
        }
        Ok(())
    }

    /// Refuses a cell that holds whole rows, as two stray quotes or ditto marks make one.
    pub fn check_cell(
        &self,
        cell: &[u8],
        column: usize,
        sample: &Sample,
        dialect: Dialect,
    ) -> Result<(), String> {
        let (line_ends, gaps) = (dialect.count_lines(cell) as usize, sample.own_width() - 1);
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

/// A cell without the spaces, BOM and quotes around it. Parsing leaves the quotes on a cell that
/// starts with a BOM or a space.
fn bare(cell: &[u8]) -> &str {
    whole_characters(cell)
        .trim_matches(|sign: char| sign.is_whitespace() || BOM.contains(sign) || sign == '"')
}

/// Whether a cell has a letter. A number may name a column too, but is no sign of a header.
fn is_word(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}

/// A name in lower case, without spaces and underscores.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let signs = name.chars().filter(|sign| !matches!(sign, ' ' | '_'));
    signs.flat_map(char::to_lowercase)
}
