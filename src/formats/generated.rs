//! Writes tables that copy nothing from an input.

use anyhow::Result;

use super::csv::Style;
use super::{Buffer, Copied, Layout, OutputFormat};
use crate::files::Sink;
use crate::table::{Cells, Column, GeneratedTable, Results, Rows};

/// The rows that are encoded together. In Parquet they make one page.
pub const ROWS_PER_PIECE: usize = 1 << 12;
/// The rows that are passed to the encoder at once; more would not stay in the cache.
const ROWS_PER_BATCH: usize = 256;

impl Layout {
    pub fn generated(format: OutputFormat, keep_formulas: bool, columns: Vec<Column>) -> Self {
        let delimiter = format.delimiter();
        Self {
            format,
            style: Style {
                delimiter,
                keep_formulas,
            },
            copied: Copied::Cells,
            copied_names: Vec::new(),
            results: columns,
        }
    }

    /// The bytes of the rows with these numbers, for an output that has begun with this layout.
    pub fn encode_generated(&self, numbers: &[u64], fill: impl Fn(u64, &mut Cells)) -> Vec<u8> {
        let nothing = Rows::one_of_no_cells();
        let mut writer = self.encoder();
        writer.prepare(&nothing);
        let (mut results, mut bytes) = (Results::new(&self.results), Buffer::default());
        for batch in numbers.chunks(ROWS_PER_BATCH) {
            results.clear();
            for &number in batch {
                fill(number, &mut results.row(nothing.row(0)));
            }
            results.pad();
            writer.write(&nothing, &results, &mut bytes, None);
        }
        writer.flush(&mut bytes);
        bytes.to_vec()
    }
}

/// Writes the whole of a table, on this thread.
pub fn write_generated(
    table: GeneratedTable,
    format: OutputFormat,
    keep_formulas: bool,
    sink: &mut Sink,
) -> Result<()> {
    let layout = Layout::generated(format, keep_formulas, table.columns);
    let mut output = format.output(layout.style, true)?;
    output.begin(&layout, sink)?;
    for numbers in Vec::from_iter(0..table.rows as u64).chunks(ROWS_PER_PIECE) {
        output.write(&layout.encode_generated(numbers, &table.fill), sink)?;
    }
    output.finish(sink)
}
