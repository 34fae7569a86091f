//! Takes blocks of records apart into rows. The csv crate reads any block that the scan cannot
//! vouch for; both give the same rows.

use std::ops::Range;
use std::sync::Mutex;

use super::dialect::as_windows_1252;
use super::scan::{self, Scanned, ends_record};
use super::{Cutter, Dialect};
use crate::formats::limits::{self, Exceeded};
use crate::formats::stream::Meter;
use crate::formats::{Buffer, Reader, Source};
use crate::table::{ErrorKind, FIRST_SEPARATOR, Note, Reject, Row, Rows};

pub struct RecordSource {
    dialect: Dialect,
    width: usize,
    first_line: u64,
    unread: Mutex<(Cutter, Meter)>,
}

impl RecordSource {
    /// The records that end within `part`, for a table of `width` columns.
    ///
    /// Only reading from the start can tell a line end from one inside quotes, so earlier parts
    /// are cut too, and dropped.
    pub fn new(
        mut cutter: Cutter,
        width: usize,
        mut first_line: u64,
        part: Range<u64>,
        mut meter: Meter,
    ) -> Result<Self, Note> {
        let (dialect, mut block) = (cutter.dialect, Buffer::default());
        cutter.stop_at = part.start;
        while cutter
            .next(&mut block)
            .map_err(|fault| Note::new(first_line, fault.text))?
        {
            first_line += dialect.count_lines(&block);
        }
        meter.advance_to(part.start);
        cutter.stop_at = part.end;
        Ok(Self {
            dialect,
            width,
            first_line,
            unread: Mutex::new((cutter, meter)),
        })
    }
}

impl Source for RecordSource {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(RecordReader {
            source: self,
            block: Buffer::default(),
            record_starts: Vec::new(),
        })
    }

    fn first_line(&self) -> u64 {
        self.first_line
    }
}

struct RecordReader<'a> {
    source: &'a RecordSource,
    block: Buffer,
    /// Where each row starts in the block, if the csv crate read it.
    record_starts: Vec<usize>,
}

impl Reader for RecordReader<'_> {
    fn take(&mut self, _: &mut Rows) -> Result<Option<u64>, Note> {
        let (cutter, meter) = &mut *self.source.unread.lock().expect("no worker panics");
        let has_more = cutter.next(&mut self.block)?;
        Ok(has_more.then(|| meter.advance_to(cutter.offset)))
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        let width = self.source.width;
        self.record_starts.clear();
        let is_read = self.scan(rows).is_some_and(|scanned| {
            // Nearly always, a row that ends where it should has no line end in between.
            find_rows::<true>(rows, &scanned, width) || find_rows::<false>(rows, &scanned, width)
        });
        if !is_read {
            self.split_with_csv_crate(rows)?;
        }
        Ok(self.source.dialect.count_lines(&self.block))
    }

    fn line(&self, rows: &Rows, row: usize) -> u64 {
        let dialect = self.source.dialect;
        if let Some(&start) = self.record_starts.get(row) {
            return dialect.count_lines(&self.block[..start]);
        }
        let before = &rows.text[..rows.row(row).starts[0] as usize];
        let record_ends = memchr::memchr_iter(scan::separator_for(dialect.line_end), before);
        record_ends.count() as u64 + dialect.count_lines(before)
    }
}

impl RecordReader<'_> {
    fn scan(&self, rows: &mut Rows) -> Option<Scanned> {
        let dialect = self.source.dialect;
        let scanned = scan::cells(&self.block, dialect, rows)?;
        if scanned.is_ascii || simdutf8::basic::from_utf8(&self.block).is_ok() {
            return Some(scanned);
        }
        let decoded = as_windows_1252(&self.block).filter(|_| !dialect.is_declared_utf8)?;
        scan::cells(decoded.as_bytes(), dialect, rows)
    }

    fn split_with_csv_crate(&mut self, rows: &mut Rows) -> Result<(), Note> {
        let (dialect, text) = (self.source.dialect, &*self.block);
        let mut records = dialect.records(text);
        rows.clear();
        while let Some(record) = records.next(rows) {
            let cells = rows.cells.pop().expect("the record's row");
            let fault =
                |cause: String| Note::new(dialect.count_lines(&text[..record.start]), cause);
            dialect
                .check_encoding(record.is_utf8)
                .map_err(|cause| fault(cause.into()))?;
            add_row(rows, cells, self.source.width).map_err(|cause| fault(cause.to_string()))?;
            self.record_starts.resize(rows.len(), record.start);
        }
        Ok(())
    }
}

/// Divides scanned cells into rows, and says whether that went well. With `TRUSTS_WIDTH` it looks
/// only at the last separator of a row, and knows by their count whether it missed a line end.
fn find_rows<const TRUSTS_WIDTH: bool>(rows: &mut Rows, scanned: &Scanned, width: usize) -> bool {
    rows.cells.clear();
    rows.unreadable.clear();
    let (mut first, mut record_ends) = (0, 0);
    while first < scanned.cells {
        let (text, starts) = (&rows.text[..], &rows.starts[..=scanned.cells]);
        let is_last = |next: u32| ends_record(text[next as usize - 1]);
        let opening = text[starts[first] as usize];
        let is_whole = TRUSTS_WIDTH
            && width > 0
            && starts.get(first + width).is_some_and(|&next| is_last(next));
        record_ends += 1;
        if is_whole && (b'!'..FIRST_SEPARATOR).contains(&opening) {
            rows.cells.push(first as u32..(first + width) as u32);
            first += width;
        } else if ends_record(opening) {
            // A blank line, or the LF of a CRLF.
            first += 1;
        } else {
            let len = starts[first + 1..].iter().position(|&next| is_last(next));
            let end = first + 1 + len.expect("a block ends with a line end");
            if add_row(rows, first as u32..end as u32, width).is_err() {
                return false;
            }
            first = end;
        }
    }
    record_ends == scanned.record_ends
}

/// Adds a row of any number of cells, unless it is blank.
fn add_row(rows: &mut Rows, cells: Range<u32>, width: usize) -> Result<(), Exceeded> {
    if cells.len() > limits::COLUMNS {
        return Err(Exceeded::Columns);
    }
    rows.cells.push(cells);
    let row = rows.row(rows.len() - 1);
    if row.is_blank_from(0) {
        rows.cells.pop();
    } else if !row.is_blank_from(width) {
        let unreadable = (row.index, too_many_cells(row, width));
        rows.unreadable.push(unreadable);
    }
    Ok(())
}

#[cold]
fn too_many_cells(row: Row, width: usize) -> Reject {
    let extra = (width..row.width()).map(|column| String::from_utf8_lossy(row.cell(column)));
    let cause = format!(
        "{} cells where the table has {width}; the extra cells are: {}",
        row.width(),
        extra.collect::<Vec<_>>().join(",")
    );
    Reject::new(ErrorKind::Ragged, cause)
}
