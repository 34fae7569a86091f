//! Items that can be found only one after another, and gathering them into blocks.

use std::ops::Range;

use crate::formats::unpack::Meter;
use crate::table::Note;

/// Takes an item's id, its text and its first line.
pub type AddItem<'a> = &'a mut dyn FnMut(&str, &str, u64);

#[derive(Default)]
pub struct FramedItem {
    pub id: String,
    pub text: String,
    /// The line on which the item starts, and the offset at which it ends.
    pub line: u64,
    pub end: u64,
}

pub trait Framer: Send {
    /// Reads the next item into `item`, and says whether there was one.
    fn next(&mut self, item: &mut FramedItem) -> Result<bool, Note>;
}

/// The items of a framer that end within one part of its file.
pub struct FramedBlocks {
    framer: Box<dyn Framer>,
    item: FramedItem,
    block_bytes: usize,
    part: Range<u64>,
    meter: Meter,
    /// A fault that waits until the items before it have been taken.
    fault: Option<Note>,
}

impl FramedBlocks {
    pub fn new(
        framer: Box<dyn Framer>,
        block_bytes: usize,
        part: Range<u64>,
        mut meter: Meter,
    ) -> Self {
        meter.advance_to(part.start);
        Self {
            framer,
            item: FramedItem::default(),
            block_bytes,
            part,
            meter,
            fault: None,
        }
    }

    /// Adds the items of the next block, and gives the number of the file's bytes that they stand
    /// for; `None` at the end.
    pub fn take(&mut self, add: AddItem) -> Result<Option<u64>, Note> {
        let (item, mut bytes) = (&mut self.item, 0);
        while bytes < self.block_bytes && self.fault.is_none() && item.end < self.part.end {
            match self.framer.next(item) {
                Ok(true) if self.part.contains(&item.end) => {
                    add(&item.id, &item.text, item.line);
                    bytes += item.text.len();
                }
                Ok(true) => {}
                Ok(false) => self.part.end = 0,
                Err(fault) => self.fault = Some(fault),
            }
        }
        match bytes {
            0 => self.fault.take().map_or(Ok(None), Err),
            _ => Ok(Some(self.meter.advance_to(item.end))),
        }
    }
}
