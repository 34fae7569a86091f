//! What the engine asks of an output format.

use std::collections::HashSet;

use anyhow::Result;

use super::csv::Style;
use super::{Buffer, Document, OutputFormat};
use crate::files::Sink;
use crate::table::{Column, Results, Rows};

/// Where a writer finds the columns that it copies.
#[derive(Clone)]
pub enum Copied {
    /// In the rows' cells, as text.
    Cells,
    /// In the rows' originals, as the members of a JSON object.
    Members,
    /// In the rows' originals, as records of this file's values.
    #[cfg(feature = "parquet")]
    Records(std::sync::Arc<super::parquet::ParquetFile>),
    /// In this file, whose column chunks are taken over as they are.
    #[cfg(feature = "parquet")]
    Chunks(std::sync::Arc<super::parquet::ParquetFile>),
}

/// How the rows of one input are written.
pub struct Layout {
    pub format: OutputFormat,
    pub style: Style,
    pub copied: Copied,
    pub copied_names: Vec<String>,
    /// The result columns, under the names that they have in the output.
    pub results: Vec<Column>,
}

impl Layout {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let results = self.results.iter().map(|column| &column.name);
        self.copied_names.iter().chain(results)
    }

    /// The copied columns' names, made unique and non-empty as JSON and Parquet need them.
    pub(super) fn distinct_copied_names(&self) -> Vec<String> {
        let mut taken: HashSet<String> = self.names().cloned().collect();
        let mut seen = HashSet::new();
        let distinct = |(number, name): (usize, &String)| {
            if !name.is_empty() && seen.insert(name.clone()) {
                return name.clone();
            }
            let mut name = match &**name {
                "" => format!("c{number}"),
                name => format!("{name}_{number}"),
            };
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            name
        };
        (1..).zip(&self.copied_names).map(distinct).collect()
    }
}

/// Turns one worker's results into bytes for an [`Output`] of the same format.
pub trait Encoder {
    /// Looks over a block, before any of its rows are written.
    fn prepare(&mut self, _rows: &Rows) {}

    /// Appends each result row after the copied columns of its input row. With `lengths`, every row
    /// is encoded by itself and its length in bytes is pushed, so that the rows can be sorted.
    fn write(
        &mut self,
        rows: &Rows,
        results: &Results,
        out: &mut Buffer,
        lengths: Option<&mut Vec<u32>>,
    );

    /// Ends a block, and appends any rows that were buffered.
    fn flush(&mut self, _out: &mut Buffer) {}
}

/// Makes one file of what the encoders wrote.
pub trait Output: Send {
    /// Looks at an input before any rows are written. Gives `true` to be shown the next input too.
    fn preview(&mut self, _input: &Document) -> bool {
        false
    }

    /// Refuses an input whose rows cannot join the rows of earlier inputs.
    fn check(&self, _layout: &Layout) -> Result<()> {
        Ok(())
    }

    /// Is called before the rows of each input. Every layout has the first input's column names.
    fn begin(&mut self, _layout: &Layout, _sink: &mut Sink) -> Result<()> {
        Ok(())
    }

    /// Takes the next bytes, which may end within a row.
    fn write(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<()> {
        sink.write(bytes)
    }

    fn finish(&mut self, _sink: &mut Sink) -> Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_and_repeated_names_get_their_columns_number() {
        let layout = Layout {
            format: OutputFormat::Json,
            style: Style::default(),
            copied: Copied::Cells,
            copied_names: ["", "a", "a", "a_3"].map(String::from).into(),
            results: Vec::new(),
        };
        assert_eq!(layout.distinct_copied_names(), ["c1", "a", "a_3_", "a_3"]);
    }
}
