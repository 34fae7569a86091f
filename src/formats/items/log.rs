//! Logs, whose items have starts that can be searched for. So a block is cut without being read.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::framer::AddItem;
use crate::files::Compression;
use crate::formats::Buffer;
use crate::formats::blocks::{Blocks, Boundary};
use crate::formats::csv::Dialect;
use crate::formats::encoding::whole_characters;
use crate::formats::limits::{Exceeded, LONG_ITEM_BYTES, RECORD_BYTES};
use crate::table::{ErrorKind, LogFormat, LogFraming, Note, Reject};

/// Cuts a log where an item starts. Without a format any place will do.
pub struct ItemStarts(pub LogFraming);

impl ItemStarts {
    fn has_long_items(&self) -> bool {
        self.0.format.is_some_and(LogFormat::has_long_items)
    }
}

impl Boundary for ItemStarts {
    fn last_item_end(&self, text: &[u8], is_all: bool) -> usize {
        match self.0.format {
            Some(format) if !is_all => format.last_end(text),
            _ => text.len(),
        }
    }

    /// A missing line end shows that an item is cut off.
    fn ends_last_line(&self) -> bool {
        false
    }

    fn count_items(&self, text: &[u8]) -> u64 {
        let Some(format) = self.0.format.filter(|_| self.0.id_column.is_none()) else {
            return 0;
        };
        let (mut rest, mut items) = (whole_characters(text), 0);
        while let Some(item) = format.first_item(rest) {
            (rest, items) = (&rest[item.end..], items + 1);
        }
        items
    }

    fn most_bytes(&self) -> usize {
        if self.has_long_items() {
            LONG_ITEM_BYTES
        } else {
            RECORD_BYTES
        }
    }

    fn too_long(&self, _: &[u8]) -> Note {
        Note::new(
            0,
            if self.has_long_items() {
                Exceeded::LongItem
            } else {
                Exceeded::Record
            },
        )
    }

    fn unfinished(&self, _: &[u8]) -> Note {
        unreachable!("the end of the text ends an item")
    }
}

pub struct LogBlocks {
    blocks: Blocks,
    pub framing: LogFraming,
    dialect: Dialect,
    /// The id of an item that has none of its own.
    file_stem: String,
    /// The first line of the next block. Errors name lines, so a block must know its own.
    next_line: AtomicU64,
    items_taken: AtomicU64,
    /// Whether a file that is no log has shown any text.
    has_text: AtomicBool,
    has_begun: AtomicBool,
}

#[derive(Default)]
pub struct LogBlock {
    text: Buffer,
    first_line: u64,
    pub earlier_items: u64,
    /// Whether a block came before, so that any other text at its start has had its row.
    is_later: bool,
    /// The line of the first text of a file that is no log, if it is in this block.
    refused_line: Option<u64>,
}

impl LogBlocks {
    pub fn new(blocks: Blocks, framing: LogFraming, dialect: Dialect, file: &str) -> Self {
        let plain = Compression::strip_extension(Path::new(file));
        let stem = plain.file_stem().unwrap_or_default();
        Self {
            next_line: blocks.first_line.into(),
            items_taken: blocks.earlier_items.into(),
            has_text: false.into(),
            has_begun: blocks.follows_others.into(),
            blocks,
            framing,
            dialect,
            file_stem: stem.to_string_lossy().into(),
        }
    }

    /// Takes the next block, if there is one, and says how many bytes of the file it stands for.
    pub fn take(&self, block: &mut LogBlock) -> Result<Option<u64>, Note> {
        let taken = self.blocks.take(&mut block.text);
        let lines = self.dialect.count_lines(&block.text);
        block.first_line = self.next_line.fetch_add(lines, Relaxed);
        let items = ItemStarts(self.framing).count_items(&block.text);
        block.earlier_items = self.items_taken.fetch_add(items, Relaxed);
        (block.is_later, block.refused_line) = (self.has_begun.swap(true, Relaxed), None);
        if self.framing.format.is_none()
            && let Some(at) = block
                .text
                .iter()
                .position(|byte| !byte.is_ascii_whitespace())
            && !self.has_text.swap(true, Relaxed)
        {
            let above = self.dialect.count_lines(&block.text[..at]);
            block.refused_line = Some(block.first_line + above);
        }
        taken.map_err(|fault| fault.counted_from(block.first_line))
    }

    /// Adds the items of a block. Gives what is wrong with the first, if that stands for a file that
    /// is no log.
    pub fn split(&self, block: &LogBlock, add: AddItem) -> Result<Option<Reject>, Note> {
        let (text, dialect, mut line) = (&block.text, self.dialect, block.first_line);
        let refusal = self.framing.refusal;
        let format = match (self.framing.format, block.refused_line) {
            (Some(format), _) => format,
            (None, None) => return Ok(None),
            (None, Some(line)) if self.framing.is_refusal_a_row => {
                add(&self.file_stem, "", line);
                return Ok(Some(Reject::new(ErrorKind::Syntax, refusal)));
            }
            // The head was blank, so detection could not refuse what comes after it.
            (None, Some(line)) => return Err(Note::new(line, refusal)),
        };
        let (text, mut counted, mut end) = (whole_characters(text), 0, 0);
        while let Some(place) = format.first_item(&text[end..]) {
            let (start, may_go_on) = (end + place.start, end == 0 && block.is_later);
            line += dialect.count_lines(&text.as_bytes()[counted..start]);
            (counted, end) = (start, end + place.end);
            let item = &text[start..end];
            if !(may_go_on && format.is_other_text(item)) {
                add(format.id(item).unwrap_or(&self.file_stem), item, line);
            }
        }
        Ok(None)
    }
}
