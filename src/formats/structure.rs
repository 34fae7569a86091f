//! What a file turns out to be: its framing, dialect and columns, and where its data starts.

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;

use super::csv::{self, Cutter, Dialect, RecordSource, Sampler};
use super::items::{Framer, ItemSource};
use super::json::{self, JsonItems};
use super::limits::{self, Exceeded};
use super::passed::Passed;
use super::text::TextItems;
use super::{Shard, Source, Stream, sniff};
use crate::table::{Command, Framing, Note, Plan, Table};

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
    /// The lines above the header or the first row; of a text file, those among its first items.
    pub passed: Vec<Passed>,
    pub header_line: Option<u64>,
    /// What makes the sample unreadable, if this is the right way to read the file.
    pub fault: Option<Note>,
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
        let (stream, text) = (self.stream, self.stream.head_text());
        let name = stream.name();
        let structure = match command.framing(&text) {
            Framing::Table => csv::detect(&mut self.sampler, command.recogniser(), self.overrides),
            Framing::Text(framing) => {
                let mut structure =
                    Structure::of_items(stream, Framing::Text(framing), framing.item_name);
                let (rows, passed) = TextItems::sample(stream, framing);
                if rows.is_empty() && stream.is_all_in_head() && !text.trim().is_empty() {
                    structure.table.warnings.push(Structure::NO_ROWS.to_owned());
                }
                (structure.table.rows, structure.passed) = (rows.into(), passed);
                structure
            }
            Framing::Json(framing) => {
                let has_none = json::lacks_collection(&text, framing);
                ensure!(
                    !has_none,
                    "{name}: {} (missing field `{}`)",
                    sniff::UNREAD_JSON,
                    framing.collection
                );
                return Ok(Structure::of_items(
                    stream,
                    Framing::Json(framing),
                    framing.item_name,
                ));
            }
        };
        let mut starts = [0, structure.data_start].into_iter();
        if let Some(refusal) = starts.find_map(|at| sniff::markup_refusal(&stream.head()[at..])) {
            bail!("{name}: {refusal}");
        }
        if structure.table.width() > limits::COLUMNS {
            let above = stream.head()[..structure.data_start].trim_ascii_end();
            let line = structure.dialect.count_lines(above) + 1;
            return Err(Exceeded::Columns).context(format!("{name}:{line}"));
        }
        Ok(structure)
    }
}

impl Structure {
    pub(super) const NO_ROWS: &str =
        "there is nothing to score, since every line is taken as a title or a comment";

    /// That of a file which is no table.
    fn of_items(stream: &Stream, framing: Framing, item_name: &str) -> Self {
        let names = vec!["file".to_owned(), item_name.to_owned()];
        Self {
            framing,
            dialect: Dialect::of(stream),
            table: Table {
                item_column: Some(names.len()),
                names,
                has_header: true,
                ..Table::default()
            },
            passed: Vec::new(),
            header_line: None,
            fault: None,
            data_start: 0,
            is_empty: false,
        }
    }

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
                let has_titles = TextItems::may_have_titles(&stream, framing);
                let reader = stream.into_reader(0);
                Box::new(TextItems::new(reader, framing, self.dialect, has_titles))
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
