//! Takes blocks of records apart into rows. The csv crate reads any block that the scan cannot
//! vouch for; both give the same rows.

use std::collections::VecDeque;

use super::cut::swallowed_rows;
use super::scan::{self, Scanned, ends_record};
use super::{Dialect, Screen};
use crate::formats::blocks::Blocks;
use crate::formats::encoding::BOM;
use crate::formats::limits::{self, Exceeded};
use crate::formats::{Buffer, Reader, Source};
use crate::table::{
    ErrorKind, FIRST_SEPARATOR, Note, Reject, Row, Rows, SEPARATOR, Sample, are_blank,
};

pub struct RecordSource<'a> {
    pub blocks: Blocks,
    pub dialect: Dialect,
    pub screen: &'a Screen,
    pub sample: &'a Sample,
}

impl RecordSource<'_> {
    /// Says whether a record is a row. One with too many cells is `unreadable`.
    #[inline(always)]
    fn judge<'a>(
        &self,
        cells: impl ExactSizeIterator<Item = &'a [u8]> + Clone,
        row: usize,
        unreadable: &mut VecDeque<(usize, Reject)>,
    ) -> Result<bool, Exceeded> {
        let (found, width) = (cells.len(), self.sample.own_width());
        if found > limits::COLUMNS {
            return Err(Exceeded::Columns);
        }
        let (is_row, extra) = (self.screen.is_row(cells.clone()), cells.skip(width));
        if is_row && found > width && !are_blank(extra.clone()) {
            let extra = Vec::from_iter(extra.map(String::from_utf8_lossy)).join(",");
            let cause =
                format!("{found} cells where the table has {width}; the extra cells are: {extra}");
            unreadable.push_back((row, Reject::new(ErrorKind::Ragged, cause)));
        }
        Ok(is_row)
    }
}

impl Source for RecordSource<'_> {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(RecordReader {
            source: self,
            block: Buffer::default(),
            is_scanned: false,
            row_offsets: Vec::new(),
            scanned_starts: Vec::new(),
            header_line: None,
        })
    }

    fn first_line(&self) -> u64 {
        self.blocks.first_line
    }
}

struct RecordReader<'a> {
    source: &'a RecordSource<'a>,
    block: Buffer,
    is_scanned: bool,
    /// Where each row of an uneven block starts: in the scanned text, or else in the block.
    row_offsets: Vec<usize>,
    scanned_starts: Vec<u32>,
    /// The line of the block's first repeated header.
    header_line: Option<u64>,
}

impl Reader for RecordReader<'_> {
    fn take(&mut self, _: &mut Rows) -> Result<Option<u64>, Note> {
        self.source.blocks.take(&mut self.block)
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        let RecordSource {
            dialect,
            screen,
            sample,
            ..
        } = *self.source;
        let scan = || scan::cells(&self.block, dialect, rows);
        let scanned = dialect.ruling.is_none().then(scan).flatten();
        self.is_scanned = true;
        // The scan drops the quotes around cells.
        let has_quotes = scanned.is_none() || rows.text.len() < self.block.len();
        self.row_offsets.clear();
        self.header_line = None;
        rows.unreadable.clear();
        match scanned {
            Some(scanned)
                if take_even_rows(rows, &scanned, sample.own_width(), screen).is_some() => {}
            Some(scanned) if !has_bom(&self.block) => self.take_uneven_rows(rows, &scanned)?,
            _ => self.split_by_records(rows)?,
        }
        if has_quotes && memchr::memchr(dialect.line_end, &rows.text).is_some() {
            self.check_cells_of_lines(rows)?;
        }
        Ok(dialect.count_lines(&self.block))
    }

    fn check_rejected(&self, row: Row) -> Result<(), &'static str> {
        let cells = (0..self.source.sample.own_width()).map(|column| row.cell(column));
        self.source.screen.check_row(cells)
    }

    fn first_loss(&self) -> Option<(u64, &'static str)> {
        self.header_line.map(|line| (line, "lose this header"))
    }

    fn line(&self, rows: &Rows, row: usize) -> u64 {
        let offset = self.row_offsets.get(row).copied();
        self.line_at(rows, offset.unwrap_or(rows.row(row).starts()[0] as usize))
    }
}

impl RecordReader<'_> {
    fn line_at(&self, rows: &Rows, offset: usize) -> u64 {
        let dialect = self.source.dialect;
        if !self.is_scanned {
            return dialect.count_lines(&self.block[..offset]);
        }
        let before = &rows.text[..offset];
        let record_ends = memchr::memchr_iter(scan::separator_for(dialect.line_end), before);
        record_ends.count() as u64 + dialect.count_lines(before)
    }

    /// Divides scanned cells into rows one by one.
    fn take_uneven_rows(&mut self, rows: &mut Rows, scanned: &Scanned) -> Result<(), Note> {
        let width = self.source.sample.own_width();
        std::mem::swap(&mut rows.starts, &mut self.scanned_starts);
        rows.starts.clear();
        (rows.stride, rows.width, rows.len) = (width + 1, width, 0);
        let mut rest = &self.scanned_starts[..=scanned.cells];
        while let Some(last) = rest[1..]
            .iter()
            .position(|&next| ends_record(rows.text[next as usize - 1]))
        {
            let (starts, offset) = (&rest[..last + 2], rest[0] as usize);
            rest = &rest[last + 1..];
            let cells = || cells_between(&rows.text, starts);
            let judged = self.source.judge(cells(), rows.len, &mut rows.unreadable);
            if !judged.map_err(|cause| Note::new(self.line_at(rows, offset), cause))? {
                if self.header_line.is_none() && !are_blank(cells()) {
                    self.header_line = Some(self.line_at(rows, offset));
                }
                continue;
            }
            if let Some(starts) = starts.get(..=width) {
                rows.starts.extend_from_slice(starts);
            } else {
                pad_at_the_end(rows, starts);
            }
            rows.len += 1;
            self.row_offsets.push(offset);
        }
        Ok(())
    }

    fn split_by_records(&mut self, rows: &mut Rows) -> Result<(), Note> {
        let (dialect, width) = (self.source.dialect, self.source.sample.own_width());
        let mut records = dialect.records(&self.block);
        let mut swallowed = swallowed_rows(&self.block, dialect);
        self.is_scanned = false;
        rows.reset(width);
        while let Some(record) = records.next() {
            if let Some((_, fault)) = swallowed.take_if(|(start, _)| *start < record.end) {
                return Err(fault);
            }
            let line = || dialect.count_lines(&self.block[..record.start]);
            let cells = records.cells();
            let judged = self
                .source
                .judge(cells.iter(), rows.len, &mut rows.unreadable);
            if judged.map_err(|cause| Note::new(line(), cause))? {
                rows.push(cells);
                self.row_offsets.push(record.start);
            } else if self.header_line.is_none() && !are_blank(cells) {
                self.header_line = Some(line());
            }
        }
        Ok(())
    }

    /// Ends the rows before the first that has others in one of its cells.
    fn check_cells_of_lines(&self, rows: &mut Rows) -> Result<(), Note> {
        let RecordSource {
            dialect,
            screen,
            sample,
            ..
        } = *self.source;
        for row in 0..rows.len {
            let checked = cells_between(&rows.text, rows.row(row).starts())
                .enumerate()
                .filter(|(_, cell)| cell.contains(&dialect.line_end))
                .try_for_each(|(at, cell)| screen.check_cell(cell, at, sample, dialect));
            if let Err(cause) = checked {
                let fault = Note::new(self.line(rows, row), cause);
                rows.len = row;
                return Err(fault);
            }
        }
        Ok(())
    }
}

fn has_bom(text: &[u8]) -> bool {
    memchr::memmem::find(text, BOM.as_bytes()).is_some()
}

#[inline(always)]
fn cells_between<'a>(
    text: &'a [u8],
    starts: &'a [u32],
) -> impl ExactSizeIterator<Item = &'a [u8]> + Clone {
    starts
        .windows(2)
        .map(|two| &text[two[0] as usize..two[1] as usize - 1])
}

/// Takes scanned cells as the rows that they already are, if every record has `width` cells and
/// then the same few separators as the first, such as a CRLF or a trailing delimiter.
fn take_even_rows(rows: &mut Rows, scanned: &Scanned, width: usize, screen: &Screen) -> Option<()> {
    const LONGEST_ENDING: usize = size_of::<u32>();
    rows.text.extend([0; LONGEST_ENDING]);
    let (text, starts) = (&rows.text[..], &rows.starts[..=scanned.cells]);
    let ending_at = |next: u32| text[next as usize - 1..].first_chunk::<LONGEST_ENDING>();
    let first = ending_at(*starts.get(width).filter(|_| width > 0)?)?;
    let separators = first.iter().take_while(|&&byte| byte >= FIRST_SEPARATOR);
    let separators = &first[..separators.count()];
    let ending = &first[..=separators.iter().rposition(|&byte| ends_record(byte))?];
    let stride = width - 1 + ending.len();
    let mask = u32::MAX >> (32 - 8 * ending.len());

    // If each row has its ending, and that makes all the line ends, no row has one in between.
    let (len, wanted) = (scanned.cells / stride, u32::from_le_bytes(*first) & mask);
    let line_ends = ending.iter().filter(|&&byte| ends_record(byte)).count();
    (len * stride == scanned.cells && len * line_ends == scanned.record_ends).then_some(())?;
    let all_nexts = starts[1..].chunks_exact(stride);
    for (row, nexts) in starts.chunks_exact(stride).zip(all_nexts) {
        let (start, next) = (row[0] as usize, nexts[width - 1]);
        let is_row = screen.is_plainly_data(*text[start..].first_chunk()?)
            || is_row_after_all(text, &row[..width], next, screen);
        (is_row && u32::from_le_bytes(*ending_at(next)?) & mask == wanted).then_some(())?;
    }
    (rows.stride, rows.width, rows.len) = (stride, width, len);
    Some(())
}

/// Looks closer at a record whose cells have these `starts`, and whose last cell ends before `next`.
#[inline(never)]
fn is_row_after_all(text: &[u8], starts: &[u32], next: u32, screen: &Screen) -> bool {
    let end = |at: usize| *starts.get(at + 1).unwrap_or(&next) as usize - 1;
    let cells = (0..starts.len()).map(|at| &text[starts[at] as usize..end(at)]);
    screen.is_row(cells) && !text[starts[0] as usize..].starts_with(BOM.as_bytes())
}

/// Adds a short row as a copy with empty cells after it.
fn pad_at_the_end(rows: &mut Rows, starts: &[u32]) {
    // The writer knows the start of a cell by the separator before it.
    rows.text.push(SEPARATOR);
    let (first, end, moved) = (starts[0], starts[starts.len() - 1], rows.text.len() as u32);
    rows.text.extend_from_within(first as usize..end as usize);
    rows.starts
        .extend(starts.iter().map(|start| start - first + moved));
    for _ in starts.len()..=rows.width {
        rows.text.push(SEPARATOR);
        rows.starts.push(rows.text.len() as u32);
    }
}
