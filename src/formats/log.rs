//! The source for logs. Each item becomes a row of four cells: the file's name, the item's id, its
//! text and its first line. Only the cutting of blocks takes turns.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::blocks::{Blocks, Boundary};
use super::csv::{Dialect, decode};
use super::limits::Exceeded;
use super::{Buffer, Reader, Source, Stream, Structure};
use crate::files::Compression;
use crate::table::{Framing, LogFormat, LogFraming, Note, Rows};

/// Enough to tell what a file holds.
const SAMPLED_ITEMS: usize = 4;

pub fn detect(stream: &Stream, framing: LogFraming) -> Structure {
    let mut structure = Structure::of_items(stream, Framing::Log(framing), framing.item_name);
    let (sample, mut head) = (&mut structure.sample, stream.head());
    if let Some(format) = framing.format {
        let next = || {
            let item = format.first_item(head)?;
            let text = decode(&head[item.clone()]).into_owned();
            head = &head[item.end..];
            Some(vec![String::new(), String::new(), text, "1".into()])
        };
        sample.rows = std::iter::from_fn(next).take(SAMPLED_ITEMS).collect();
        sample.log_format = Some(format.name());
    } else if !head.trim_ascii().is_empty() {
        structure.refusal = Some(framing.refusal.into());
    }
    structure
}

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

pub struct LogSource {
    blocks: Blocks,
    framing: LogFraming,
    dialect: Dialect,
    file: String,
    stem: String,
    /// The first line of the next block. Errors name lines, so a block must know its own.
    next_line: AtomicU64,
}

impl LogSource {
    pub fn new(blocks: Blocks, framing: LogFraming, dialect: Dialect, file: String) -> Self {
        let plain = Compression::strip_extension(Path::new(&file));
        Self {
            next_line: blocks.first_line.into(),
            blocks,
            framing,
            dialect,
            stem: plain
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            file,
        }
    }
}

impl Source for LogSource {
    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(LogReader {
            source: self,
            block: Buffer::default(),
            first_line: 0,
            lines: Vec::new(),
        })
    }

    /// Items know their lines in the file, so their blocks count none.
    fn first_line(&self) -> u64 {
        0
    }
}

struct LogReader<'a> {
    source: &'a LogSource,
    block: Buffer,
    first_line: u64,
    lines: Vec<u64>,
}

impl Reader for LogReader<'_> {
    fn take(&mut self, _: &mut Rows) -> Result<Option<u64>, Note> {
        let LogSource {
            blocks,
            dialect,
            next_line,
            ..
        } = self.source;
        let taken = blocks.take(&mut self.block);
        self.first_line = next_line.fetch_add(dialect.count_lines(&self.block), Relaxed);
        taken.map_err(|fault| Note::new(self.first_line + fault.line, fault.text))
    }

    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note> {
        let LogSource {
            framing,
            dialect,
            file,
            stem,
            ..
        } = self.source;
        rows.reset(4);
        self.lines.clear();
        let Some(format) = framing.format else {
            // The head was blank, so detection could not refuse what comes after it.
            let Some(at) = self
                .block
                .iter()
                .position(|byte| !byte.is_ascii_whitespace())
            else {
                return Ok(0);
            };
            let line = self.first_line + dialect.count_lines(&self.block[..at]);
            return Err(Note::new(line, framing.refusal));
        };
        let (mut line, mut counted, mut end) = (self.first_line, 0, 0);
        while let Some(item) = format.first_item(&self.block[end..]) {
            let start = end + item.start;
            line += dialect.count_lines(&self.block[counted..start]);
            (counted, end) = (start, end + item.end);
            let bytes = &self.block[start..end];
            let utf8 = simdutf8::basic::from_utf8(bytes)
                .ok()
                .or_else(|| before_cut_character(bytes));
            dialect
                .check_encoding(utf8.is_some())
                .map_err(|cause| Note::new(line, cause))?;
            let text = utf8.map_or_else(|| decode(bytes), Into::into);
            rows.push([
                file,
                format.id(&text).unwrap_or(stem),
                &text,
                itoa::Buffer::new().format(line),
            ]);
            self.lines.push(line);
        }
        Ok(0)
    }

    fn line(&self, _: &Rows, row: usize) -> u64 {
        self.lines[row]
    }
}

/// The text of an item that was cut off in the middle of a character.
#[cold]
fn before_cut_character(item: &[u8]) -> Option<&str> {
    let fault = str::from_utf8(item.trim_ascii_end()).err()?;
    let whole = str::from_utf8(&item[..fault.valid_up_to()]).ok();
    whole.filter(|_| fault.error_len().is_none())
}
