//! Reads a Parquet file as blocks of rows. A block is a row group, or a part of a large one, and
//! each worker decodes its own.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::Input;
use super::cursor::Cursor;
use super::input::checked;
use crate::formats::csv::{SAMPLED_CELLS, SAMPLED_RECORDS};
use crate::formats::json::member_prefixes;
use crate::formats::limits::{Exceeded, RECORD_BYTES};
use crate::formats::stream::Meter;
use crate::formats::{Container, Copied, Order, Reader, Source, Structure};
use crate::table::{Note, Rows, Table, Words};

/// The sample is read in such steps until it has its rows, or this much text.
const SAMPLE_STEP: usize = 50;
const SAMPLED_BYTES: usize = 2 * RECORD_BYTES;
/// A file is cut into so many blocks, if they are then no smaller than the job asks for, nor more
/// than `LARGEST_BLOCK` times that. A cut within a row group has some pages unpacked twice.
const ENOUGH_BLOCKS: usize = 32;
const LARGEST_BLOCK: usize = 64;
/// A block is decoded in batches, which stay in the cache.
const BATCH_ROWS: usize = 2048;
const BATCH_BYTES: usize = 64 << 10;

impl Input {
    pub fn structure(&self) -> Result<Structure> {
        let names: Vec<String> = self.names().map(String::from).collect();
        let wanted = SAMPLED_RECORDS.min(SAMPLED_CELLS / names.len().max(1) + 1);
        let rows = checked(|| self.sample(wanted))?;
        Ok(Structure {
            is_empty: names.is_empty(),
            ..Structure::of_columns(Container::Parquet, names, rows)
        })
    }

    fn sample(&self, wanted: usize) -> Result<Vec<Vec<String>>> {
        let mut cursor = Cursor::new(self, (0..self.schema().num_columns()).collect());
        let (mut rows, mut bytes, mut parts) = (Vec::new(), 0, Parts::new(self, 0..u64::MAX));
        while rows.len() < wanted
            && bytes < SAMPLED_BYTES
            && let Some(part) = parts.next(self, |_, _| SAMPLE_STEP)
        {
            cursor.read(part.group, part.rows.clone())?;
            let mut leaves = cursor.entries();
            for _ in part.rows.take(wanted - rows.len()) {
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

    pub fn source(self: Arc<Self>, table: &Table, order: &Order) -> Box<dyn Source> {
        let (copied, all_rows) = (
            &order.layout.copied,
            self.metadata.file_metadata().num_rows() as u64,
        );
        let is_spelled = order.spelled_columns(table);
        let is_decoded =
            |&column: &usize| !matches!(copied, Copied::Chunks(_)) || is_spelled[column];
        let decoded = Vec::from_iter((0..table.width()).filter(is_decoded));
        let sampled = decoded
            .iter()
            .flat_map(|&at| table.rows.iter().map(move |row| row[at].len() + 1));
        let row_bytes = (sampled.sum::<usize>() / table.rows.len().max(1)).max(1);
        let share = (all_rows as usize).saturating_mul(row_bytes) / ENOUGH_BLOCKS;

        let part = order
            .shard
            .map_or(0..u64::MAX, |shard| shard.range(all_rows));
        let mut meter = Meter::fixed(self.stored_len, all_rows);
        meter.advance_to(part.start);
        Box::new(PartSource {
            leaves: decoded
                .iter()
                .flat_map(|&at| self.columns[at].leaves.clone())
                .collect(),
            is_spelled,
            prefixes: member_prefixes(order.layout.distinct_copied_names()),
            copied: copied.clone(),
            row_bytes,
            block_bytes: share.clamp(
                order.plan.block_bytes,
                LARGEST_BLOCK * order.plan.block_bytes,
            ),
            unread: Mutex::new((Parts::new(&self, part), meter)),
            input: self,
        })
    }
}

/// Some rows of a row group.
#[derive(Default)]
struct Part {
    group: usize,
    rows: Range<usize>,
    /// The rows of the groups before.
    before: u64,
}

/// Hands out some of a file's rows in parts.
struct Parts {
    /// The rows that are left, counted through the file.
    left: Range<u64>,
    group: usize,
    before: u64,
}

impl Parts {
    fn new(input: &Input, rows: Range<u64>) -> Self {
        let all = input.metadata.file_metadata().num_rows() as u64;
        Self {
            left: rows.start..rows.end.min(all),
            group: 0,
            before: 0,
        }
    }

    /// `size` says how many rows to take, given a group and how many are left of it.
    fn next(&mut self, input: &Input, size: impl Fn(usize, usize) -> usize) -> Option<Part> {
        while !self.left.is_empty() {
            let group_end = self.before + input.rows_of(self.group)? as u64;
            if group_end <= self.left.start {
                (self.group, self.before) = (self.group + 1, group_end);
                continue;
            }
            let start = (self.left.start - self.before) as usize;
            let left = (group_end.min(self.left.end) - self.left.start) as usize;
            let rows = start..start + size(self.group, left).clamp(1, left);
            self.left.start += rows.len() as u64;
            let (group, before) = (self.group, self.before);
            return Some(Part {
                group,
                rows,
                before,
            });
        }
        None
    }
}

struct PartSource {
    input: Arc<Input>,
    /// The leaves that are decoded, and whether each column becomes a cell or stays empty.
    leaves: Vec<usize>,
    is_spelled: Vec<bool>,
    prefixes: Words,
    copied: Copied,
    /// About how long a sampled row is.
    row_bytes: usize,
    block_bytes: usize,
    unread: Mutex<(Parts, Meter)>,
}

impl PartSource {
    /// How many rows of a group make about so many bytes. A dictionary hides their length from the
    /// metadata, and the sample knows only the first.
    fn rows_in(&self, bytes: usize, group: usize) -> usize {
        let group = self.input.metadata.row_group(group);
        let sizes = self
            .leaves
            .iter()
            .map(|&leaf| group.column(leaf).uncompressed_size());
        let stored = sizes.fold(0, i64::saturating_add) / group.num_rows().max(1);
        (bytes / self.row_bytes.max(stored.max(0) as usize)).max(1)
    }
}

impl Source for PartSource {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(PartReader {
            source: self,
            cursor: Cursor::new(&self.input, self.leaves.clone()),
            part: Part::default(),
            first_row: 0,
        })
    }

    /// A row's number stands for its line, and each block knows its own.
    fn first_line(&self) -> u64 {
        0
    }
}

struct PartReader<'a> {
    source: &'a PartSource,
    cursor: Cursor<'a>,
    /// What is left of the block.
    part: Part,
    /// The number of the first row that was split, from 1.
    first_row: u64,
}

impl Reader for PartReader<'_> {
    fn take(&mut self, _: &mut Rows) -> Result<Option<u64>, Note> {
        let source = self.source;
        let (parts, meter) = &mut *source.unread.lock().expect("no worker panics");
        let even_share = |group, left: usize| {
            left.div_ceil((left / source.rows_in(source.block_bytes, group)).max(1))
        };
        let taken = parts
            .next(&source.input, even_share)
            .map(|part| self.part = part);
        Ok(taken.map(|()| meter.advance_to(parts.left.start)))
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        let Part { group, before, .. } = self.part;
        let (start, most) = (
            self.part.rows.start,
            self.source.rows_in(BATCH_BYTES, group),
        );
        let batch = start..self.part.rows.end.min(start + most.min(BATCH_ROWS));
        (self.part.rows.start, self.first_row) = (batch.end, before + start as u64 + 1);
        rows.reset(self.source.is_spelled.len());
        let read = checked(|| {
            self.cursor.read(group, batch.clone())?;
            self.keep_originals(batch.len(), rows);
            Ok(self.spell(batch.len(), rows))
        });
        match read {
            Ok(Ok(())) => Ok(0),
            Ok(Err(exceeded)) => Err(Note::new(self.line(rows, rows.len), exceeded)),
            Err(damage) => {
                rows.reset(rows.width);
                Err(Note::new(self.first_row, damage))
            }
        }
    }

    fn has_more(&self) -> bool {
        !self.part.rows.is_empty()
    }

    fn line(&self, _: &Rows, row: usize) -> u64 {
        self.first_row + row as u64
    }
}

impl PartReader<'_> {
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
