//! The source for files that are no tables. Each item becomes a row of three cells: the file's
//! name, the item's id and its text.

use std::ops::Range;
use std::sync::Mutex;

use super::unpack::Meter;
use super::{Reader, Source};
use crate::table::{Note, Rows};

/// One item, with the line on which it starts and the offset at which it ends.
#[derive(Default)]
pub struct Framed {
    pub id: String,
    pub text: String,
    pub line: u64,
    pub end: u64,
}

/// Finds the items of a file, one after another.
pub trait Framer: Send {
    /// Reads the next item into `item`, and says whether there was one.
    fn next(&mut self, item: &mut Framed) -> Result<bool, Note>;
}

pub struct ItemSource {
    file: String,
    block_bytes: usize,
    unread: Mutex<Unread>,
}

struct Unread {
    framer: Box<dyn Framer>,
    item: Framed,
    part: Range<u64>,
    meter: Meter,
    /// A fault that waits until the items before it have been handed out.
    fault: Option<Note>,
}

impl ItemSource {
    /// The items that end within `part`.
    pub fn new(
        framer: Box<dyn Framer>,
        file: String,
        block_bytes: usize,
        part: Range<u64>,
        mut meter: Meter,
    ) -> Self {
        meter.advance_to(part.start);
        let unread = Mutex::new(Unread {
            framer,
            item: Framed::default(),
            part,
            meter,
            fault: None,
        });
        Self {
            file,
            block_bytes,
            unread,
        }
    }
}

impl Source for ItemSource {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(ItemReader {
            source: self,
            lines: Vec::new(),
        })
    }

    /// Items know their lines in the file, so their blocks count none.
    fn first_line(&self) -> u64 {
        0
    }
}

struct ItemReader<'a> {
    source: &'a ItemSource,
    lines: Vec<u64>,
}

impl Reader for ItemReader<'_> {
    fn take(&mut self, rows: &mut Rows) -> Result<Option<u64>, Note> {
        let source = self.source;
        let Unread {
            framer,
            item,
            part,
            meter,
            fault,
        } = &mut *source.unread.lock().expect("no worker panics");
        rows.reset(3);
        self.lines.clear();
        let mut bytes = 0;
        while bytes < source.block_bytes && fault.is_none() && item.end < part.end {
            match framer.next(item) {
                Ok(true) if part.contains(&item.end) => {
                    rows.push([&source.file, &item.id, &item.text]);
                    self.lines.push(item.line);
                    bytes += item.text.len();
                }
                Ok(true) => {}
                Ok(false) => part.end = 0,
                Err(found) => *fault = Some(found),
            }
        }
        match bytes {
            0 => fault.take().map_or(Ok(None), Err),
            _ => Ok(Some(meter.advance_to(item.end))),
        }
    }

    fn split(&mut self, _: &mut Rows) -> Result<u64, Note> {
        Ok(0)
    }

    fn line(&self, _: &Rows, row: usize) -> u64 {
        self.lines[row]
    }
}
