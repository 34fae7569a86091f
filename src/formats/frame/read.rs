//! Reads record batches as a sample, and as blocks of rows.

use std::ops::Range;
use std::sync::Mutex;

use arrow_array::RecordBatch;

use super::builder::LARGE_BLOCK_ROWS;
use super::cells::ArrayCells;
use crate::formats::limits::{Exceeded, RECORD_BYTES};
use crate::formats::typed::{CellUse, LONG_CELL_BYTES, TypedSampler, split_result};
use crate::formats::{Reader, Source};
use crate::table::{Note, QUICK_BLOCK_BYTES, Rows, Sample, group_of};

/// Each block makes a chunk of the results, and many small chunks are slow to use. So a frame of
/// quick items is cut into only this many blocks, unless they would exceed `LARGE_BLOCK_ROWS`.
const ENOUGH_BLOCKS: usize = 32;
/// A block is split in pieces that stay in the cache.
const PIECE_BYTES: usize = 32 << 10;

/// The cells of each column of a batch.
fn cells_of(batch: &RecordBatch) -> impl Iterator<Item = ArrayCells> {
    let columns = batch.schema_ref().fields().iter().zip(batch.columns());
    columns.map(|(field, array)| ArrayCells::new(field, array))
}

/// The first rows as text.
pub fn sample_rows(batches: &[RecordBatch]) -> Vec<Vec<String>> {
    let Some(first) = batches.first() else {
        return Vec::new();
    };
    let mut sampler = TypedSampler::new(cells_of(first).map(|column| column.traits()));
    for batch in batches {
        let columns = Vec::from_iter(cells_of(batch));
        for row in 0..batch.num_rows() {
            if sampler.is_full() {
                return sampler.rows;
            }
            sampler.push(|at, cell| columns[at].append_cell(row, cell));
        }
    }
    sampler.rows
}

/// A frame's progress is counted in rows, and a row's number stands for its line.
pub struct FrameSource {
    /// For each batch, the cells of the sample's columns that are looked at.
    batches: Vec<Vec<Option<ArrayCells>>>,
    /// The first row of each batch, and then the number of rows in the frame.
    starts: Vec<usize>,
    uses: Vec<CellUse>,
    group_column: Option<usize>,
    /// About how many bytes a row has, with a separator for every column.
    row_bytes: usize,
    block_rows: usize,
    /// The first row that no reader has taken.
    next_row: Mutex<usize>,
    first_number: u64,
}

impl FrameSource {
    /// The `batches` have only the columns of the `sample` that are looked at. Messages count the
    /// rows from `first_number`.
    pub fn new(
        batches: &[RecordBatch],
        first_number: u64,
        sample: &Sample,
        group_column: Option<usize>,
        block_bytes: usize,
    ) -> Self {
        let (mut starts, mut cells) = (vec![0], Vec::new());
        for batch in batches.iter().filter(|batch| batch.num_rows() > 0) {
            starts.push(starts[cells.len()] + batch.num_rows());
            let mut given = cells_of(batch);
            let column = |at| sample.is_looked_at(at).then(|| given.next()).flatten();
            cells.push(Vec::from_iter((0..sample.width()).map(column)));
        }
        let (mut uses, mut row_bytes) = (vec![CellUse::Empty; sample.width()], 1);
        for (at, column) in cells.first().into_iter().flatten().enumerate() {
            if let Some(traits) = column.as_ref().map(ArrayCells::traits) {
                uses[at] = traits.cell_use(sample, at);
                row_bytes +=
                    usize::from(uses[at] != CellUse::Empty) * traits.cell_bytes(sample, at);
            }
        }
        // Every column has a separator and a place in the index, even an empty one.
        let padding = sample.width();
        let mut block_rows = (block_bytes / row_bytes).max(1);
        if block_bytes >= QUICK_BLOCK_BYTES {
            block_rows = block_rows
                .max(starts[cells.len()] / ENOUGH_BLOCKS)
                .min(LARGE_BLOCK_ROWS);
        }
        Self {
            batches: cells,
            starts,
            uses,
            group_column,
            row_bytes: row_bytes + padding,
            block_rows,
            next_row: Mutex::new(0),
            first_number,
        }
    }

    pub fn rows(&self) -> usize {
        self.starts[self.batches.len()]
    }

    /// The columns and the range of rows of the batch that holds `row`.
    fn batch_around(&self, row: usize) -> (&[Option<ArrayCells>], Range<usize>) {
        let at = self.starts.partition_point(|&start| start <= row) - 1;
        (&self.batches[at], self.starts[at]..self.starts[at + 1])
    }

    /// The first row from `row` on that starts an item. `row` must not be 0.
    fn next_item(&self, row: usize) -> Result<usize, Exceeded> {
        let Some(column) = self.group_column else {
            return Ok(row.min(self.rows()));
        };
        let (mut before, mut cell) = (Vec::new(), Vec::new());
        for next in row - 1..self.rows() {
            let (columns, rows) = self.batch_around(next);
            cell.clear();
            if let Some(keys) = &columns[column] {
                keys.append_cell(next - rows.start, &mut cell);
            }
            if next >= row && group_of(&before) != group_of(&cell) {
                return Ok(next);
            }
            if (next + 1 - row) * (self.row_bytes - self.uses.len()) > RECORD_BYTES {
                return Err(Exceeded::Group);
            }
            std::mem::swap(&mut before, &mut cell);
        }
        Ok(self.rows())
    }
}

impl Source for FrameSource {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(FrameReader {
            source: self,
            left: 0..0,
        })
    }

    fn first_line(&self) -> u64 {
        self.first_number
    }
}

struct FrameReader<'a> {
    source: &'a FrameSource,
    /// What is left of the block.
    left: Range<usize>,
}

impl Reader for FrameReader<'_> {
    fn take(&mut self, _: &mut Rows) -> Result<Option<u64>, Note> {
        let source = self.source;
        let start = &mut *source.next_row.lock().expect("no worker panics");
        let end = source.next_item(*start + source.block_rows);
        let end = end.map_err(|fault| Note::new((*start + source.block_rows) as u64, fault))?;
        self.left = std::mem::replace(start, end)..end;
        Ok(Some(self.left.len() as u64).filter(|&rows| rows > 0))
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        rows.reset(self.source.uses.len());
        rows.first_number = self.left.start as u64;
        let (first_row, read) = (rows.first_number, self.read_piece(rows));
        split_result(read, rows, first_row)
    }

    fn has_more(&self) -> bool {
        !self.left.is_empty()
    }

    fn line(&self, rows: &Rows, row: usize) -> u64 {
        rows.first_number + row as u64
    }
}

impl FrameReader<'_> {
    fn read_piece(&mut self, rows: &mut Rows) -> Result<(), Exceeded> {
        let source = self.source;
        let wanted = self.left.len().min(PIECE_BYTES.div_ceil(source.row_bytes));
        let end = source.next_item(self.left.start + wanted)?;
        // The sample knows only how long the first rows are, so a piece may have to end sooner.
        if !self.read_until(end, RECORD_BYTES, rows)? {
            let end = source.next_item(self.left.start)?;
            let is_whole = self.read_until(end, rows.text.len() + RECORD_BYTES, rows)?;
            is_whole.then_some(()).ok_or(Exceeded::Group)?;
        }
        Ok(())
    }

    /// Adds the rows before `end`. Gives `false` if it stops sooner, because the text passed
    /// `most_bytes`.
    fn read_until(
        &mut self,
        end: usize,
        most_bytes: usize,
        rows: &mut Rows,
    ) -> Result<bool, Exceeded> {
        while self.left.start < end {
            let (columns, batch) = self.source.batch_around(self.left.start);
            for row in self.left.start..end.min(batch.end) {
                if rows.text.len() > most_bytes {
                    self.left.start = row;
                    return Ok(false);
                }
                push_values(rows, &self.source.uses, |at, text| {
                    if let Some(column) = &columns[at] {
                        column.append_cell(row - batch.start, text);
                    }
                })?;
            }
            self.left.start = end.min(batch.end);
        }
        Ok(true)
    }
}

/// Adds a row of the values that `append` formats. Each column's [`CellUse`] says which cells stay
/// empty.
#[inline(always)]
fn push_values(
    rows: &mut Rows,
    uses: &[CellUse],
    mut append: impl FnMut(usize, &mut Vec<u8>),
) -> Result<(), Exceeded> {
    let start = rows.text.len();
    rows.push_with(|at, text| {
        if uses[at] != CellUse::Empty {
            let start = text.len();
            append(at, text);
            if text.len() - start > LONG_CELL_BYTES && uses[at] == CellUse::FormattedIfShort {
                text.truncate(start);
            }
        }
    });
    if rows.text.len() - start > RECORD_BYTES {
        rows.len -= 1;
        return Err(Exceeded::Record);
    }
    Ok(())
}
