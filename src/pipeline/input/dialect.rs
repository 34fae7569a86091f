//! How a file spells its records, and the reference way to read them: the csv crate.

use std::borrow::Cow;
use std::io::{Chain, Read};

use encoding_rs::WINDOWS_1252;

use crate::pipeline::row::RowBuffer;

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub delimiter: u8,
    /// The byte that lines are numbered by: LF, or CR in a file that has no LF. Either ends a record.
    pub line_end: u8,
    pub is_declared_utf8: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            delimiter: b',',
            line_end: b'\n',
            is_declared_utf8: false,
        }
    }
}

#[inline]
pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Text as UTF-8 if it is that, else as Windows-1252.
pub fn decode(text: &[u8]) -> Cow<'_, str> {
    str::from_utf8(text).map_or_else(|_| windows_1252(text), Cow::Borrowed)
}

fn windows_1252(text: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(text).0
}

impl Dialect {
    pub fn count_lines(self, text: &[u8]) -> u64 {
        memchr::memchr_iter(self.line_end, text).count() as u64
    }

    /// Refuses text that is not the UTF-8 it was said to be.
    pub fn check_encoding(self, is_utf8: bool) -> Result<(), &'static str> {
        match self.is_declared_utf8 && !is_utf8 {
            true => Err("not the UTF-8 that its BOM or --encoding declares; \
                         if it is Windows text, add --encoding windows-1252"),
            false => Ok(()),
        }
    }

    pub fn records(self, text: &[u8]) -> Records<'_> {
        // The blank line keeps the reader from stripping a BOM that happens to start a block.
        let source = b"\n".as_slice().chain(text);
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true);
        Records {
            text,
            reader: builder.delimiter(self.delimiter).from_reader(source),
            record: csv::ByteRecord::new(),
        }
    }
}

/// A reader of the records in some text.
pub struct Records<'a> {
    text: &'a [u8],
    reader: csv::Reader<Chain<&'static [u8], &'a [u8]>>,
    record: csv::ByteRecord,
}

/// Where a record lies in the text.
pub struct Record {
    pub start: usize,
    pub end: usize,
    pub is_utf8: bool,
}

impl Records<'_> {
    /// Puts the next record's cells into `cells`, as Windows-1252 if the record is not UTF-8.
    pub fn next(&mut self, cells: &mut RowBuffer) -> Option<Record> {
        let after_last = self.offset();
        let read = self.reader.read_byte_record(&mut self.record);
        if !read.expect("flexible records in memory cannot fail") {
            return None;
        }
        let end = self.offset();
        let text = &self.text[after_last..end];
        let is_utf8 = str::from_utf8(text).is_ok();
        cells.clear();
        for cell in &self.record {
            match is_utf8 {
                true => cells.push(cell),
                false => cells.push(windows_1252(cell).as_bytes()),
            }
        }
        let blank_lines = text.iter().take_while(|&&byte| is_line_end(byte)).count();
        Some(Record {
            start: after_last + blank_lines,
            end,
            is_utf8,
        })
    }

    fn offset(&self) -> usize {
        (self.reader.position().byte() as usize).saturating_sub(1)
    }
}
