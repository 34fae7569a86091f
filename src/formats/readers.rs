//! Opens the [`Source`] that fits a file's structure.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, ensure};

use super::blocks::{BlockSizing, Blocks, Boundary};
use super::csv::{RecordEnds, RecordSource};
use super::items::{
    FramedBlocks, Framer, ItemBlocks, ItemSource, ItemStarts, JsonItems, LogBlocks, TextItems,
};
use super::json::{GroupEnds, ObjectSource};
use super::limits::{self, Exceeded};
use super::widened::WidenedSource;
use super::{Body, Container, Document, OutputFormat, ReadRequest, Source, Stream, Structure};
use crate::table::{Framing, QUICK_BLOCK_BYTES};

/// Short rows are padded to the table's width, so a wide table gets smaller blocks to bound memory.
const CELLS_PER_BLOCK: usize = 2 << 20;
/// Blocks of this size, with their output, stay in the L2 cache.
const MOST_READ_BYTES: usize = 64 << 10;
/// A block makes one page for each column of Parquet, and small pages compress badly.
const PARQUET_BLOCK_FACTOR: usize = 8;
/// The blocks of a file of items. Larger blocks mean fewer turns at the locks.
const ITEM_BLOCKS: BlockSizing = BlockSizing {
    enough_blocks: 512,
    most_growth: 8,
};

/// Opens the source of a file's blocks, or of one shard's.
pub fn open_source<'a>(
    document: Document,
    structure: &'a Structure,
    request: ReadRequest<'a>,
) -> Result<Box<dyn Source + 'a>> {
    let (sample, layout) = (&structure.sample, request.layout);
    let source = match document.body {
        Body::Text(stream) => text_source(stream, structure, request)?,
        #[cfg(feature = "workbooks")]
        Body::Workbook(book) => {
            text_source(book.text_of(&structure.container), structure, request)?
        }
        #[cfg(feature = "parquet")]
        Body::Parquet(input) => {
            Box::new(super::parquet::ParquetSource::new(input, sample, &request))
        }
    };
    if sample.is_table() && !sample.path_cells.is_empty() {
        return Ok(Box::new(WidenedSource::new(source, sample, layout)));
    }
    Ok(source)
}

fn text_source<'a>(
    stream: Stream,
    structure: &'a Structure,
    request: ReadRequest<'a>,
) -> Result<Box<dyn Source + 'a>> {
    let (sample, dialect, start) = (&structure.sample, structure.dialect, structure.data_start);
    let (meter, plain_len) = (stream.meter.clone(), stream.plain_len);
    let name = stream.name().to_owned();
    let no_file = || format!("{name}: --shard needs a plain file, not a pipe or an archive");
    let part = match request.shard {
        Some(shard) => shard.range(plain_len.with_context(no_file)?),
        None => 0..u64::MAX,
    };
    let read_bytes = read_bytes(&stream, sample.width(), &request);
    let blocks = |stream: Stream, boundary: Box<dyn Boundary>| {
        let blocks = Blocks::new(stream, start, boundary, read_bytes, part.clone());
        blocks.map_err(|fault| anyhow!(fault.placed(&name, 0)))
    };
    let framed = |framer: Box<dyn Framer>| {
        let file_bytes = plain_len.unwrap_or(0) as usize;
        let block_bytes = ITEM_BLOCKS.block_bytes(file_bytes, request.block_bytes);
        ItemBlocks::Framed(FramedBlocks::new(framer, block_bytes, part.clone(), meter).into())
    };
    let blocks = match (sample.framing, &structure.container) {
        (Framing::Table, &Container::Json(shape)) => {
            let blocks = match request.group_column.map(|at| sample.names[at].clone()) {
                Some(key) => blocks(stream, Box::new(GroupEnds { shape, key }))?,
                None => blocks(stream, Box::new(shape))?,
            };
            return Ok(Box::new(ObjectSource::new(blocks, shape, sample, request)));
        }
        (Framing::Table, _) => {
            let ends = RecordEnds {
                dialect,
                screen: structure.screen.clone(),
                group_column: request.group_column,
            };
            return Ok(Box::new(RecordSource {
                blocks: blocks(stream, Box::new(ends))?,
                dialect,
                screen: &structure.screen,
                sample,
            }));
        }
        (Framing::Log(framing), _) => {
            let blocks = blocks(stream, Box::new(ItemStarts(framing)))?;
            ItemBlocks::Log(LogBlocks::new(blocks, framing, dialect, &name))
        }
        (Framing::Text(framing), _) => framed(Box::new(TextItems::of_whole(stream, framing))),
        (Framing::Json(framing), _) => {
            let fits = plain_len.is_none_or(|len| len <= limits::JSON_BYTES);
            ensure!(fits, "{name}: {}", Exceeded::Json);
            framed(Box::new(JsonItems::new(stream.into_reader(0), framing)?))
        }
    };
    Ok(Box::new(ItemSource {
        file: name,
        path_cells: sample.path_cells.clone(),
        blocks,
    }))
}

/// The least and the most bytes that are read for one block of a table with `width` columns.
fn read_bytes(stream: &Stream, width: usize, request: &ReadRequest) -> RangeInclusive<usize> {
    let is_quick = request.block_bytes >= QUICK_BLOCK_BYTES;
    let factor = match request.layout.format {
        OutputFormat::Parquet if is_quick => PARQUET_BLOCK_FACTOR,
        _ => 1,
    };
    let mut most = factor * MOST_READ_BYTES.min(CELLS_PER_BLOCK / width.max(1));
    if stream.is_all_in_head() {
        most = most.min(stream.head().len() + 1);
    }
    (factor * request.block_bytes).min(most)..=most
}
