//! The first rows of a Parquet file as text, and which columns they show to hold no item.

use anyhow::Result;

use super::cursor::RowCursor;
use super::input::{ParquetFile, checked};
use super::scalar::ValueType;
use super::tree::{ColumnNode, Nesting};
use crate::formats::limits::{self, RECORD_BYTES, SAMPLED_RECORDS};
use crate::formats::{Container, Structure};

/// The sample ends at this much text, once it has `LEAST_ROWS`.
const SAMPLED_BYTES: usize = 2 * RECORD_BYTES;
const LEAST_ROWS: usize = 50;
/// A column is left out of the rest of the sample after this many bytes of opaque cells.
const SAMPLED_OPAQUE_BYTES: usize = 64 << 10;
/// A longer cell is an item only in a column that the job has chosen to read.
pub const LONG_CELL_BYTES: usize = 2 << 10;

impl ParquetFile {
    /// The file's columns and first rows.
    pub fn structure(&self) -> Result<Structure> {
        let fields = self.schema.fields().iter();
        let names = Vec::from_iter(fields.map(|field| field.name().to_owned()));
        let wanted = SAMPLED_RECORDS.min(limits::sampled_rows(names.len()));
        let rows = checked(|| self.sample(self.rows().min(wanted as u64)))?;
        Ok(Structure {
            is_empty: names.is_empty(),
            ..Structure::of_columns(Container::Parquet, names, rows)
        })
    }

    fn sample(&self, wanted: u64) -> Result<Vec<Vec<String>>> {
        let columns = &self.schema.columns;
        let mut cursor = RowCursor::new(self, 0..self.schema.parquet.num_columns());
        let (mut rows, mut text_bytes) = (Vec::new(), 0);
        let mut opaque_bytes = vec![0; columns.len()];
        for number in 0..wanted {
            if text_bytes >= SAMPLED_BYTES && rows.len() >= LEAST_ROWS {
                break;
            }
            cursor.read(&mut (number..number + 1))?;
            let (mut leaves, mut row) = (cursor.entries(), Vec::new());
            for (column, opaque_bytes) in columns.iter().zip(&mut opaque_bytes) {
                let mut cell = Vec::new();
                if *opaque_bytes < SAMPLED_OPAQUE_BYTES {
                    column.append_cell(&mut leaves, &mut cell);
                }
                let cell = String::from_utf8_lossy(&cell).trim().to_owned();
                if is_opaque(column, &cell) {
                    *opaque_bytes += cell.len();
                } else {
                    text_bytes += cell.len();
                }
                row.push(cell);
            }
            rows.push(row);
            for (column, &bytes) in columns.iter().zip(&opaque_bytes) {
                if bytes >= SAMPLED_OPAQUE_BYTES {
                    cursor.abandon(column.leaves.clone());
                }
            }
        }
        Ok(rows)
    }
}

/// Whether no job could read a cell as an item: bytes that are no text, a fraction, a long list.
fn is_opaque(column: &ColumnNode, cell: &str) -> bool {
    let longest = match column.nesting {
        Nesting::Leaf(_) => RECORD_BYTES,
        _ => LONG_CELL_BYTES,
    };
    let is_fraction = |digits: &str| digits.trim_start_matches('0').starts_with(char::is_numeric);
    if cell.len() > longest {
        true
    } else if column.has_leaf(|leaf| matches!(leaf, ValueType::Text)) {
        cell.contains("\\x")
    } else {
        cell.split('.').skip(1).any(is_fraction)
    }
}

/// Whether a column is of dates or times, or most of its sampled cells are opaque or long.
pub fn holds_no_item<'a>(column: &ColumnNode, cells: impl Iterator<Item = &'a str>) -> bool {
    let vote = |cell: &str| {
        let is_no_item = cell.len() > LONG_CELL_BYTES || is_opaque(column, cell);
        if is_no_item { 1 } else { -1 }
    };
    !column.has_leaf(|leaf| !leaf.is_temporal()) || cells.map(vote).sum::<isize>() > 0
}
