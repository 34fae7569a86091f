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

/// The bytes that are loaded at the seam between two rows.
const SEAM_BYTES: usize = 16;

pub struct RecordSource<'a> {
    pub blocks: Blocks,
    pub dialect: Dialect,
    pub screen: &'a Screen,
    pub sample: &'a Sample,
}

impl RecordSource<'_> {
    /// Says whether a record is a row. A row with too many cells is also added to `unreadable`.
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
    /// Whether the block was split by the scan, and not by the csv crate.
    is_scanned: bool,
    /// Where each row of an uneven block starts: in the scanned text, or else in the block.
    row_offsets: Vec<usize>,
    /// The starts of all scanned cells, while an uneven block's rows are picked from them.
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
        rows.unquoted_by = (!has_quotes).then_some(dialect.delimiter);
        self.row_offsets.clear();
        self.header_line = None;
        rows.unreadable.clear();
        let mut lines = None;
        match scanned {
            Some(scanned)
                if take_even_rows(rows, &scanned, sample.own_width(), screen).is_some() =>
            {
                // Without quotes, every row has as many line ends as the first.
                let first = (!has_quotes).then(|| &self.block[..rows.starts[rows.stride] as usize]);
                lines = first.map(|first| rows.len as u64 * dialect.count_lines(first));
            }
            Some(scanned) if !has_bom(&self.block) => self.take_uneven_rows(rows, &scanned)?,
            _ => self.split_by_records(rows)?,
        }
        if has_quotes && memchr::memchr(dialect.line_end, &rows.text).is_some() {
            self.check_multiline_cells(rows)?;
        }
        Ok(lines.unwrap_or_else(|| dialect.count_lines(&self.block)))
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
                push_short_row(rows, starts);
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

    /// Fails at the first row with a quoted cell that has swallowed other rows, and drops the rows
    /// from there on.
    fn check_multiline_cells(&self, rows: &mut Rows) -> Result<(), Note> {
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

/// Uses the scanned cells as rows in place. That works if every record has `width` cells, and then
/// the same ending as the first record: a few separators, as of a CRLF or a trailing delimiter.
fn take_even_rows(rows: &mut Rows, scanned: &Scanned, width: usize, screen: &Screen) -> Option<()> {
    const LONGEST_ENDING: usize = 4;
    rows.text.extend([0; SEAM_BYTES]);
    let (text, starts) = (&rows.text[..], &rows.starts[..=scanned.cells]);
    let first_end = *starts.get(width).filter(|_| width > 0)? as usize - 1;
    let after_cells = &text[first_end..][..LONGEST_ENDING];
    let separators = after_cells.split(|&byte| byte < FIRST_SEPARATOR).next()?;
    let ending = &separators[..=separators.iter().rposition(|&byte| ends_record(byte))?];
    let stride = width - 1 + ending.len();

    // If the rows' endings account for all the line ends, no row has a line end between its cells.
    let len = scanned.cells / stride;
    let line_ends = ending.iter().filter(|&&byte| ends_record(byte)).count();
    (len * stride == scanned.cells && len * line_ends == scanned.record_ends).then_some(())?;
    let mut row = 0;
    while row < len {
        let starts = &starts[row * stride..];
        let cells = cells_between(text, &starts[..=width]);
        let has_bom = text[starts[0] as usize..].starts_with(BOM.as_bytes());
        (screen.is_row(cells) && !has_bom).then_some(())?;
        row += 1 + plain_rows_after(text, &starts[1..], stride, ending, screen)?;
    }
    (rows.stride, rows.width, rows.len) = (stride, width, len);
    Some(())
}

/// Counts the rows after a first one that are plainly data, up to one that needs a closer look.
/// `starts` begins with the first row's second entry. Gives `None` if the first row or a counted
/// row lacks the `ending`.
#[inline(never)]
fn plain_rows_after(
    text: &[u8],
    starts: &[u32],
    stride: usize,
    ending: &[u8],
    screen: &Screen,
) -> Option<usize> {
    let wanted = (ending.iter().rev()).fold(0, |word, &byte| word << 8 | u32::from(byte));
    let (mask, len) = (u32::MAX >> (32 - 8 * ending.len()), ending.len() % 8);
    let rows = starts.chunks_exact(stride);
    for (count, row) in (0..rows.len()).zip(rows) {
        // One window has the ending, and the first two bytes of the next row.
        let end = (row[stride - 1] - len as u32) as usize;
        let window = text.get(end..end + SEAM_BYTES)?;
        (u32::from_le_bytes(*window.first_chunk()?) & mask == wanted).then_some(())?;
        if !screen.is_plainly_data([window[len], window[len + 1]]) {
            return Some(count);
        }
    }
    None
}

/// Adds a row that has too few cells, by copying it to the end of the text and appending empty
/// cells.
fn push_short_row(rows: &mut Rows, starts: &[u32]) {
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
