//! How a file delimits its records, and the reference way to read them: the csv crate.

use std::io::{Chain, Read};
use std::ops::Range;

use crate::formats::encoding::is_line_end;

/// Of delimiters that fit equally well the later wins: the cells of a tab or semicolon file often
/// hold commas, and those of a comma file bars.
pub const DELIMITERS: [u8; 4] = [b'|', b',', b';', b'\t'];

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub delimiter: u8,
    /// The byte that lines are numbered by: CR if the first line ends in that alone, else LF.
    /// Either ends a record.
    pub line_end: u8,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            delimiter: b',',
            line_end: b'\n',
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

    pub fn records(self, text: &[u8]) -> Records<'_> {
        // Making a csv reader costs more than scoring a small file, and without quotes it would
        // only split.
        let reader = text.contains(&b'"').then(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true);
            builder.delimiter(self.delimiter);
            // The blank line keeps it from stripping a BOM that happens to start a block.
            builder.from_reader(b"\n".as_slice().chain(text))
        });
        Records {
            text,
            delimiter: self.delimiter,
            offset: 0,
            reader,
            record: csv::ByteRecord::new(),
        }
    }
}

/// A reader of the records in some text.
pub struct Records<'a> {
    text: &'a [u8],
    delimiter: u8,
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
        self.record
            .extend(rest[..len].split(|&byte| byte == self.delimiter));
        start + rest.len().min(len + 1)
    }
}
