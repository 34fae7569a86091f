//! What a file turns out to be: its framing, dialect and columns, and where its data starts.

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::Encoding;

use super::cutter::Cutter;
use super::dialect::is_line_end;
use super::items::{Items, TextItems};
use super::json::JsonItems;
use super::limits::{self, Exceeded};
use super::{Blocks, Dialect, JsonFraming, Recogniser, Shard, Stream, TextFraming, detect};
use crate::pipeline::Table;

/// Short rows are padded, so a wide table gets smaller blocks to bound what they can grow to.
const CELLS_PER_BLOCK: usize = 4 << 20;

const ENOUGH_BLOCKS: usize = 512;

/// How a file holds its items.
#[derive(Clone, Copy)]
pub enum Framing {
    Table,
    Text(TextFraming),
    Json(JsonFraming),
}

/// What the user says about a file, in place of detection.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub delimiter: Option<u8>,
    pub encoding: Option<&'static Encoding>,
    pub header: Option<bool>,
}

pub struct Layout {
    framing: Framing,
    pub dialect: Dialect,
    pub table: Table,
    /// The offset of the first data row.
    data_start: usize,
}

impl Layout {
    pub fn detect(
        stream: &Stream,
        framing: Framing,
        recogniser: Recogniser,
        overrides: &Overrides,
    ) -> Result<Self> {
        let head = stream.head();
        // Excel for Mac ends rows with CR but may keep LF inside cells, so the first end decides.
        let first_end = head.iter().position(|&byte| is_line_end(byte));
        let first_end = head[first_end.unwrap_or(head.len())..].iter();
        let has_lf = first_end
            .take_while(|&&b| is_line_end(b))
            .any(|&b| b == b'\n');
        let mut dialect = Dialect {
            line_end: if has_lf || !head.contains(&b'\r') {
                b'\n'
            } else {
                b'\r'
            },
            is_declared_utf8: stream.is_declared_utf8,
            ..Dialect::default()
        };
        let (table, data_start) = match framing {
            Framing::Table => detect::table(stream, &mut dialect, recogniser, overrides),
            Framing::Text(TextFraming { item_name, .. })
            | Framing::Json(JsonFraming { item_name, .. }) => {
                let names = vec!["file".to_owned(), item_name.to_owned()];
                let table = Table {
                    item_column: Some(names.len()),
                    names,
                    has_header: true,
                    ..Table::default()
                };
                (table, 0)
            }
        };
        if table.width() > limits::COLUMNS {
            let line = dialect.count_lines(head[..data_start].trim_ascii_end()) + 1;
            return Err(Exceeded::Columns).context(format!("{}:{line}", stream.name()));
        }
        Ok(Self {
            framing,
            dialect,
            table,
            data_start,
        })
    }

    /// Whether the file has neither columns nor data.
    pub fn is_empty(&self, stream: &Stream) -> bool {
        let rest = &stream.head()[self.data_start..];
        self.table.width() == 0 && stream.is_all_in_head() && rest.trim_ascii().is_empty()
    }

    /// The file's blocks, and the line that their own line numbers count from.
    pub fn into_blocks(
        self,
        stream: Stream,
        block_bytes: usize,
        shard: Option<Shard>,
    ) -> Result<(Blocks, u64)> {
        let (name, meter) = (stream.name().to_owned(), stream.meter.clone());
        let part = match shard {
            Some(shard) => shard.range(stream.plain_len.with_context(|| {
                format!("{name}: --shard needs a plain file, not a pipe or an archive")
            })?),
            None => 0..u64::MAX,
        };
        // A long file has blocks to spare, and larger ones mean fewer turns at the locks.
        let share = stream.plain_len.unwrap_or(0) as usize / ENOUGH_BLOCKS;
        let item_block_bytes = share.clamp(block_bytes, 8 * block_bytes);
        let items: Box<dyn Items> = match self.framing {
            Framing::Table => {
                let (dialect, start) = (self.dialect, self.data_start);
                let first_line = dialect.count_lines(&stream.head()[..start]) + 1;
                let mut block_bytes = block_bytes.min(CELLS_PER_BLOCK / self.table.width().max(1));
                if stream.is_all_in_head() {
                    block_bytes = block_bytes.min(stream.head().len() + 1);
                }
                let reader = stream.into_reader(start);
                let cutter = Cutter::new(reader, start as u64, dialect.delimiter, block_bytes);
                let (blocks, skipped) =
                    Blocks::of_records(cutter, dialect, part, meter).map_err(|fault| {
                        anyhow!("{name}:{}: {}", first_line + fault.line, fault.text)
                    })?;
                return Ok((blocks, first_line + skipped));
            }
            Framing::Text(framing) => {
                // With no item in sight nothing is taken for a title, so no line vanishes.
                let head = stream.head_text();
                let has_item = head.split(['\n', '\r']).any(framing.resembles_item);
                let reader = stream.into_reader(0);
                Box::new(TextItems::new(reader, framing, self.dialect, has_item))
            }
            Framing::Json(framing) => {
                let fits = stream.plain_len.is_none_or(|len| len <= limits::JSON_BYTES);
                ensure!(fits, "{name}: {}", Exceeded::Json);
                Box::new(JsonItems::new(stream.into_reader(0), framing)?)
            }
        };
        Ok((
            Blocks::of_items(items, name, item_block_bytes, part, meter),
            0,
        ))
    }
}
