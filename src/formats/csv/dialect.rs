//! How a file delimits its records, and the reference way to read them: the csv crate.

use std::io::{Chain, Read};
use std::ops::Range;

use super::ruled::Ruling;
use crate::formats::encoding::{BOM, is_line_end};

/// Of delimiters that fit equally well, the later in this list wins. Cells between tabs or semicolons
/// often hold commas, and cells between commas often hold bars.
pub const DELIMITERS: [u8; 4] = [b'|', b',', b';', b'\t'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub delimiter: u8,
    /// The byte that lines are numbered by: CR if the first line ends in a lone CR, else LF.
    /// Both bytes always end a record.
    pub line_end: u8,
    pub ruling: Option<Ruling>,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            delimiter: b',',
            line_end: b'\n',
            ruling: None,
        }
    }
}

impl Dialect {
    pub fn with_delimiter(self, delimiter: u8) -> Self {
        Self { delimiter, ..self }
    }

    pub fn count_lines(self, text: &[u8]) -> u64 {
        memchr::memchr_iter(self.line_end, text).count() as u64
    }

    /// Whether quotes may join cells or lines of this text.
    pub fn has_quotes(self, text: &[u8]) -> bool {
        self.ruling.is_none() && memchr::memchr(b'"', text).is_some()
    }

    pub fn records(self, text: &[u8]) -> Records<'_> {
        // Making a csv reader costs more than scoring a small file, and text without quotes needs
        // only to be split.
        let reader = self.has_quotes(text).then(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true);
            builder.delimiter(self.delimiter);
            // The blank line keeps the csv crate from stripping a BOM that happens to start a block.
            builder.from_reader(b"\n".as_slice().chain(text))
        });
        Records {
            text,
            dialect: self,
            offset: 0,
            reader,
            record: csv::ByteRecord::new(),
        }
    }
}

/// A reader of the records in some text.
pub struct Records<'a> {
    text: &'a [u8],
    dialect: Dialect,
    /// Where the last record ended.
    offset: usize,
    reader: Option<csv::Reader<Chain<&'static [u8], &'a [u8]>>>,
    record: csv::ByteRecord,
}

impl Records<'_> {
    /// The cells of the last record.
    pub fn cells(&self) -> &csv::ByteRecord {
        &self.record
    }

    /// Reads the next record, and says where it lies in the text.
    pub fn next(&mut self) -> Option<Range<usize>> {
        let rest = &self.text[self.offset..];
        let start = self.offset + rest.iter().position(|&byte| !is_line_end(byte))?;
        self.offset = self.read(start);
        if let Some(first) = self
            .record
            .get(0)
            .and_then(|cell| cell.strip_prefix(BOM.as_bytes()))
        {
            self.record = [first]
                .into_iter()
                .chain(self.record.iter().skip(1))
                .collect();
        }
        Some(start..self.offset)
    }

    /// Reads the record that begins at `start`, and gives its end.
    fn read(&mut self, start: usize) -> usize {
        if let Some(reader) = &mut self.reader {
            let read = reader.read_byte_record(&mut self.record);
            read.expect("flexible records in memory cannot fail");
            return reader.position().byte() as usize - 1;
        }
        let rest = &self.text[start..];
        let len = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        self.record.clear();
        let (line, delimiter) = (&rest[..len], self.dialect.delimiter);
        match self.dialect.ruling {
            Some(ruling) => ruling.split(line, &mut self.record),
            None => self.record.extend(line.split(|&byte| byte == delimiter)),
        }
        start + rest.len().min(len + 1)
    }
}
