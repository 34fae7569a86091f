//! The blocks of one file, or of one shard of it.

use std::ops::Range;

use super::Dialect;
use super::cutter::Cutter;
use super::items::{Item, Items};
use super::stream::Meter;
use crate::pipeline::block::{Block, Note};

pub struct Blocks {
    source: Source,
    meter: Meter,
}

enum Source {
    Records(Cutter),
    Items(ItemBlocks),
}

struct ItemBlocks {
    items: Box<dyn Items>,
    item: Item,
    file: String,
    block_bytes: usize,
    part: Range<u64>,
    /// A fault that waits until the items before it have been handed out.
    fault: Option<Note>,
}

impl Blocks {
    /// The records that end within `part`, and the number of lines before them.
    ///
    /// Only reading from the start can tell a line end from one inside quotes, so earlier parts
    /// are cut too, and dropped.
    pub(super) fn of_records(
        mut cutter: Cutter,
        dialect: Dialect,
        part: Range<u64>,
        mut meter: Meter,
    ) -> Result<(Self, u64), Note> {
        let (mut block, mut lines) = (Block::default(), 0);
        cutter.stop_at = part.start;
        while cutter
            .next(&mut block)
            .map_err(|fault| Note::new(lines, fault.text))?
        {
            lines += dialect.count_lines(block.records());
        }
        meter.advance_to(part.start);
        cutter.stop_at = part.end;
        let source = Source::Records(cutter);
        Ok((Self { source, meter }, lines))
    }

    /// The items that end within `part`.
    pub(super) fn of_items(
        items: Box<dyn Items>,
        file: String,
        block_bytes: usize,
        part: Range<u64>,
        mut meter: Meter,
    ) -> Self {
        meter.advance_to(part.start);
        let source = Source::Items(ItemBlocks {
            items,
            item: Item::default(),
            file,
            block_bytes,
            part,
            fault: None,
        });
        Self { source, meter }
    }

    /// Fills `block`, and says whether there was anything left to fill it with.
    pub(in crate::pipeline) fn next(&mut self, block: &mut Block) -> Result<bool, Note> {
        let (has_more, offset) = match &mut self.source {
            Source::Records(cutter) => (cutter.next(block)?, cutter.offset),
            Source::Items(items) => (items.next(block)?, items.item.end),
        };
        block.file_bytes = self.meter.advance_to(offset);
        Ok(has_more)
    }
}

impl ItemBlocks {
    fn next(&mut self, block: &mut Block) -> Result<bool, Note> {
        block.items.clear();
        block.item_lines.clear();
        let mut bytes = 0;
        while bytes < self.block_bytes && self.fault.is_none() && self.item.end < self.part.end {
            match self.items.next(&mut self.item) {
                Ok(true) if self.part.contains(&self.item.end) => {
                    for cell in [&self.file, &self.item.id, &self.item.text] {
                        block.items.push(cell.as_bytes());
                    }
                    block.item_lines.push(self.item.line);
                    bytes += self.item.text.len();
                }
                Ok(true) => {}
                Ok(false) => self.part.end = 0,
                Err(fault) => self.fault = Some(fault),
            }
        }
        match bytes {
            0 => self.fault.take().map_or(Ok(false), Err),
            _ => Ok(true),
        }
    }
}
