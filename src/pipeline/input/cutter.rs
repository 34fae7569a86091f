//! Cuts CSV text into blocks that end where a record ends.

use std::io::{self, BufRead};
use std::ops::Range;

use super::dialect::is_line_end;
use super::limits::{Exceeded, RECORD_BYTES};
use super::scan;
use crate::pipeline::block::{Block, Note};

/// Finds the end of the last whole record in text that starts with a record.
#[derive(Default)]
pub struct RecordEnds {
    /// The quoted stretches of the text last searched; an open one runs to `usize::MAX`.
    quoted: Vec<Range<usize>>,
    /// Whether it held any quote, even a stray one.
    has_quotes: bool,
}

impl RecordEnds {
    pub fn last(&mut self, text: &[u8], delimiter: u8) -> Option<usize> {
        self.find_quoted(text, delimiter);
        let mut end = text.len();
        for quoted in self.quoted.iter().rev().chain([&(0..0)]) {
            let start = quoted.end.min(end);
            if let Some(at) = memchr::memrchr2(b'\n', b'\r', &text[start..end]) {
                return Some(start + at + 1);
            }
            end = quoted.start;
        }
        None
    }

    fn is_open(&self) -> bool {
        let last = self.quoted.last();
        last.is_some_and(|quoted| quoted.end == usize::MAX)
    }

    /// A quote opens a cell only at the cell's start, as in the csv crate; `5" chip` opens nothing.
    fn find_quoted(&mut self, text: &[u8], delimiter: u8) {
        self.quoted.clear();
        self.has_quotes = memchr::memchr(b'"', text).is_some();
        if !self.has_quotes {
            return;
        }
        scan::for_each_quote(text, |at| match self.quoted.last_mut() {
            Some(last) if last.end == usize::MAX => last.end = at + 1,
            // The second of a doubled quote.
            Some(last) if last.end == at => last.end = usize::MAX,
            _ if at == 0 || text[at - 1] == delimiter || is_line_end(text[at - 1]) => {
                self.quoted.push(at..usize::MAX);
            }
            _ => {}
        });
    }
}

pub struct Cutter {
    reader: Box<dyn BufRead + Send>,
    delimiter: u8,
    block_bytes: usize,
    /// The start of a record that the last block left over.
    carried: Vec<u8>,
    ends: RecordEnds,
    /// How far the text has been read.
    pub offset: u64,
    /// Records that end past this offset are left unread.
    pub stop_at: u64,
    at_end: bool,
}

impl Cutter {
    /// `reader` stands at `offset` in the text, at the start of a record.
    pub fn new(
        reader: Box<dyn BufRead + Send>,
        offset: u64,
        delimiter: u8,
        block_bytes: usize,
    ) -> Self {
        Self {
            reader,
            delimiter,
            block_bytes,
            carried: Vec::new(),
            ends: RecordEnds::default(),
            offset,
            stop_at: u64::MAX,
            at_end: false,
        }
    }

    /// Fills `block` with whole records, and says whether there were any.
    pub fn next(&mut self, block: &mut Block) -> Result<bool, Note> {
        let buffer = &mut block.buffer;
        let mut len = self.carried.len();
        room(buffer, 0..len).copy_from_slice(&self.carried);
        while !self.at_end && self.offset < self.stop_at {
            // Never reading past the limit makes it exact, wherever the blocks are cut.
            let wanted = self.block_bytes.max(len).min(RECORD_BYTES + 1 - len);
            let wanted = (wanted as u64).min(self.stop_at - self.offset) as usize;
            let read = self.fill(room(buffer, len..len + wanted));
            len += read.map_err(|error| Note::new(0, error))?;
            if self.at_end && len > 0 {
                room(buffer, len..len + 1)[0] = b'\n';
                len += 1;
            }
            let end = self.ends.last(&buffer[..len], self.delimiter);
            if let Some(end) = end {
                self.carried.clear();
                self.carried.extend_from_slice(&buffer[end..len]);
                block.len = end;
                block.has_quotes = self.ends.has_quotes;
                return Ok(true);
            }
            if len > RECORD_BYTES {
                let is_open = self.ends.is_open();
                let exceeded = if is_open {
                    Exceeded::Quote
                } else {
                    Exceeded::Record
                };
                return Err(Note::new(0, exceeded));
            }
        }
        if self.at_end && len > 0 {
            return Err(Note::new(0, "a quote in this record is never closed"));
        }
        self.carried = buffer[..len].to_vec();
        Ok(false)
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

fn room(buffer: &mut Vec<u8>, range: Range<usize>) -> &mut [u8] {
    if buffer.len() < range.end {
        buffer.resize(range.end, 0);
    }
    &mut buffer[range]
}
