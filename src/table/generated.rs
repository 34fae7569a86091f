//! A table that copies nothing from an input.

use super::{Cells, Column};

pub struct GeneratedTable {
    pub columns: Vec<Column>,
    pub rows: usize,
    pub fill: Box<FillRow>,
}

/// Fills the row with this number, from 0.
type FillRow = dyn Fn(u64, &mut Cells);
