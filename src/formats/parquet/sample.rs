//! The columns and first rows of a Parquet file.

use anyhow::Result;

use super::Input;
use super::cursor::Cursor;
use super::input::checked;
use crate::formats::csv::{SAMPLED_CELLS, SAMPLED_RECORDS};
use crate::formats::limits::RECORD_BYTES;
use crate::formats::{Container, Structure};

/// The sample is read in such steps until it has its rows, or this much text.
const STEP: u64 = 50;
const SAMPLED_BYTES: usize = 2 * RECORD_BYTES;

impl Input {
    pub fn structure(&self) -> Result<Structure> {
        let names: Vec<String> = self.names().map(String::from).collect();
        let wanted = SAMPLED_RECORDS.min(SAMPLED_CELLS / names.len().max(1) + 1);
        let rows = checked(|| self.sample(self.rows().min(wanted as u64)))?;
        Ok(Structure {
            is_empty: names.is_empty(),
            ..Structure::of_columns(Container::Parquet, names, rows)
        })
    }

    fn sample(&self, wanted: u64) -> Result<Vec<Vec<String>>> {
        let mut cursor = Cursor::new(self, (0..self.schema().num_columns()).collect());
        let (mut rows, mut bytes) = (Vec::new(), 0);
        while let next = rows.len() as u64
            && next < wanted
            && bytes < SAMPLED_BYTES
        {
            let count = cursor.read(&mut (next..wanted.min(next + STEP)))?;
            let mut leaves = cursor.entries();
            for _ in 0..count {
                let cells = self.columns.iter().map(|column| {
                    let mut cell = Vec::new();
                    column.append_cell(&mut leaves, &mut cell);
                    bytes += cell.len();
                    String::from_utf8_lossy(&cell).trim().to_owned()
                });
                rows.push(cells.collect());
            }
        }
        Ok(rows)
    }
}
