//! Cuts CSV text into blocks that end where an item ends: a record, or a group of records.

use std::io::{self, BufRead};
use std::ops::{Range, RangeInclusive};

use super::dialect::is_line_end;
use super::{Dialect, scan};
use crate::formats::Buffer;
use crate::formats::limits::{Exceeded, RECORD_BYTES};
use crate::table::{Note, are_blank, group_of};

/// How far back the start of the last group is looked for at first.
const USUAL_GROUP_BYTES: usize = 1 << 10;

/// The end of the last whole record in text that starts with a record; 0 if there is none.
pub fn last_record_end(text: &[u8], delimiter: u8) -> usize {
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
    if memchr::memchr(b'"', lines).is_none() {
        return lines.len();
    }
    let scanned = scan::last_record_end(lines, delimiter);
    scanned.unwrap_or_else(|| last_outside(&quoted_stretches(text, delimiter)))
}

/// An open one runs to `usize::MAX`. A quote opens a cell only at the cell's start, as in the csv
/// crate; `5" chip` opens nothing.
fn quoted_stretches(text: &[u8], delimiter: u8) -> Vec<Range<usize>> {
    let mut quoted: Vec<Range<usize>> = Vec::new();
    for at in memchr::memchr_iter(b'"', text) {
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
    let mut stretches = quoted_stretches(text, dialect.delimiter).into_iter();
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
fn last_group_start(text: &[u8], dialect: Dialect, column: usize) -> usize {
    let mut tail_len = USUAL_GROUP_BYTES;
    loop {
        let tail = last_record_end(
            &text[..text.len().saturating_sub(tail_len)],
            dialect.delimiter,
        );
        let mut records = dialect.records(&text[tail..]);
        let (mut last, mut start) = (None::<Vec<u8>>, None);
        while let Some(record) = records.next() {
            let group = group_of(records.cells().get(column).unwrap_or_default());
            if !are_blank(records.cells()) && last.as_deref() != Some(group) {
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

pub struct Cutter {
    reader: Box<dyn BufRead + Send>,
    pub dialect: Dialect,
    group_column: Option<usize>,
    /// The least and the most that is read at once.
    read_bytes: RangeInclusive<usize>,
    /// The start of an item that the last block left over.
    carried: Vec<u8>,
    /// How far the text has been read.
    pub offset: u64,
    /// Items that are not known to end by this offset are left unread.
    pub stop_at: u64,
    at_end: bool,
}

impl Cutter {
    /// `reader` stands at `offset` in the text, at the start of a record.
    pub fn new(
        reader: Box<dyn BufRead + Send>,
        offset: u64,
        dialect: Dialect,
        group_column: Option<usize>,
        read_bytes: RangeInclusive<usize>,
    ) -> Self {
        Self {
            reader,
            dialect,
            group_column,
            read_bytes,
            carried: Vec::new(),
            offset,
            stop_at: u64::MAX,
            at_end: false,
        }
    }

    /// Fills `block` with whole items, and says whether there were any.
    pub fn next(&mut self, block: &mut Buffer) -> Result<bool, Note> {
        block.truncate(0);
        block.extend(&self.carried);
        while !self.at_end && self.offset < self.stop_at {
            // Reads grow with a long item, so that it is not searched again and again.
            let len = block.len();
            let wanted = len.clamp(*self.read_bytes.start(), *self.read_bytes.end());
            // Never reading past the limit makes it exact, wherever the blocks are cut.
            let wanted = wanted.min(RECORD_BYTES + 1 - len);
            let wanted = (wanted as u64).min(self.stop_at - self.offset) as usize;
            let read = self.fill(&mut block.room(wanted)[..wanted]);
            block.advance(read.map_err(|error| Note::new(0, error))?);
            if self.at_end && !block.is_empty() {
                block.extend(b"\n");
            }
            let has_line_end = memchr::memchr2(b'\n', b'\r', &block[len..]).is_some();
            let end = if has_line_end {
                self.last_item_end(block)
            } else {
                0
            };
            if end > 0 {
                self.carried.clear();
                self.carried.extend_from_slice(&block[end..]);
                block.truncate(end);
                return Ok(true);
            }
            if block.len() > RECORD_BYTES {
                return Err(Note::new(0, self.exceeded(block)));
            }
        }
        if self.at_end && !block.is_empty() {
            return Err(Note::new(0, "a quote in this record is never closed"));
        }
        self.carried = block.to_vec();
        Ok(false)
    }

    fn last_item_end(&self, text: &[u8]) -> usize {
        let records_end = last_record_end(text, self.dialect.delimiter);
        match self.group_column.filter(|_| !self.at_end) {
            Some(column) => last_group_start(&text[..records_end], self.dialect, column),
            None => records_end,
        }
    }

    fn exceeded(&self, text: &[u8]) -> Exceeded {
        match quoted_stretches(text, self.dialect.delimiter).pop() {
            _ if last_record_end(text, self.dialect.delimiter) > 0 => Exceeded::Group,
            Some(quoted) if quoted.end == usize::MAX => Exceeded::Quote,
            _ => Exceeded::Record,
        }
    }

    /// Filling the buffer whatever sizes the reads come in keeps the cuts the same on every run.
    fn fill(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut len = 0;
        while len < buffer.len() && !self.at_end {
            match self.reader.read(&mut buffer[len..]) {
                Ok(0) => self.at_end = true,
                Ok(read) => len += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        self.offset += len as u64;
        Ok(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_record_brings_few_others_into_its_block() {
        let text = "x".repeat(70_000) + &"\n1".repeat(70_000);
        let reader = Box::new(io::Cursor::new(text));
        let mut cutter = Cutter::new(reader, 0, Dialect::default(), None, 10..=100);
        let (mut block, mut lines) = (Buffer::default(), Vec::new());
        while cutter.next(&mut block).unwrap() {
            lines.push(cutter.dialect.count_lines(&block));
        }
        assert_eq!(lines.iter().sum::<u64>(), 70_001);
        assert!(lines.iter().all(|&lines| lines <= 50));
    }
}
