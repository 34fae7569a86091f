//! The filled cells of a sheet, and a reader that gives them as CSV.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::unknown::Unknown;
use crate::formats::Stream;
use crate::formats::limits::{COLUMNS, COPIED_CELLS, Exceeded, WORKBOOK_BYTES};

/// Rows end with CR, while a line break in a cell is LF. So a line's number is its row's number.
const ROW_END: u8 = b'\r';
/// The most rows and columns that a spreadsheet has.
const GRID: Place = (1 << 20, 1 << 14);

/// A row and a column, both from 0.
type Place = (u32, u32);

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    /// The cells without a value, by column.
    pub unknown: BTreeMap<u32, Unknown>,
    text: Vec<u8>,
    /// By row and then by column, both from 0.
    cells: Vec<SheetCell>,
    /// The last filled column within the limit on a table's width. Rows are padded up to it.
    last_column: u32,
    /// The first and the last cell of each merged range.
    merges: Vec<(Place, Place)>,
    /// The cells that repeats and merges make, which the size of the archive does not count.
    copies: u64,
}

#[derive(Clone, Copy)]
struct SheetCell {
    row: u32,
    column: u32,
    start: u32,
    end: u32,
}

impl SheetCell {
    fn place(&self) -> Place {
        (self.row, self.column)
    }
}

impl Sheet {
    pub fn new(name: String) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    /// Adds the cell that `append` writes, unless it is blank.
    pub fn add(&mut self, place: Place, append: impl FnOnce(&mut Vec<u8>)) -> Result<()> {
        let start = self.text.len();
        append(&mut self.text);
        // Cells may share one long string, which the size of the archive counts only once.
        ensure!(self.text.len() as u64 <= WORKBOOK_BYTES, Exceeded::Workbook);
        if self.text[start..].trim_ascii().is_empty() {
            return Ok(());
        }
        self.push(place, start as u32..self.text.len() as u32)
    }

    /// Adds a cell that shares the text of the cell added last.
    pub fn repeat_at(&mut self, place: Place) -> Result<()> {
        let last = self.cells.last().map(|last| last.start..last.end);
        last.map_or(Ok(()), |text| self.push(place, text))
    }

    fn push(&mut self, (row, column): Place, Range { start, end }: Range<u32>) -> Result<()> {
        ensure!(
            row < GRID.0 && column < GRID.1,
            "a cell lies outside its sheet"
        );
        self.cells.push(SheetCell {
            row,
            column,
            start,
            end,
        });
        Ok(())
    }

    /// Adds a cell that shows `text` for lack of a value.
    pub fn add_unknown(&mut self, place: Place, text: &str, formula: Option<&str>) -> Result<()> {
        self.unknown.entry(place.1).or_default().add(text, formula);
        self.add(place, |out| out.extend_from_slice(text.as_bytes()))
    }

    pub fn merge(&mut self, first: Place, last: Place) {
        self.merges.push((first, last));
    }

    /// Counts cells that a repeat or a merge is about to make, and fails beyond the limit.
    pub fn count_copies(&mut self, count: u64) -> Result<()> {
        self.copies = self.copies.saturating_add(count);
        ensure!(self.copies <= COPIED_CELLS, Exceeded::Copies);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Self> {
        self.cells.sort_by_key(SheetCell::place);
        if !self.merges.is_empty() {
            self.spread_merges()?;
        }
        let columns = self.cells.iter().map(|cell| cell.column);
        let reach = columns.clone().min().unwrap_or(0) + COLUMNS as u32;
        self.last_column = columns.filter(|&column| column < reach).max().unwrap_or(0);
        Ok(self)
    }

    /// Copies a merged cell into each row that it spans, in its first column, and drops the cells
    /// that it covers.
    fn spread_merges(&mut self) -> Result<()> {
        let (mut copies, mut is_covered) = (Vec::new(), vec![false; self.cells.len()]);
        for ((top, left), (bottom, right)) in std::mem::take(&mut self.merges) {
            let rows = top..=bottom.min(GRID.0 - 1);
            self.count_copies(rows.clone().count() as u64)?;
            let before = |place: Place| self.cells.partition_point(|cell| cell.place() < place);
            let first = self.cells.get(before((top, left)));
            let first = first.filter(|first| first.place() == (top, left));
            for row in rows {
                let cells = before((row, left))..before((row, right.max(left).saturating_add(1)));
                is_covered[cells].fill(true);
                copies.extend(first.map(|&first| SheetCell { row, ..first }));
            }
        }
        let mut is_covered = is_covered.into_iter();
        self.cells.retain(|_| is_covered.next() == Some(false));
        self.cells.append(&mut copies);
        self.cells.sort_by_key(SheetCell::place);
        // Merges may overlap.
        self.cells.dedup_by_key(|cell| cell.place());
        Ok(())
    }

    pub fn filled_cells(&self) -> usize {
        self.cells.len()
    }

    /// How many columns at the left are empty from this row down, if any cell there is filled.
    pub fn margin_from(&self, row: u64) -> Option<u32> {
        let first = self.cells.partition_point(|cell| u64::from(cell.row) < row);
        self.cells[first..].iter().map(|cell| cell.column).min()
    }

    /// The sheet as a spreadsheet would save it, but without the columns of the `margin`.
    pub fn text(self: &Arc<Self>, margin: u32, name: &str, stored_len: u64) -> Stream {
        let rows = self.cells.chunk_by(|left, right| left.row == right.row);
        let separators =
            rows.count() as u64 * (u64::from(self.last_column.saturating_sub(margin)) + 1);
        let len = self.text.len() as u64 + separators;
        let lines = SheetReader {
            sheet: self.clone(),
            margin,
            next_cell: 0,
            next_row: 0,
            line: Cursor::default(),
        };
        Stream::rendered(Box::new(lines), ROW_END, name, len, stored_len)
    }
}

struct SheetReader {
    sheet: Arc<Sheet>,
    margin: u32,
    next_cell: usize,
    next_row: u32,
    line: Cursor<Vec<u8>>,
}

impl SheetReader {
    /// Puts the next row into `line`, which stays empty after the last row.
    fn write_next(&mut self) {
        let (sheet, row) = (&*self.sheet, self.next_row);
        self.line.set_position(0);
        let line = self.line.get_mut();
        line.clear();
        let rest = &sheet.cells[self.next_cell..];
        let (mut column, mut count) = (self.margin, 0);
        for cell in rest.iter().take_while(|cell| cell.row == row) {
            // A title in the margin moves to the right.
            let next = cell.column.max(column.saturating_add((count > 0).into()));
            line.resize(line.len() + (next - column) as usize, b',');
            append_cell(&sheet.text[cell.start as usize..cell.end as usize], line);
            (column, count) = (next, count + 1);
        }
        if count > 0 {
            let missing = sheet.last_column.saturating_sub(column) as usize;
            line.resize(line.len() + missing, b',');
        }
        line.extend(rest.first().map(|_| ROW_END));
        (self.next_cell, self.next_row) = (self.next_cell + count, row.saturating_add(1));
    }
}

fn append_cell(text: &[u8], line: &mut Vec<u8>) {
    if !text.iter().any(|byte| b",\"\r\n".contains(byte)) {
        return line.extend_from_slice(text);
    }
    line.push(b'"');
    for &byte in text {
        line.extend((byte == b'"').then_some(byte));
        line.push(byte);
    }
    line.push(b'"');
}

impl Read for SheetReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            self.write_next();
        }
        self.line.read(buffer)
    }
}
