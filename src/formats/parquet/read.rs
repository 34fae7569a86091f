//! Reads a Parquet file as blocks of rows. A block is a row group, or a part of a large one, and
//! each worker decodes its own.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};

use super::Input;
use super::cursor::Cursor;
use super::input::checked;
use super::tree::Node;
use crate::formats::json::member_prefixes;
use crate::formats::limits::{Exceeded, RECORD_BYTES};
use crate::formats::unpack::Meter;
use crate::formats::{Copied, ReadRequest, Reader, Source};
use crate::table::{Note, Rows, Sample, Words, group_of};

/// A file is cut into so many blocks, if they are then no smaller than the job asks for, nor more
/// than `LARGEST_BLOCK` times that. A cut within a row group has some pages unpacked twice.
const ENOUGH_BLOCKS: usize = 32;
const LARGEST_BLOCK: usize = 64;
/// A block is decoded in batches, which stay in the cache.
const BATCH_ROWS: u64 = 2048;
const BATCH_BYTES: usize = 64 << 10;

pub struct RowSource {
    input: Arc<Input>,
    /// The leaves that are decoded, and whether each column becomes a cell or stays empty.
    leaves: Vec<usize>,
    is_spelled: Vec<bool>,
    prefixes: Words,
    copied: Copied,
    group_column: Option<usize>,
    /// About how long a sampled row is.
    row_bytes: usize,
    block_bytes: usize,
    unread: Mutex<(Range<u64>, Meter)>,
}

impl RowSource {
    pub fn new(input: Arc<Input>, sample: &Sample, needs: &ReadRequest) -> Self {
        let (copied, plan, is_spelled) =
            (&needs.layout.copied, needs, needs.needed_columns(sample));
        let is_decoded =
            |&column: &usize| !matches!(copied, Copied::Chunks(_)) || is_spelled[column];
        let decoded = Vec::from_iter((0..sample.width()).filter(is_decoded));
        let sampled = decoded
            .iter()
            .flat_map(|&at| sample.rows.iter().map(move |row| row[at].len() + 1));
        let row_bytes = (sampled.sum::<usize>() / sample.rows.len().max(1)).max(1);
        let share = (input.rows() as usize).saturating_mul(row_bytes) / ENOUGH_BLOCKS;

        let part = needs
            .shard
            .map_or(0..u64::MAX, |shard| shard.range(input.rows()));
        let mut meter = Meter::fixed(input.stored_len, input.rows());
        meter.advance_to(part.start);
        Self {
            leaves: decoded
                .iter()
                .flat_map(|&at| input.columns[at].leaves.clone())
                .collect(),
            is_spelled,
            prefixes: member_prefixes(needs.layout.distinct_copied_names()),
            copied: copied.clone(),
            group_column: plan.group_column,
            row_bytes,
            block_bytes: share.clamp(plan.block_bytes, LARGEST_BLOCK * plan.block_bytes),
            unread: Mutex::new((part.start..part.end.min(input.rows()), meter)),
            input,
        }
    }

    /// How many rows near this one make about so many bytes. A dictionary hides their length from
    /// the metadata, and the sample knows only the first.
    fn rows_in(&self, bytes: usize, row: u64) -> u64 {
        let group = self
            .input
            .metadata
            .row_group(self.input.group_around(row).0);
        let sizes = self
            .leaves
            .iter()
            .map(|&leaf| group.column(leaf).uncompressed_size());
        let stored = sizes.fold(0, i64::saturating_add) / group.num_rows();
        (bytes / self.row_bytes.max(stored.max(0) as usize)).max(1) as u64
    }
}

impl Source for RowSource {
    fn reader(&self) -> Box<dyn Reader + '_> {
        let keys = |column: usize| {
            let column = &self.input.columns[column];
            (
                column,
                Cursor::new(&self.input, column.leaves.clone().collect()),
            )
        };
        Box::new(RowReader {
            source: self,
            cursor: Cursor::new(&self.input, self.leaves.clone()),
            keys: self.group_column.map(keys),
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

/// A block has the items that start among its rows.
struct RowReader<'a> {
    source: &'a RowSource,
    cursor: Cursor<'a>,
    /// The column that tells groups apart, and a way to look ahead in it.
    keys: Option<(&'a Node, Cursor<'a>)>,
    /// What is left of the block, and whether an item is known to start there.
    left: Range<u64>,
    is_at_item: bool,
    /// The first row that was split.
    first_row: u64,
}

impl Reader for RowReader<'_> {
    fn take(&mut self, _: &mut Rows) -> Result<Option<u64>, Note> {
        let source = self.source;
        let (unread, meter) = &mut *source.unread.lock().expect("no worker panics");
        if unread.is_empty() {
            return Ok(None);
        }
        let rows = unread
            .end
            .min(source.input.group_around(unread.start).1.end)
            - unread.start;
        let blocks = (rows / source.rows_in(source.block_bytes, unread.start)).max(1);
        (self.left, self.is_at_item) = (unread.start..unread.start + rows.div_ceil(blocks), false);
        unread.start = self.left.end;
        Ok(Some(meter.advance_to(unread.start)))
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        rows.reset(self.source.is_spelled.len());
        self.first_row = self.left.start;
        checked(|| self.read_batch(rows))
            .map(|()| 0)
            .map_err(|fault| {
                let line = self.line(rows, rows.len);
                rows.reset(rows.width);
                Note::new(line, fault)
            })
    }

    fn has_more(&self) -> bool {
        !self.left.is_empty()
    }

    fn line(&self, _: &Rows, row: usize) -> u64 {
        self.first_row + row as u64
    }
}

impl RowReader<'_> {
    fn read_batch(&mut self, rows: &mut Rows) -> Result<()> {
        if !std::mem::replace(&mut self.is_at_item, true) {
            self.left.start = self.next_item(self.left.start)?;
            self.first_row = self.left.start;
        }
        if self.left.is_empty() {
            return Ok(());
        }
        let most = self
            .source
            .rows_in(BATCH_BYTES, self.left.start)
            .min(BATCH_ROWS);
        let mut batch =
            self.left.start..self.next_item(self.left.end.min(self.left.start + most))?;
        self.left.start = batch.end;
        while !batch.is_empty() {
            let count = self.cursor.read(&mut batch)?;
            self.keep_originals(count, rows);
            self.spell(count, rows)?;
        }
        Ok(())
    }

    /// The first row from this one on that starts an item.
    fn next_item(&mut self, row: u64) -> Result<u64> {
        let all = self.source.input.rows();
        let Some((column, cursor)) = self.keys.as_mut().filter(|_| row > 0) else {
            return Ok(row);
        };
        let (mut before, mut bytes) = (None::<Vec<u8>>, 0);
        for next in row - 1..all {
            let mut cell = Vec::new();
            cursor.read(&mut (next..next + 1))?;
            column.append_cell(&mut cursor.entries(), &mut cell);
            if before.is_some_and(|before| group_of(&before) != group_of(&cell)) {
                return Ok(next);
            }
            bytes += self.source.row_bytes;
            ensure!(bytes <= RECORD_BYTES, Exceeded::Group);
            before = Some(cell);
        }
        Ok(all)
    }

    fn spell(&self, count: usize, rows: &mut Rows) -> Result<(), Exceeded> {
        let (columns, is_spelled) = (&self.source.input.columns, &self.source.is_spelled);
        let mut leaves = self.cursor.entries();
        for _ in 0..count {
            let start = rows.text.len();
            rows.push_with(|at, text| {
                if is_spelled[at] {
                    columns[at].append_cell(&mut leaves, text);
                }
            });
            if rows.text.len() - start > RECORD_BYTES {
                rows.len -= 1;
                return Err(Exceeded::Record);
            }
        }
        Ok(())
    }

    fn keep_originals(&self, count: usize, rows: &mut Rows) {
        let (source, mut leaves) = (self.source, self.cursor.entries());
        match source.copied {
            Copied::Members => (0..count).for_each(|_| {
                rows.originals.push(|out| {
                    for (prefix, column) in source.prefixes.iter().zip(&source.input.columns) {
                        prefix.append_to(out);
                        column.append_json(&mut leaves, out);
                        out.push(b',');
                    }
                })
            }),
            Copied::Records(_) => (0..count).for_each(|_| {
                let append =
                    |out: &mut Vec<u8>| leaves.iter_mut().for_each(|leaf| leaf.append_row(out));
                rows.originals.push(append)
            }),
            Copied::Cells | Copied::Chunks(_) => {}
        }
    }
}
