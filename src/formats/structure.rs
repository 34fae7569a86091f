//! What a file turns out to be: its framing, dialect and columns, and where its data starts.

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::Encoding;

use super::csv::{self, Cutter, Dialect, RecordSource, Sampler};
use super::items::{Framer, ItemSource};
use super::json::JsonItems;
use super::limits::{self, Exceeded};
use super::text::TextItems;
use super::{Shard, Source, Stream};
use crate::table::{Command, Framing, JsonFraming, Plan, Table, TextFraming};

/// Short rows are padded, so a wide table gets smaller blocks to bound what they can grow to.
const CELLS_PER_BLOCK: usize = 2 << 20;
/// Blocks of this size, with their output, stay in the L2 cache.
const MOST_READ_BYTES: usize = 64 << 10;

const ENOUGH_BLOCKS: usize = 512;

/// What the user says about a file, in place of detection.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub delimiter: Option<u8>,
    pub encoding: Option<&'static Encoding>,
    pub header: Option<bool>,
}

#[derive(Clone)]
pub struct Structure {
    pub framing: Framing,
    pub dialect: Dialect,
    pub table: Table,
    /// The offset of the first data row.
    pub data_start: usize,
    /// Whether the file has neither columns nor data.
    pub is_empty: bool,
}

/// Looks at the start of a file for any number of commands, and samples it only once.
pub struct Detector<'a> {
    stream: &'a Stream,
    overrides: Overrides,
    sampler: Sampler<'a>,
}

impl<'a> Detector<'a> {
    pub fn new(stream: &'a Stream, overrides: Overrides) -> Self {
        Self {
            stream,
            overrides,
            sampler: Sampler::new(stream),
        }
    }

    /// The file as `command` sees it.
    pub fn detect(&mut self, command: &dyn Command) -> Result<Structure> {
        let (stream, head) = (self.stream, self.stream.head());
        let framing = command.framing(&stream.head_text());
        let (dialect, table, data_start) = match framing {
            Framing::Table => csv::detect(&mut self.sampler, command.recogniser(), self.overrides),
            Framing::Text(TextFraming { item_name, .. })
            | Framing::Json(JsonFraming { item_name, .. }) => {
                let names = vec!["file".to_owned(), item_name.to_owned()];
                let table = Table {
                    item_column: Some(names.len()),
                    names,
                    has_header: true,
                    ..Table::default()
                };
                (Dialect::of(stream), table, 0)
            }
        };
        if table.width() > limits::COLUMNS {
            let line = dialect.count_lines(head[..data_start].trim_ascii_end()) + 1;
            return Err(Exceeded::Columns).context(format!("{}:{line}", stream.name()));
        }
        let has_no_data = stream.is_all_in_head() && head[data_start..].trim_ascii().is_empty();
        Ok(Structure {
            is_empty: table.width() == 0 && has_no_data,
            framing,
            dialect,
            table,
            data_start,
        })
    }
}

impl Structure {
    /// The blocks that `plan` asks for, of the whole stream or of a shard.
    pub fn source(
        &self,
        stream: Stream,
        plan: &Plan,
        shard: Option<Shard>,
    ) -> Result<Box<dyn Source>> {
        let (name, meter) = (stream.name().to_owned(), stream.meter.clone());
        let part = match shard {
            Some(shard) => shard.range(stream.plain_len.with_context(|| {
                format!("{name}: --shard needs a plain file, not a pipe or an archive")
            })?),
            None => 0..u64::MAX,
        };
        // A long file has blocks to spare, and larger ones mean fewer turns at the locks.
        let share = stream.plain_len.unwrap_or(0) as usize / ENOUGH_BLOCKS;
        let block_bytes = share.clamp(plan.block_bytes, 8 * plan.block_bytes);
        let framer: Box<dyn Framer> = match self.framing {
            Framing::Table => {
                let first_line = self.dialect.count_lines(&stream.head()[..self.data_start]) + 1;
                let (cutter, width) = (self.cutter(stream, plan), self.table.width());
                let source = RecordSource::new(cutter, width, first_line, part, meter);
                let failed = |line, text| anyhow!("{name}:{line}: {text}");
                return Ok(Box::new(source.map_err(|at| failed(at.line, at.text))?));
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
        let source = ItemSource::new(framer, name, block_bytes, part, meter);
        Ok(Box::new(source))
    }

    fn cutter(&self, stream: Stream, plan: &Plan) -> Cutter {
        let mut most = MOST_READ_BYTES.min(CELLS_PER_BLOCK / self.table.width().max(1));
        if stream.is_all_in_head() {
            most = most.min(stream.head().len() + 1);
        }
        let read_bytes = plan.block_bytes.min(most)..=most;
        let (reader, offset) = (stream.into_reader(self.data_start), self.data_start as u64);
        Cutter::new(reader, offset, self.dialect, plan.group_column, read_bytes)
    }
}
