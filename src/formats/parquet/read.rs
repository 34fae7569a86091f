//! Reads a Parquet file as blocks of rows. A block is a row group, or a part of a large one, and
//! each worker decodes its own.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};

use super::cells::FormattedColumn;
use super::cursor::RowCursor;
use super::input::{ParquetFile, checked};
use super::transpose::push_columns;
use super::tree::ColumnNode;
use crate::formats::blocks::BlockSizing;
use crate::formats::json::member_prefixes;
use crate::formats::limits::{Exceeded, RECORD_BYTES};
use crate::formats::typed::{CellUse, split_result};
use crate::formats::unpack::Meter;
use crate::formats::{Copied, ReadRequest, Reader, Source};
use crate::table::{Note, Rows, Sample, Words, group_of};

/// Blocks are few and large, since a cut within a row group has some pages unpacked twice.
const BLOCKS: BlockSizing = BlockSizing {
    enough_blocks: 32,
    most_growth: 64,
};
/// A block is decoded in batches, which stay in the cache.
const BATCH_ROWS: u64 = 2048;
const BATCH_BYTES: usize = 64 << 10;

pub struct ParquetSource {
    input: Arc<ParquetFile>,
    /// The leaves that are decoded.
    leaves: BTreeSet<usize>,
    uses: Vec<CellUse>,
    prefixes: Words,
    copied: Copied,
    group_column: Option<usize>,
    /// The mean bytes of a sampled row: in all the decoded columns, and in the cells that the job
    /// sees.
    row_bytes: usize,
    cell_bytes: usize,
    block_bytes: usize,
    unread: Mutex<(Range<u64>, Meter)>,
}

impl ParquetSource {
    pub fn new(input: Arc<ParquetFile>, sample: &Sample, request: &ReadRequest) -> Self {
        let (copied, columns) = (&request.layout.copied, &input.schema.columns);
        let mut uses = Vec::new();
        let mut leaves = BTreeSet::from_iter(input.encoded_copies().map(|copy| copy.source));
        let (mut row_bytes, mut cell_bytes) = (0, 0);
        for (at, column) in columns.iter().enumerate() {
            let cell_use = match copied {
                Copied::Cells => CellUse::Formatted,
                _ => column.traits().cell_use(sample, at),
            };
            uses.push(cell_use);
            let bytes = column.traits().cell_bytes(sample, at);
            if cell_use != CellUse::Empty || matches!(copied, Copied::Members) {
                leaves.extend(column.leaves.clone());
            }
            if leaves.contains(&column.leaves.start) {
                row_bytes += bytes;
            }
            cell_bytes += if cell_use == CellUse::Empty { 0 } else { bytes };
        }
        let (rows, row_bytes) = (input.rows(), row_bytes.max(1));
        let decoded_bytes = (rows as usize).saturating_mul(row_bytes);

        let part = request.shard.map_or(0..rows, |shard| shard.range(rows));
        let mut meter = Meter::fixed(input.stored_len, rows);
        meter.advance_to(part.start);
        Self {
            leaves,
            uses,
            prefixes: member_prefixes(request.layout.distinct_copied_names()),
            copied: copied.clone(),
            group_column: request.group_column,
            row_bytes,
            cell_bytes,
            block_bytes: BLOCKS.block_bytes(decoded_bytes, request.block_bytes),
            unread: Mutex::new((part.start..part.end.min(rows), meter)),
            input,
        }
    }

    /// About how many rows near `row` make up `bytes`. It takes the larger of two estimates of a
    /// row, since a dictionary hides the length from the metadata, and the sample knows only the
    /// first rows.
    fn rows_in(&self, bytes: usize, row: u64) -> u64 {
        let (group, _) = self.input.group_around(row);
        let group = self.input.metadata.row_group(group);
        let size = |&leaf: &usize| Some(group.columns().get(leaf)?.uncompressed_size());
        let sizes = self.leaves.iter().filter_map(size);
        let stored = sizes.fold(0, i64::saturating_add) / group.num_rows();
        (bytes / self.row_bytes.max(stored.max(0) as usize)).max(1) as u64
    }
}

impl Source for ParquetSource {
    fn reader(&self) -> Box<dyn Reader + '_> {
        let keys = |column: usize| {
            let column = self.input.schema.columns.get(column)?;
            Some((column, RowCursor::new(&self.input, column.leaves.clone())))
        };
        Box::new(ParquetReader {
            source: self,
            cursor: RowCursor::new(&self.input, self.leaves.clone()),
            columns: self.uses.iter().map(|_| Default::default()).collect(),
            keys: self.group_column.and_then(keys),
            left: 0..0,
            is_at_item: false,
            first_row: 0,
        })
    }

    /// A row's number stands for its line, and each block knows its own.
    fn first_line(&self) -> u64 {
        1
    }
}

/// Reads blocks. An item belongs to the block in which it starts.
struct ParquetReader<'a> {
    source: &'a ParquetSource,
    cursor: RowCursor<'a>,
    columns: Vec<FormattedColumn>,
    /// The group column, and a cursor of its own for finding where a group ends.
    keys: Option<(&'a ColumnNode, RowCursor<'a>)>,
    /// The block's unread rows, and whether an item is known to start at the first of them.
    left: Range<u64>,
    is_at_item: bool,
    /// The number of the first row of the last batch.
    first_row: u64,
}

impl Reader for ParquetReader<'_> {
    fn take(&mut self, _: &mut Rows) -> Result<Option<u64>, Note> {
        let source = self.source;
        let (unread, meter) = &mut *source.unread.lock().expect("no worker panics");
        if unread.is_empty() {
            return Ok(None);
        }
        let (_, group) = source.input.group_around(unread.start);
        let rows = unread.end.min(group.end) - unread.start;
        let blocks = (rows / source.rows_in(source.block_bytes, unread.start)).max(1);
        (self.left, self.is_at_item) = (unread.start..unread.start + rows.div_ceil(blocks), false);
        unread.start = self.left.end;
        Ok(Some(meter.advance_to(unread.start)))
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        rows.reset(self.source.uses.len());
        self.first_row = self.left.start;
        let read = checked(|| self.read_batch(rows));
        split_result(read, rows, self.first_row)
    }

    fn has_more(&self) -> bool {
        !self.left.is_empty()
    }

    fn line(&self, _: &Rows, row: usize) -> u64 {
        self.first_row + row as u64
    }
}

impl ParquetReader<'_> {
    fn read_batch(&mut self, rows: &mut Rows) -> Result<()> {
        if !std::mem::replace(&mut self.is_at_item, true) {
            self.left.start = self.next_item(self.left.start)?;
            self.first_row = self.left.start;
        }
        if self.left.is_empty() {
            return Ok(());
        }
        let Range { start, end } = self.left;
        let most = self.source.rows_in(BATCH_BYTES, start).min(BATCH_ROWS);
        let mut batch = start..self.next_item(end.min(start + most))?;
        self.left.start = batch.end;
        while !batch.is_empty() {
            let count = self.cursor.read(&mut batch)?;
            self.copy_records(count, rows)?;
            self.push_cells(count, rows)?;
            if let Copied::Members = self.source.copied {
                self.copy_members(count, rows);
            }
        }
        Ok(())
    }

    /// The first row from `row` on that starts an item.
    fn next_item(&mut self, row: u64) -> Result<u64> {
        let all = self.source.input.rows();
        if row == 0 || self.source.group_column.is_none() {
            return Ok(row);
        }
        let Some((column, cursor)) = &mut self.keys else {
            // A column of the path makes one group of the whole file.
            let bytes = (all as usize).saturating_mul(self.source.cell_bytes.max(1));
            ensure!(bytes <= RECORD_BYTES, Exceeded::Group);
            return Ok(all);
        };
        let (mut before, mut bytes) = (None::<Vec<u8>>, 0);
        for next in row - 1..all {
            let mut cell = Vec::new();
            cursor.read(&mut (next..next + 1))?;
            column.append_cell(&mut cursor.entries(), &mut cell);
            if before.is_some_and(|before| group_of(&before) != group_of(&cell)) {
                return Ok(next);
            }
            bytes += self.source.cell_bytes;
            ensure!(bytes <= RECORD_BYTES, Exceeded::Group);
            before = Some(cell);
        }
        Ok(all)
    }

    fn push_cells(&mut self, count: usize, rows: &mut Rows) -> Result<(), Exceeded> {
        let (nodes, uses) = (&self.source.input.schema.columns, &self.source.uses);
        let has_members = matches!(self.source.copied, Copied::Members);
        let mut leaves = self.cursor.entries();
        for (at, column) in self.columns.iter_mut().enumerate() {
            let (node, is_used) = (&nodes[at], uses[at] != CellUse::Empty);
            let is_flat = (is_used || has_members) && column.format_flat(node, &leaves);
            if is_used && !is_flat {
                let append = |text: &mut _| node.append_cell(&mut leaves, text);
                column.cells.format(count, uses[at], append);
            }
        }
        let cells = self.columns.iter().map(|column| &column.cells);
        push_columns(rows, count, cells.zip(uses.iter().copied()))
    }

    /// Keeps each row as the members of a JSON object. This overwrites the cells in `columns`, so
    /// it must follow `push_cells`.
    fn copy_members(&mut self, count: usize, rows: &mut Rows) {
        let (source, mut leaves) = (self.source, self.cursor.entries());
        let ready = self.columns.iter_mut();
        let ready = ready.map(|column| column.make_json().then_some(&column.cells));
        let nodes = source.prefixes.iter().zip(&source.input.schema.columns);
        let members = Vec::from_iter(nodes.zip(ready));
        for row in 0..count {
            rows.originals.push(|out| {
                for ((prefix, node), ready) in &members {
                    prefix.append_to(out);
                    match ready {
                        Some(values) => values.cell(row).append_to(out),
                        None => node.append_json(&mut leaves, out),
                    }
                    out.push(b',');
                }
            })
        }
    }

    /// Keeps each row as a record of the leaves that a Parquet output encodes again.
    fn copy_records(&self, count: usize, rows: &mut Rows) -> Result<()> {
        let (Copied::Records(_) | Copied::Chunks(_)) = self.source.copied else {
            return Ok(());
        };
        let leaves = self.cursor.entries();
        let copies = self.source.input.encoded_copies();
        let mut copies = Vec::from_iter(copies.map(|copy| (copy, leaves[copy.source].clone())));
        for row in 0..if copies.is_empty() { 0 } else { count } {
            let mut copied = Ok(());
            rows.originals.push(|out| {
                let mut copies = copies.iter_mut();
                copied = copies.try_for_each(|(copy, leaf)| copy.append_row(leaf, out));
            });
            // A fault is placed after the last of the rows.
            copied.inspect_err(|_| rows.len += row)?;
        }
        Ok(())
    }
}
