//! The first rows of a Parquet file as text.

use anyhow::Result;

use super::cursor::RowCursor;
use super::input::{ParquetFile, checked};
use super::tree::ColumnNode;
use crate::formats::typed::TypedSampler;
use crate::formats::{Container, Structure};

impl ParquetFile {
    /// The file's columns and first rows.
    pub fn structure(&self) -> Result<Structure> {
        let fields = self.schema.fields().iter();
        let names = Vec::from_iter(fields.map(|field| field.name().to_owned()));
        let rows = checked(|| self.sample())?;
        Ok(Structure {
            is_empty: names.is_empty(),
            ..Structure::of_columns(Container::Parquet, names, rows)
        })
    }

    fn sample(&self) -> Result<Vec<Vec<String>>> {
        let columns = &self.schema.columns;
        let mut cursor = RowCursor::new(self, 0..self.schema.parquet.num_columns());
        let mut sampler = TypedSampler::new(columns.iter().map(ColumnNode::traits));
        for number in 0..self.rows() {
            if sampler.is_full() {
                break;
            }
            cursor.read(&mut (number..number + 1))?;
            let mut leaves = cursor.entries();
            sampler.push(|at, cell| columns[at].append_cell(&mut leaves, cell));
            for at in (0..columns.len()).filter(|&at| sampler.has_given_up(at)) {
                cursor.abandon(columns[at].leaves.clone());
            }
        }
        Ok(sampler.rows)
    }
}
