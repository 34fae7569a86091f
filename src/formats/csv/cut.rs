//! Finds where the items of CSV text end: its records, or its groups of records.

use std::ops::Range;

use super::{Dialect, Screen, scan};
use crate::formats::blocks::Boundary;
use crate::formats::encoding::is_line_end;
use crate::formats::limits::Exceeded;
use crate::table::{Note, group_of};

/// The search for the last group's start first covers this many bytes at the end of the text.
const TYPICAL_GROUP_BYTES: usize = 1 << 10;

/// The end of the last whole record in text that starts with a record; 0 if there is none.
pub fn last_record_end(text: &[u8], dialect: Dialect) -> usize {
    let last_outside = |quoted: &[Range<usize>]| {
        let mut end = text.len();
        for quoted in quoted.iter().rev().chain([&(0..0)]) {
            let start = quoted.end.min(end);
            if let Some(at) = memchr::memrchr2(b'\n', b'\r', &text[start..end]) {
                return start + at + 1;
            }
            end = quoted.start;
        }
        0
    };
    // A cut just after a quote would look like a stray one, so only whole lines are scanned.
    let lines = &text[..last_outside(&[])];
    if !dialect.has_quotes(lines) {
        return lines.len();
    }
    let scanned = scan::last_record_end(lines, dialect.delimiter);
    scanned.unwrap_or_else(|| last_outside(&quoted_stretches(text, dialect)))
}

/// The ranges of the quoted cells. The range of an unclosed cell ends at `usize::MAX`. A quote
/// opens a cell only at the cell's start, as in the csv crate; `5" chip` opens nothing.
fn quoted_stretches(text: &[u8], dialect: Dialect) -> Vec<Range<usize>> {
    let (mut quoted, delimiter) = (Vec::<Range<usize>>::new(), dialect.delimiter);
    for at in memchr::memchr_iter(b'"', text).take_while(|_| dialect.ruling.is_none()) {
        match quoted.last_mut() {
            Some(last) if last.end == usize::MAX => last.end = at + 1,
            // The second of a doubled quote.
            Some(last) if last.end == at => last.end = usize::MAX,
            _ if at == 0 || text[at - 1] == delimiter || is_line_end(text[at - 1]) => {
                quoted.push(at..usize::MAX);
            }
            _ => {}
        }
    }
    quoted
}

/// The first quoted cell that runs over a line end and closes in the middle of a cell: where it
/// starts, and the fault.
pub fn swallowed_rows(text: &[u8], dialect: Dialect) -> Option<(usize, Note)> {
    let ends_cell = |byte: &u8| *byte == dialect.delimiter || is_line_end(*byte);
    let swallows = |quoted: &Range<usize>| {
        let after = text.get(quoted.end..).unwrap_or_default().iter();
        let mut rest_of_cell = after.take_while(|byte| !ends_cell(byte));
        rest_of_cell.any(|byte| !byte.is_ascii_whitespace())
            && text[quoted.clone()].iter().any(|&byte| is_line_end(byte))
    };
    let mut stretches = quoted_stretches(text, dialect).into_iter();
    let quoted = stretches.find(swallows)?;
    let cause = "a quote opens a cell and closes in the middle of a later one, which swallows \
        the rows between; remove the first quote, or close its cell";
    let fault = Note {
        more_lines: dialect.count_lines(&text[quoted.clone()]),
        ..Note::new(dialect.count_lines(&text[..quoted.start]), cause)
    };
    Some((quoted.start, fault))
}

/// Where the last group among whole records starts.
fn last_group_start(text: &[u8], dialect: Dialect, screen: &Screen, column: usize) -> usize {
    let mut tail_len = TYPICAL_GROUP_BYTES;
    loop {
        let before_tail = &text[..text.len().saturating_sub(tail_len)];
        let tail = last_record_end(before_tail, dialect);
        let mut records = dialect.records(&text[tail..]);
        let (mut last, mut start) = (None::<Vec<u8>>, None);
        while let Some(record) = records.next() {
            let group = group_of(records.cells().get(column).unwrap_or_default());
            if last.as_deref() != Some(group) && screen.is_row(records.cells().iter()) {
                start = last.replace(group.to_vec()).map(|_| tail + record.start);
            }
        }
        match (start, last) {
            (Some(start), _) => return start,
            (None, Some(_)) if tail == 0 => return 0,
            (None, None) if tail == 0 => return text.len(),
            _ => tail_len *= 4,
        }
    }
}

/// Finds the ends of records, or of groups of records if there is a `group_column`.
pub struct RecordEnds {
    pub dialect: Dialect,
    pub screen: Screen,
    pub group_column: Option<usize>,
}

impl Boundary for RecordEnds {
    fn last_item_end(&self, text: &[u8], is_all: bool) -> usize {
        let records_end = last_record_end(text, self.dialect);
        match self.group_column.filter(|_| !is_all) {
            Some(column) => {
                last_group_start(&text[..records_end], self.dialect, &self.screen, column)
            }
            None => records_end,
        }
    }

    fn too_long(&self, text: &[u8]) -> Note {
        let exceeded = match quoted_stretches(text, self.dialect).pop() {
            _ if last_record_end(text, self.dialect) > 0 => Exceeded::Group,
            Some(quoted) if quoted.end == usize::MAX => Exceeded::Quote,
            _ => Exceeded::Record,
        };
        Note::new(0, exceeded)
    }

    fn unfinished(&self, _: &[u8]) -> Note {
        Note::new(0, "a quote in this record is never closed")
    }
}
