//! Logs. The start of an item can be searched for, so a log is cut into blocks without being parsed.

use std::ops::Range;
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

/// Where each item lies in a `text` that ends with a whole item.
pub fn item_ranges(format: &dyn LogFormat, text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let found = format.first_item(&text[end..])?;
        let range = end + found.start..end + found.end;
        end = range.end;
        Some(range)
    })
}

/// Cuts a log where an item starts. A file of no known log format may be cut anywhere.
pub struct ItemStarts(pub LogFraming);

impl ItemStarts {
    fn has_long_items(&self) -> bool {
        self.0.format.is_some_and(LogFormat::has_long_items)
    }

    /// The items of `text` if they have no ids, and so must be counted to get their numbers.
    fn numbered_items(&self, text: &[u8]) -> Option<Vec<Range<usize>>> {
        let format = self.0.format.filter(|_| self.0.id_column.is_none())?;
        Some(item_ranges(format, whole_characters(text)).collect())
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
        self.numbered_items(text)
            .map_or(0, |items| items.len() as u64)
    }

    fn most_bytes(&self) -> usize {
        if self.has_long_items() {
            LONG_ITEM_BYTES
        } else {
            RECORD_BYTES
        }
    }

    fn too_long(&self, _: &[u8]) -> Note {
        let limit = if self.has_long_items() {
            Exceeded::LongItem
        } else {
            Exceeded::Record
        };
        Note::new(0, limit)
    }

    fn unfinished(&self, _: &[u8]) -> Note {
        unreachable!("the end of the text ends an item")
    }
}

pub struct LogBlocks {
    blocks: Blocks,
    pub framing: LogFraming,
    dialect: Dialect,
    /// Stands in for the id of an item that has no id.
    file_stem: String,
    /// The first line of the next block. The text of an item's error names lines of the file.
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
    /// The number of items before this block, if items are numbered.
    pub earlier_items: u64,
    /// The items, if counting them has found them already.
    numbered_items: Option<Vec<Range<usize>>>,
    /// Whether a block came before. Stray text at the start of this block then continues a stretch
    /// that already has its row.
    is_later: bool,
    /// For a file that is no log: the line of its first text, if that text is in this block.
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

    /// Fills `block`, and gives the number of the file's bytes that it stands for; `None` at the end.
    pub fn take(&self, block: &mut LogBlock) -> Result<Option<u64>, Note> {
        let taken = self.blocks.take(&mut block.text);
        let lines = self.dialect.count_lines(&block.text);
        block.first_line = self.next_line.fetch_add(lines, Relaxed);
        block.numbered_items = ItemStarts(self.framing).numbered_items(&block.text);
        let count = block.numbered_items.as_ref().map_or(0, Vec::len);
        block.earlier_items = self.items_taken.fetch_add(count as u64, Relaxed);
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

    /// Adds the items of a block. In a data set, a file that is no log adds one empty item, and the
    /// rejection of that item is returned.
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
            // Detection saw only a blank head, and so could not refuse the file.
            (None, Some(line)) => return Err(Note::new(line, refusal)),
        };
        let (text, mut counted) = (whole_characters(text), 0);
        let add_item = |(index, range): (usize, Range<usize>)| {
            line += dialect.count_lines(&text.as_bytes()[counted..range.start]);
            counted = range.start;
            let item = &text[range];
            if !(index == 0 && block.is_later && format.is_other_text(item)) {
                add(format.id(item).unwrap_or(&self.file_stem), item, line);
            }
        };
        match &block.numbered_items {
            Some(ranges) => ranges.iter().cloned().enumerate().for_each(add_item),
            None => item_ranges(format, text).enumerate().for_each(add_item),
        }
        Ok(None)
    }
}
