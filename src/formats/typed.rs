//! The rules that Parquet and frames share: how their first rows become a sample, and which of
//! their values become cells. They make a frame read exactly as its Parquet file does.

use std::fmt::Display;

use super::limits::{self, RECORD_BYTES, SAMPLED_RECORDS};
use crate::table::{Note, Rows, Sample, trim_unless_grid};

/// The sample ends at this much text, once it has `LEAST_ROWS`.
const SAMPLED_BYTES: usize = 2 * RECORD_BYTES;
const LEAST_ROWS: usize = 50;
/// A column is left out of the rest of the sample after this many bytes of opaque cells.
const SAMPLED_OPAQUE_BYTES: usize = 64 << 10;
/// A longer cell is an item only in a column that the job has chosen to read.
pub const LONG_CELL_BYTES: usize = 2 << 10;

/// What a column's type says about its cells.
#[derive(Clone, Copy)]
pub struct ColumnTraits {
    pub is_nested: bool,
    pub has_text: bool,
    /// Whether all its values are dates or times.
    pub is_temporal: bool,
}

impl ColumnTraits {
    /// Whether a cell is opaque, so that no job could read it as an item: bytes that are no text, a
    /// fraction, or a long list.
    fn is_opaque(self, cell: &str) -> bool {
        let longest = if self.is_nested {
            LONG_CELL_BYTES
        } else {
            RECORD_BYTES
        };
        let is_fraction =
            |digits: &str| digits.trim_start_matches('0').starts_with(char::is_numeric);
        if cell.len() > longest {
            true
        } else if self.has_text {
            cell.contains("\\x")
        } else {
            cell.split('.').skip(1).any(is_fraction)
        }
    }

    /// Whether a column holds dates or times, or most of its sampled cells are opaque or long.
    fn holds_no_item<'a>(self, cells: impl Iterator<Item = &'a str>) -> bool {
        let vote = |cell: &str| {
            let is_no_item = cell.len() > LONG_CELL_BYTES || self.is_opaque(cell);
            if is_no_item { 1 } else { -1 }
        };
        self.is_temporal || cells.map(vote).sum::<isize>() > 0
    }

    /// What becomes of the values of the column `at`, unless the output needs them as text.
    pub fn cell_use(self, sample: &Sample, at: usize) -> CellUse {
        if !sample.is_looked_at(at) {
            CellUse::Empty
        } else if sample.roles.contains_key(&at) {
            CellUse::Formatted
        } else if self.holds_no_item(sample.cells(at)) {
            CellUse::Empty
        } else {
            CellUse::FormattedIfShort
        }
    }

    /// About how long a cell of the column `at` is, with its separator.
    pub fn cell_bytes(self, sample: &Sample, at: usize) -> usize {
        // The sample has only the first cells of a column without items.
        let is_cut = self.holds_no_item(sample.cells(at));
        let sampled = is_cut.then(|| sample.cells(at).count());
        let sampled = sampled.unwrap_or(sample.rows.len()).max(1);
        1 + sample.cells(at).map(str::len).sum::<usize>() / sampled
    }
}

/// What becomes of a column's values in the rows that the job sees.
#[derive(Clone, Copy, PartialEq)]
pub enum CellUse {
    Empty,
    Formatted,
    /// The job only watches for items that turn up late, so a long cell is left empty.
    FormattedIfShort,
}

/// The result of a reader's `split`, after a `read` of `rows` that are numbered from `first_row`.
/// No lines are counted. A fault is placed after the last row that was read, and the rows are
/// dropped.
pub fn split_result(
    read: Result<(), impl Display>,
    rows: &mut Rows,
    first_row: u64,
) -> Result<u64, Note> {
    let Err(fault) = read else {
        return Ok(0);
    };
    let line = first_row + rows.len as u64;
    rows.reset(rows.width);
    Err(Note::new(line, fault))
}

/// Gathers a table's first rows as text.
pub struct TypedSampler {
    pub rows: Vec<Vec<String>>,
    /// Each column, and how many bytes of opaque cells it has had.
    columns: Vec<(ColumnTraits, usize)>,
    text_bytes: usize,
}

impl TypedSampler {
    pub fn new(columns: impl Iterator<Item = ColumnTraits>) -> Self {
        Self {
            rows: Vec::new(),
            columns: columns.map(|traits| (traits, 0)).collect(),
            text_bytes: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        let most = SAMPLED_RECORDS.min(limits::sampled_rows(self.columns.len()));
        self.rows.len() >= most || self.text_bytes >= SAMPLED_BYTES && self.rows.len() >= LEAST_ROWS
    }

    /// Whether the rest of the sample leaves a column empty.
    pub fn has_given_up(&self, column: usize) -> bool {
        self.columns[column].1 >= SAMPLED_OPAQUE_BYTES
    }

    /// Adds a row of the values that `append` formats.
    pub fn push(&mut self, mut append: impl FnMut(usize, &mut Vec<u8>)) {
        let mut row = Vec::new();
        for at in 0..self.columns.len() {
            let mut cell = Vec::new();
            if !self.has_given_up(at) {
                append(at, &mut cell);
            }
            let cell = trim_unless_grid(&String::from_utf8_lossy(&cell)).to_owned();
            let (traits, opaque_bytes) = &mut self.columns[at];
            if traits.is_opaque(&cell) {
                *opaque_bytes += cell.len();
            } else {
                self.text_bytes += cell.len();
            }
            row.push(cell);
        }
        self.rows.push(row);
    }
}
