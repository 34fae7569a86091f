//! Logs, whose items have starts that can be searched for. So a block is cut without being read.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::framer::AddItem;
use crate::files::Compression;
use crate::formats::Buffer;
use crate::formats::blocks::{Blocks, Boundary};
use crate::formats::csv::Dialect;
use crate::formats::encoding::whole_characters;
use crate::formats::limits::Exceeded;
use crate::table::{LogFormat, LogFraming, Note};

/// Cuts a log where an item starts. Without a format any place will do.
pub struct ItemStarts(pub Option<&'static dyn LogFormat>);

impl Boundary for ItemStarts {
    fn last_item_end(&self, text: &[u8], is_all: bool) -> usize {
        match self.0 {
            Some(format) if !is_all => format.last_start(text),
            _ => text.len(),
        }
    }

    fn too_long(&self, _: &[u8]) -> Note {
        Note::new(0, Exceeded::Record)
    }

    fn unfinished(&self, _: &[u8]) -> Note {
        unreachable!("the end of the text ends an item")
    }
}

pub struct LogBlocks {
    blocks: Blocks,
    framing: LogFraming,
    dialect: Dialect,
    /// The id of an item that has none of its own.
    file_stem: String,
    /// The first line of the next block. Errors name lines, so a block must know its own.
    next_line: AtomicU64,
}

#[derive(Default)]
pub struct LogBlock {
    text: Buffer,
    first_line: u64,
}

impl LogBlocks {
    pub fn new(blocks: Blocks, framing: LogFraming, dialect: Dialect, file: &str) -> Self {
        let plain = Compression::strip_extension(Path::new(file));
        let stem = plain.file_stem().unwrap_or_default();
        Self {
            next_line: blocks.first_line.into(),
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
        taken.map_err(|fault| fault.counted_from(block.first_line))
    }

    /// Adds the items of a block.
    pub fn split(&self, block: &LogBlock, add: AddItem) -> Result<(), Note> {
        let (text, dialect, mut line) = (&block.text, self.dialect, block.first_line);
        let Some(format) = self.framing.format else {
            // The head was blank, so detection could not refuse what comes after it.
            let filled = text.iter().position(|byte| !byte.is_ascii_whitespace());
            let line = filled.map(|at| line + dialect.count_lines(&text[..at]));
            return line.map_or(Ok(()), |line| Err(Note::new(line, self.framing.refusal)));
        };
        let (mut counted, mut end) = (0, 0);
        while let Some(item) = format.first_item(&text[end..]) {
            let start = end + item.start;
            line += dialect.count_lines(&text[counted..start]);
            (counted, end) = (start, end + item.end);
            let item = whole_characters(&text[start..end]);
            add(format.id(item).unwrap_or(&self.file_stem), item, line);
        }
        Ok(())
    }
}
