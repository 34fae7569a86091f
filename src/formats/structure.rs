//! What a file turns out to be: its format, framing and columns, and how its rows are got at.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, ensure};

use super::blocks::{Blocks, Boundary};
use super::csv::{Dialect, RecordEnds, RecordSource, decode};
use super::document::Body;
use super::items::{Framer, ItemSource};
use super::json::{self, JsonItems};
use super::limits::{self, Exceeded};
use super::log::{ItemStarts, LogSource};
use super::text::TextItems;
use super::{Copied, Document, Needs, OutputFormat, Source, Stream};
use crate::table::{Framing, Note, Sample};

/// Short rows are padded, so a wide table gets smaller blocks to bound what they can grow to.
const CELLS_PER_BLOCK: usize = 2 << 20;
/// Blocks of this size, with their output, stay in the L2 cache.
const MOST_READ_BYTES: usize = 64 << 10;
/// A block makes one page for each column of Parquet, and small pages compress badly.
const PARQUET_BLOCK_FACTOR: usize = 8;
/// A file of items is cut into so many blocks, if they are then no smaller than the job asks for,
/// nor more than `LARGEST_BLOCK` times that. Larger blocks mean fewer turns at the locks.
const ENOUGH_BLOCKS: usize = 512;
const LARGEST_BLOCK: usize = 8;

/// What holds the rows.
#[derive(Clone, PartialEq)]
pub enum Container {
    Text,
    /// One of a workbook's sheets, without the `margin` of empty columns at its left.
    Sheet {
        name: String,
        margin: u32,
    },
    Json(json::JsonShape),
    Parquet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassedKind {
    Title,
    Comment,
    Blank,
}

/// A line that is neither the header nor a row.
#[derive(Clone)]
pub struct Passed {
    pub line: u64,
    pub kind: PassedKind,
    /// Its start.
    pub text: String,
}

impl Passed {
    /// More than anyone would read.
    pub(super) const MOST_KEPT: usize = 1000;
    const SHOWN_CHARACTERS: usize = 60;

    pub(super) fn new(line: u64, kind: PassedKind, text: &[u8]) -> Self {
        let text = decode(text.trim_ascii());
        let mut characters = text.chars();
        let mut text: String = characters.by_ref().take(Self::SHOWN_CHARACTERS).collect();
        text.extend(characters.next().map(|_| '…'));
        Self { line, kind, text }
    }
}

#[derive(Clone)]
pub struct Structure {
    pub container: Container,
    pub framing: Framing,
    pub dialect: Dialect,
    pub sample: Sample,
    /// The lines above the header or the first row; of a text file, those among its first items.
    pub passed: Vec<Passed>,
    pub header_line: Option<u64>,
    /// What makes the sample unreadable, if this is the right way to read the file.
    pub fault: Option<Note>,
    /// What the user must settle, if this is the right command for the file.
    pub refusal: Option<String>,
    /// The offset of the first data row.
    pub data_start: usize,
    /// Whether the file has neither columns nor data.
    pub is_empty: bool,
}

impl Structure {
    pub(super) const NO_ROWS: &str =
        "there is nothing to score, since every line is taken as a title or a comment";

    /// That of a file which names its columns itself.
    pub(super) fn of_columns(
        container: Container,
        names: Vec<String>,
        rows: Vec<Vec<String>>,
    ) -> Self {
        Self {
            container,
            framing: Framing::Table,
            dialect: Dialect::default(),
            sample: Sample {
                names,
                has_header: true,
                rows: rows.into(),
                ..Sample::default()
            },
            passed: Vec::new(),
            header_line: None,
            fault: None,
            refusal: None,
            data_start: 0,
            is_empty: false,
        }
    }

    /// That of a file which is no table.
    pub(super) fn of_items(stream: &Stream, framing: Framing, item_name: &str) -> Self {
        let names = vec!["file".to_owned(), item_name.to_owned()];
        let mut structure = Self::of_columns(Container::Text, names, Vec::new());
        structure.sample.item_column = Some(structure.sample.width());
        (structure.framing, structure.dialect) = (framing, Dialect::of(stream));
        structure
    }

    /// How the columns get into an output. `is_in_step` says that it has the file's rows, each
    /// once, in order and on its own.
    pub fn copied(&self, document: &Document, format: OutputFormat, is_in_step: bool) -> Copied {
        match (&self.container, &document.body, format) {
            (
                Container::Json(_) | Container::Parquet,
                _,
                OutputFormat::Json | OutputFormat::JsonLines,
            ) => Copied::Members,
            #[cfg(feature = "parquet")]
            (_, Body::Parquet(input), OutputFormat::Parquet) if is_in_step => {
                Copied::Chunks(input.clone())
            }
            #[cfg(feature = "parquet")]
            (_, Body::Parquet(input), OutputFormat::Parquet) => Copied::Records(input.clone()),
            _ => Copied::Cells,
        }
    }

    /// The blocks of the whole file, or of a shard.
    pub fn source<'a>(
        &'a self,
        document: Document,
        needs: Needs<'a>,
    ) -> Result<Box<dyn Source + 'a>> {
        match document.body {
            Body::Text(stream) => self.text_source(stream, needs),
            #[cfg(feature = "workbooks")]
            Body::Workbook(book) => self.text_source(book.text_of(&self.container), needs),
            #[cfg(feature = "parquet")]
            Body::Parquet(input) => Ok(Box::new(super::parquet::RowSource::new(
                input,
                &self.sample,
                &needs,
            ))),
        }
    }

    fn text_source<'a>(&'a self, stream: Stream, needs: Needs<'a>) -> Result<Box<dyn Source + 'a>> {
        let (name, meter, plan) = (stream.name().to_owned(), stream.meter.clone(), needs.plan);
        let part = match needs.shard {
            Some(shard) => shard.range(stream.plain_len.with_context(|| {
                format!("{name}: --shard needs a plain file, not a pipe or an archive")
            })?),
            None => 0..u64::MAX,
        };
        let share = stream.plain_len.unwrap_or(0) as usize / ENOUGH_BLOCKS;
        let block_bytes = share.clamp(plan.block_bytes, LARGEST_BLOCK * plan.block_bytes);
        let blocks = |stream: Stream| {
            let (read_bytes, boundary) = (self.read_bytes(&stream, &needs), self.boundary(&needs));
            let blocks = Blocks::new(stream, self.data_start, boundary, read_bytes, part.clone());
            blocks.map_err(|fault| anyhow!(fault.placed(&name, 0)))
        };
        let framer: Box<dyn Framer> = match self.framing {
            Framing::Table => return Ok(self.table_source(blocks(stream)?, needs)),
            Framing::Log(framing) => {
                return Ok(Box::new(LogSource::new(
                    blocks(stream)?,
                    framing,
                    self.dialect,
                    name,
                )));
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

    fn boundary(&self, needs: &Needs) -> Box<dyn Boundary> {
        match self.container {
            _ if let Framing::Log(framing) = self.framing => Box::new(ItemStarts(framing.format)),
            Container::Json(shape) => match needs.plan.group_column {
                Some(column) => Box::new(json::GroupEnds {
                    shape,
                    key: self.sample.names[column].clone(),
                }),
                None => Box::new(shape),
            },
            _ => Box::new(RecordEnds {
                dialect: self.dialect,
                group_column: needs.plan.group_column,
            }),
        }
    }

    fn table_source<'a>(&'a self, blocks: Blocks, needs: Needs<'a>) -> Box<dyn Source + 'a> {
        match self.container {
            Container::Json(shape) => {
                Box::new(json::ObjectSource::new(blocks, shape, &self.sample, needs))
            }
            _ => Box::new(RecordSource {
                blocks,
                dialect: self.dialect,
                width: self.sample.width(),
            }),
        }
    }

    /// The least and the most that is read for a block.
    fn read_bytes(&self, stream: &Stream, needs: &Needs) -> RangeInclusive<usize> {
        let is_quick = needs.plan.block_bytes >= MOST_READ_BYTES;
        let factor = match needs.layout.format {
            OutputFormat::Parquet if is_quick => PARQUET_BLOCK_FACTOR,
            _ => 1,
        };
        let mut most = factor * MOST_READ_BYTES.min(CELLS_PER_BLOCK / self.sample.width().max(1));
        if stream.is_all_in_head() {
            most = most.min(stream.head().len() + 1);
        }
        (factor * needs.plan.block_bytes).min(most)..=most
    }
}
