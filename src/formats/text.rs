//! Frames the items of a text file that is not a table: one a line, or one a paragraph.

use std::io::{BufRead, Read};

use super::csv::{Dialect, decode, is_line_end};
use super::items::{Framed, Framer};
use super::limits::{Exceeded, RECORD_BYTES};
use crate::table::{Note, TextFraming};

pub struct TextItems {
    reader: Box<dyn BufRead + Send>,
    framing: TextFraming,
    dialect: Dialect,
    is_past_titles: bool,
    line: Vec<u8>,
    lines: u64,
    offset: u64,
    count: u64,
}

impl TextItems {
    pub fn new(
        reader: Box<dyn BufRead + Send>,
        framing: TextFraming,
        dialect: Dialect,
        may_have_titles: bool,
    ) -> Self {
        Self {
            reader,
            framing,
            dialect,
            is_past_titles: !may_have_titles,
            line: Vec::new(),
            lines: 0,
            offset: 0,
            count: 0,
        }
    }

    /// Reads a line into `self.line`, without its end, and says whether there was one.
    fn read_line(&mut self) -> Result<bool, Note> {
        self.line.clear();
        self.lines += 1;
        let mut limited = self.reader.by_ref().take(RECORD_BYTES as u64 + 3);
        let read = limited.read_until(self.dialect.line_end, &mut self.line);
        let len = read.map_err(|error| Note::new(self.lines, error))?;
        self.offset += len as u64;
        while self.line.pop_if(|byte| is_line_end(*byte)).is_some() {}
        let checked = self
            .dialect
            .check_encoding(str::from_utf8(&self.line).is_ok());
        checked.map_err(|cause| Note::new(self.lines, cause))?;
        if self.line.len() > RECORD_BYTES {
            Err(Note::new(self.lines, Exceeded::Record))
        } else {
            Ok(len > 0)
        }
    }
}

impl Framer for TextItems {
    fn next(&mut self, item: &mut Framed) -> Result<bool, Note> {
        item.text.clear();
        while self.read_line()? {
            let line = decode(&self.line);
            // Files joined end to end keep their BOMs, and spreadsheets pad blank rows.
            let line = line.trim_start_matches('\u{feff}');
            let is_padding = |c| !self.framing.is_paragraphs && matches!(c, ',' | ';');
            if line.chars().all(|c| c.is_whitespace() || is_padding(c)) {
                if item.text.is_empty() {
                    continue;
                } else {
                    break;
                }
            }
            if (self.framing.is_comment)(line) {
                continue;
            }
            self.is_past_titles = self.is_past_titles || (self.framing.resembles_item)(line);
            if !self.is_past_titles {
                continue;
            }
            if item.text.is_empty() {
                item.line = self.lines
            } else {
                item.text.push('\n')
            }
            item.text.push_str(line);
            item.end = self.offset;
            if item.text.len() > RECORD_BYTES {
                return Err(Note::new(item.line, Exceeded::Record));
            }
            if !self.framing.is_paragraphs {
                break;
            }
        }
        self.count += 1;
        item.id.clear();
        item.id.push_str(itoa::Buffer::new().format(self.count));
        Ok(!item.text.is_empty())
    }
}
