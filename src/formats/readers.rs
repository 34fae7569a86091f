//! Opens the [`Source`] that fits a file's structure.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, ensure};

use super::blocks::{Blocks, Boundary};
use super::csv::{RecordEnds, RecordSource};
use super::items::{self, ItemSource, ItemStarts, JsonItems, TextItems};
use super::limits::{self, Exceeded};
use super::{
    Body, Container, Document, OutputFormat, ReadRequest, Source, Stream, Structure, json,
};
use crate::table::Framing;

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

/// The blocks of the whole file, or of a shard.
pub fn open_source<'a>(
    document: Document,
    structure: &'a Structure,
    request: ReadRequest<'a>,
) -> Result<Box<dyn Source + 'a>> {
    match document.body {
        Body::Text(stream) => text_source(stream, structure, request),
        #[cfg(feature = "workbooks")]
        Body::Workbook(book) => text_source(book.text_of(&structure.container), structure, request),
        #[cfg(feature = "parquet")]
        Body::Parquet(input) => Ok(Box::new(super::parquet::RowSource::new(
            input,
            &structure.sample,
            &request,
        ))),
    }
}

fn text_source<'a>(
    stream: Stream,
    structure: &'a Structure,
    request: ReadRequest<'a>,
) -> Result<Box<dyn Source + 'a>> {
    let (name, sample, dialect) = (
        stream.name().to_owned(),
        &structure.sample,
        structure.dialect,
    );
    let part = match request.shard {
        Some(shard) => shard.range(stream.plain_len.with_context(|| {
            format!("{name}: --shard needs a plain file, not a pipe or an archive")
        })?),
        None => 0..u64::MAX,
    };
    let read_bytes = read_bytes(&stream, sample.width(), &request);
    let blocks = |stream: Stream, boundary: Box<dyn Boundary>| {
        let blocks = Blocks::new(
            stream,
            structure.data_start,
            boundary,
            read_bytes,
            part.clone(),
        );
        blocks.map_err(|fault| anyhow!(fault.placed(&name, 0)))
    };
    let (meter, plain_len) = (stream.meter.clone(), stream.plain_len);
    let framer: Box<dyn items::Framer> = match (sample.framing, &structure.container) {
        (Framing::Table, &Container::Json(shape)) => {
            let boundary: Box<dyn Boundary> = match request.group_column {
                Some(column) => Box::new(json::GroupEnds {
                    shape,
                    key: sample.names[column].clone(),
                }),
                None => Box::new(shape),
            };
            let blocks = blocks(stream, boundary)?;
            return Ok(Box::new(json::ObjectSource::new(
                blocks, shape, sample, request,
            )));
        }
        (Framing::Table, _) => {
            let group_column = request.group_column;
            return Ok(Box::new(RecordSource {
                blocks: blocks(
                    stream,
                    Box::new(RecordEnds {
                        dialect,
                        group_column,
                    }),
                )?,
                dialect,
                width: sample.width(),
            }));
        }
        (Framing::Log(framing), _) => {
            let blocks = blocks(stream, Box::new(ItemStarts(framing.format)))?;
            return Ok(Box::new(ItemSource::of_log(name, blocks, framing, dialect)));
        }
        (Framing::Text(framing), _) => Box::new(TextItems::of_whole(stream, framing)),
        (Framing::Json(framing), _) => {
            let fits = plain_len.is_none_or(|len| len <= limits::JSON_BYTES);
            ensure!(fits, "{name}: {}", Exceeded::Json);
            Box::new(JsonItems::new(stream.into_reader(0), framing)?)
        }
    };
    let share = plain_len.unwrap_or(0) as usize / ENOUGH_BLOCKS;
    let block_bytes = share.clamp(request.block_bytes, LARGEST_BLOCK * request.block_bytes);
    Ok(Box::new(ItemSource::of_framer(
        name,
        framer,
        block_bytes,
        part,
        meter,
    )))
}

/// The least and the most that is read for a block of a table this wide.
fn read_bytes(stream: &Stream, width: usize, request: &ReadRequest) -> RangeInclusive<usize> {
    let is_quick = request.block_bytes >= MOST_READ_BYTES;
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
