//! Turns results into Arrow arrays of the types that they have in Parquet, a batch for each block.

use std::mem::take;
use std::sync::{Arc, Mutex};

use arrow_array::RecordBatch;
use arrow_schema::{DataType, Field, Schema, SchemaRef};

use super::builder::ColumnBuilder;
use crate::formats::parquet::AMOUNT_DIGITS;
use crate::formats::{Buffer, Encoder};
use crate::table::{Column, Kind, Results, Rows};

/// The schema of the result `columns`. Text is in views if `has_views`, as Polars holds it.
pub fn result_schema(columns: &[Column], has_views: bool) -> Schema {
    let data_type = |kind| match kind {
        Kind::Text | Kind::Word(_) if has_views => DataType::Utf8View,
        Kind::Text | Kind::Word(_) => DataType::Utf8,
        Kind::Integer => DataType::Int64,
        Kind::Decimal { .. } => DataType::Float64,
        Kind::Amount => DataType::Decimal128(AMOUNT_DIGITS as u8, Kind::AMOUNT_PLACES as i8),
        Kind::Boolean => DataType::Boolean,
    };
    let field = |column: &Column| Field::new(&column.name, data_type(column.kind), true);
    Schema::new(Vec::from_iter(columns.iter().map(field)))
}

/// The results of one block.
struct BlockResults {
    first_row: u64,
    batch: RecordBatch,
    /// For each result row, the index of its row in the frame; empty unless origins are kept.
    origins: Vec<u64>,
}

/// What all the encoders of a frame have made.
#[derive(Clone)]
pub struct FrameResults {
    pub schema: SchemaRef,
    kinds: Vec<Kind>,
    keeps_origins: bool,
    blocks: Arc<Mutex<Vec<BlockResults>>>,
}

impl FrameResults {
    pub fn new(columns: &[Column], has_views: bool, keeps_origins: bool) -> Self {
        Self {
            schema: result_schema(columns, has_views).into(),
            kinds: columns.iter().map(|column| column.kind).collect(),
            keeps_origins,
            blocks: Arc::default(),
        }
    }

    /// Makes an encoder for one worker.
    pub fn encoder(&self) -> Box<dyn Encoder> {
        let columns = self.kinds.iter().zip(self.schema.fields());
        let columns = columns.map(|(&kind, field)| ColumnBuilder::new(kind, field.data_type()));
        Box::new(FrameEncoder {
            columns: columns.collect(),
            first_row: None,
            origins: Vec::new(),
            results: self.clone(),
        })
    }

    /// The batches in order. If origins are kept, also the frame's row for each result row.
    pub fn finish(self) -> (Vec<RecordBatch>, Option<Vec<u64>>) {
        let mut blocks = take(&mut *self.blocks.lock().expect("no worker panics"));
        blocks.sort_unstable_by_key(|block| block.first_row);
        let origins = blocks.iter().flat_map(|block| &block.origins).copied();
        let origins = self.keeps_origins.then(|| origins.collect());
        let batches = blocks.into_iter().map(|block| block.batch);
        (batches.collect(), origins)
    }
}

struct FrameEncoder {
    columns: Vec<ColumnBuilder>,
    /// The first row of the current block; `None` until the block has results.
    first_row: Option<u64>,
    origins: Vec<u64>,
    results: FrameResults,
}

/// The results go to [`FrameResults`] as arrays, so the buffer of bytes stays empty.
impl Encoder for FrameEncoder {
    fn write(&mut self, rows: &Rows, results: &Results, _: &mut Buffer, _: Option<&mut Vec<u32>>) {
        self.first_row.get_or_insert(rows.first_number);
        for (at, column) in self.columns.iter_mut().enumerate() {
            column.extend(results, at);
        }
        if self.results.keeps_origins {
            let origins = results.rows_from(0).map(|(origin, _)| origin as u64);
            self.origins
                .extend(origins.map(|origin| rows.first_number + origin));
        }
    }

    fn flush(&mut self, _: &mut Buffer) {
        let Some(first_row) = self.first_row.take() else {
            return;
        };
        let arrays = self.columns.iter_mut().map(ColumnBuilder::finish).collect();
        let batch = RecordBatch::try_new(self.results.schema.clone(), arrays);
        let block = BlockResults {
            first_row,
            batch: batch.expect("each column has its type and all the rows"),
            origins: take(&mut self.origins),
        };
        self.results
            .blocks
            .lock()
            .expect("no worker panics")
            .push(block);
    }
}
