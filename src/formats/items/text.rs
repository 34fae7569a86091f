//! Frames the items of a text file that is not a table: one a line, or one a paragraph.

use std::io::{BufRead, Read};

use super::framer::{FramedItem, Framer};
use crate::formats::Stream;
use crate::formats::csv::Dialect;
use crate::formats::encoding::{self, BOM, is_line_end, whole_characters};
use crate::formats::limits::{Exceeded, RECORD_BYTES};
use crate::formats::structure::{Passed, PassedKind};
use crate::table::{Note, TextFraming};

pub struct TextItems<R> {
    reader: R,
    framing: TextFraming,
    dialect: Dialect,
    may_have_titles: bool,
    /// The last line that was read, its number, and the offset of its end.
    line: Vec<u8>,
    line_number: u64,
    offset: u64,
    item_count: u64,
    /// The first titles and comments.
    pub passed: Vec<Passed>,
}

impl<'a> TextItems<&'a [u8]> {
    pub fn of_head(stream: &'a Stream, framing: TextFraming) -> Self {
        let (dialect, may_have_titles) = (stream.dialect(), may_have_titles(stream, framing));
        Self::new(stream.head(), framing, dialect, may_have_titles)
    }
}

impl TextItems<Box<dyn BufRead + Send>> {
    pub fn of_whole(stream: Stream, framing: TextFraming) -> Self {
        let (dialect, may_have_titles) = (stream.dialect(), may_have_titles(&stream, framing));
        Self::new(stream.into_reader(0), framing, dialect, may_have_titles)
    }
}

/// If the head shows no item, no line is taken for a title, so that every line gets its error.
fn may_have_titles(stream: &Stream, framing: TextFraming) -> bool {
    let head = stream.head_text();
    head.split(['\n', '\r']).any(framing.resembles_item)
}

impl<R: BufRead> TextItems<R> {
    fn new(reader: R, framing: TextFraming, dialect: Dialect, may_have_titles: bool) -> Self {
        Self {
            reader,
            framing,
            dialect,
            may_have_titles,
            line: Vec::new(),
            line_number: 0,
            offset: 0,
            item_count: 0,
            passed: Vec::new(),
        }
    }

    /// Why a line is passed over; `None` if the line is part of an item.
    fn kind_of(&self, line: &str, is_inside_item: bool) -> Option<PassedKind> {
        let framing = self.framing;
        let is_padding = |c| framing.has_padded_blanks && matches!(c, ',' | ';' | '\t');
        let may_be_title = self.may_have_titles
            && (framing.is_paragraphs || self.item_count == 0)
            // Inside an item, a line without a word may be a drawn rule or a garbled row.
            && (!is_inside_item
                || line.matches(char::is_alphabetic).nth(2).is_some()
                || is_numbering(line)
                || framing.has_padded_blanks && is_number(line.trim_matches(is_padding)));
        if line.chars().all(|c| c.is_whitespace() || is_padding(c)) {
            Some(PassedKind::Blank)
        } else if (framing.is_comment)(line) {
            Some(PassedKind::Comment)
        } else {
            (may_be_title && !(framing.resembles_item)(line)).then_some(PassedKind::Title)
        }
    }

    /// Reads a line into `self.line`, without its end, and says whether there was one.
    fn read_line(&mut self) -> Result<bool, Note> {
        self.line.clear();
        self.line_number += 1;
        let mut limited = self.reader.by_ref().take(RECORD_BYTES as u64 + 3);
        let read = limited.read_until(self.dialect.line_end, &mut self.line);
        let len = read.map_err(|error| Note::new(self.line_number, encoding::cause(&error)))?;
        self.offset += len as u64;
        while self.line.pop_if(|byte| is_line_end(*byte)).is_some() {}
        if self.line.len() > RECORD_BYTES {
            return Err(Note::new(self.line_number, Exceeded::Record));
        }
        Ok(len > 0)
    }
}

/// `2.` or `2)`.
fn is_numbering(line: &str) -> bool {
    let number = line.trim().strip_suffix(['.', ')', ':']);
    number.is_some_and(is_number)
}

fn is_number(text: &str) -> bool {
    text.parse::<u32>().is_ok()
}

impl<R: BufRead + Send> Framer for TextItems<R> {
    fn next(&mut self, item: &mut FramedItem) -> Result<bool, Note> {
        item.text.clear();
        while self.read_line()? {
            let line = whole_characters(&self.line).trim_start_matches(BOM);
            if let Some(kind) = self.kind_of(line, !item.text.is_empty()) {
                if kind != PassedKind::Blank && self.passed.len() < Passed::MOST_KEPT {
                    self.passed
                        .push(Passed::new(self.line_number, kind, line.as_bytes()));
                }
                if item.text.is_empty() || kind == PassedKind::Comment {
                    continue;
                }
                break;
            }
            if item.text.is_empty() {
                item.line = self.line_number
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
        self.item_count += 1;
        item.id.clear();
        item.id
            .push_str(itoa::Buffer::new().format(self.item_count));
        Ok(!item.text.is_empty())
    }
}
