//! One worker's writer of rows. It fills the columns, and emits them as parcels: encoded pages, or
//! records that the output gathers into pages.

use std::ops::Range;

use super::leaf::Leaf;
use super::pages::{ColumnBuffers, columns_of_cells, parquet_input};
use crate::formats::{Buffer, Encoder, Layout};
use crate::table::{CellValue, Kind, Results, Rows};

pub struct ParquetEncoder {
    columns: ColumnBuffers,
    /// The copied columns that are written from the rows' cells.
    of_cells: Range<usize>,
    /// Whether the columns `of_cells` all come from the path, and so have one value each.
    are_constant: bool,
    kinds: Vec<Kind>,
    parcels: Vec<u8>,
}

impl ParquetEncoder {
    pub fn new(layout: &Layout) -> Self {
        Self {
            columns: ColumnBuffers::new(layout),
            of_cells: columns_of_cells(layout),
            are_constant: parquet_input(layout).is_some(),
            kinds: layout.results.iter().map(|column| column.kind).collect(),
            parcels: Vec::new(),
        }
    }

    fn emit(&mut self, out: &mut Buffer) {
        out.extend(&self.parcels);
        self.parcels.clear();
    }
}

impl Encoder for ParquetEncoder {
    fn write(
        &mut self,
        rows: &Rows,
        results: &Results,
        out: &mut Buffer,
        lengths: Option<&mut Vec<u32>>,
    ) {
        let first_result = self.columns.leaves.len() - self.kinds.len();
        let (copied, added) = self.columns.leaves.split_at_mut(first_result);
        let (typed, texts) = copied.split_at_mut(first_result - self.of_cells.len());
        let origins = || results.rows_from(0).map(|(origin, _)| origin);
        if !typed.is_empty() {
            for mut record in origins().map(|origin| rows.originals.get(origin)) {
                typed.iter_mut().for_each(|leaf| leaf.take_row(&mut record));
            }
        }
        for (column, leaf) in self.of_cells.clone().zip(texts) {
            let mut cells = origins().map(|origin| rows.row(origin).padded(column));
            if !self.are_constant {
                cells.for_each(|cell| leaf.push_text(cell));
            } else if let Some(cell) = cells.next() {
                leaf.push_repeated(cell, results.len());
            }
        }
        for (column, (leaf, &kind)) in added.iter_mut().zip(&self.kinds).enumerate() {
            add_results(results, column, kind, leaf);
        }
        let (columns, parcels) = (&mut self.columns, &mut self.parcels);
        columns.rows += results.len();
        match lengths {
            Some(lengths) => columns.take_records(parcels, |len| lengths.push(len as u32)),
            None if columns.are_full() => columns.take_pages(parcels),
            None => {}
        }
        self.emit(out);
    }

    fn flush(&mut self, out: &mut Buffer) {
        if self.columns.are_worth_pages() {
            self.columns.take_pages(&mut self.parcels);
        } else {
            self.columns.take_records(&mut self.parcels, |_| {});
        }
        self.emit(out);
    }
}

fn add_results(results: &Results, column: usize, kind: Kind, leaf: &mut Leaf) {
    let (values, count) = (results.column(column), results.len());
    match kind {
        Kind::Text if !results.has_text() => leaf.defs.resize(leaf.defs.len() + count, 0),
        Kind::Text => values.for_each(|value| leaf.push_text(results.text(value))),
        Kind::Word(words) if leaf.width.is_none() => values.for_each(|value| match value {
            CellValue::EMPTY => leaf.defs.push(0),
            _ => leaf.push_text(words.get(value.number() as usize)),
        }),
        Kind::Word(_) | Kind::Boolean => add_fixed(values, count, leaf, |number| [number as u8]),
        Kind::Integer | Kind::Amount => add_fixed(values, count, leaf, i64::to_le_bytes),
        Kind::Decimal { places } => {
            // The nearest double, which is also what any reader makes of the decimal as text.
            let one = 10u64.pow(places) as f64;
            let double = |units| (units as f64 / one).to_le_bytes();
            add_fixed(values, count, leaf, double)
        }
    }
}

/// Adds values of `N` bytes. To spare a branch, an empty value is written too, and then
/// overwritten.
#[inline(always)]
fn add_fixed<const N: usize>(
    values: impl Iterator<Item = CellValue>,
    count: usize,
    leaf: &mut Leaf,
    plain: impl Fn(i64) -> [u8; N],
) {
    let (first, start, mut filled) = (leaf.defs.len(), leaf.values.len(), 0);
    leaf.defs.resize(first + count, 0);
    leaf.values.resize(start + N * count, 0);
    let (slots, _) = leaf.values[start..].as_chunks_mut();
    for (def, value) in leaf.defs[first..].iter_mut().zip(values) {
        (*def, slots[filled]) = ((value != CellValue::EMPTY).into(), plain(value.number()));
        filled += usize::from(*def);
    }
    leaf.values.truncate(start + N * filled);
}
