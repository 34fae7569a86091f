//! Joins the workers' parcels into row groups, and ends the file with its footer. Where the rows
//! are a Parquet input's own, its row groups and their chunks are taken over without being decoded.

use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::PageReader;
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, KeyValue, ParquetMetaData, ParquetMetaDataWriter,
    RowGroupMetaData,
};
use parquet::schema::types::SchemaDescPtr;
use tempfile::SpooledTempFile;

use super::input::checked;
use super::pages::{Coding, Columns, Parcel};
use super::{Input, schema};
use crate::files::Sink;
use crate::formats::{Copied, Layout, Output};

const MAGIC: &[u8] = b"PAR1";
const FORMAT_VERSION: i32 = 2;
/// A row group of our own ends at either of these.
const GROUP_ROWS: usize = 1 << 19;
const GROUP_BYTES: usize = 16 << 20;
/// An input's row group may have any size, so a chunk beside it moves to disk at this one.
const SPILLED_BYTES: usize = 8 << 20;
const COPY_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct FileOutput {
    /// From the first input on.
    open: Option<Groups>,
    /// The start of a parcel.
    carried: Vec<u8>,
}

impl Output for FileOutput {
    fn check(&self, layout: &Layout) -> Result<()> {
        let Some(groups) = &self.open else {
            return Ok(());
        };
        ensure!(
            groups.schema.root_schema() == schema::schema(layout)?.root_schema(),
            "its columns have other types than those of the files before, and Parquet has one for \
             each; score the files one by one, or write CSV or JSON"
        );
        Ok(())
    }

    fn begin(&mut self, layout: &Layout, sink: &mut Sink) -> Result<()> {
        let spliced = match &layout.copied {
            Copied::Chunks(input) => Some((input.clone(), 0)),
            _ => None,
        };
        let Some(groups) = &mut self.open else {
            self.open = Some(Groups {
                schema: schema::schema(layout)?.into(),
                key_values: schema::key_values(layout),
                gathered: Columns::new(layout),
                spliced,
                folder: sink.scratch_folder(),
                chunks: Vec::new(),
                rows: 0,
                done: Vec::new(),
                offset: MAGIC.len() as i64,
                buffer: vec![0; COPY_BYTES],
            });
            return sink.write(MAGIC);
        };
        if groups.spliced.is_some() || spliced.is_some() {
            groups.close_group(sink)?;
            (groups.gathered, groups.spliced) = (Columns::new(layout), spliced);
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<()> {
        let groups = self.open.as_mut().expect("an input has begun");
        let is_joined = !self.carried.is_empty();
        if is_joined {
            self.carried.extend_from_slice(bytes);
        }
        let mut rest = if is_joined { &self.carried[..] } else { bytes };
        while let Some(parcel) = Parcel::take(&mut rest) {
            groups.add(parcel)?;
            if groups.is_due() {
                groups.close_group(sink)?;
            }
        }
        self.carried = rest.to_vec();
        Ok(())
    }

    fn finish(&mut self, sink: &mut Sink) -> Result<()> {
        let mut groups = self.open.take().expect("an input has begun");
        groups.close_group(sink)?;
        let rows = groups.done.iter().map(RowGroupMetaData::num_rows).sum();
        let leaves = groups.schema.num_columns();
        let writer = concat!("croupier version ", env!("CARGO_PKG_VERSION")).to_owned();
        let file = FileMetaData::new(
            FORMAT_VERSION,
            rows,
            Some(writer),
            groups.key_values,
            groups.schema,
            None,
        );
        let mut footer = Vec::new();
        ParquetMetaDataWriter::new(&mut footer, &ParquetMetaData::new(file, groups.done))
            .finish()?;
        restore_type_defined_order(&mut footer, leaves);
        sink.write(&footer)
    }
}

/// The crate declares a new order for the statistics of floats. Older readers refuse a file for it,
/// and spliced statistics follow the old one, so that is put back. The footer ends with an order
/// for each leaf, a stop byte, its own length and the magic.
fn restore_type_defined_order(footer: &mut [u8], leaves: usize) {
    const TYPE_DEFINED: [u8; 3] = [0x1C, 0, 0];
    let end = footer.len() - 1 - size_of::<u32>() - MAGIC.len();
    let (orders, _) = footer[end - leaves * TYPE_DEFINED.len()..end].as_chunks_mut();
    assert!(
        orders
            .iter()
            .all(|order| matches!(order, [0x1C | 0x2C | 0x3C, 0, 0]))
    );
    orders.fill(TYPE_DEFINED);
}

struct Groups {
    schema: SchemaDescPtr,
    key_values: Option<Vec<KeyValue>>,
    /// The input whose chunks are taken over, and the first of its rows that have not been.
    spliced: Option<(Arc<Input>, u64)>,
    folder: PathBuf,
    /// The open row group: records that wait to become pages, the pages so far, and their rows.
    gathered: Columns,
    chunks: Vec<Chunk>,
    rows: usize,
    done: Vec<RowGroupMetaData>,
    /// How much of the file has been written.
    offset: i64,
    buffer: Vec<u8>,
}

/// The pages of one column in the open row group.
struct Chunk {
    pages: SpooledTempFile,
    bytes: usize,
    saved: i64,
    entries: i64,
}

impl Groups {
    fn add(&mut self, parcel: Parcel) -> Result<()> {
        match parcel {
            Parcel::Record(record) => {
                self.gathered.add_record(record);
                if self.gathered.are_full() {
                    self.encode_gathered()?;
                }
            }
            Parcel::Pages { rows, pages } => {
                self.encode_gathered()?;
                let most = self.spliced.as_ref().map_or(usize::MAX, |_| SPILLED_BYTES);
                self.chunks.resize_with(pages.len(), || Chunk {
                    pages: SpooledTempFile::new_in(most, &self.folder),
                    bytes: 0,
                    saved: 0,
                    entries: 0,
                });
                for (chunk, page) in self.chunks.iter_mut().zip(pages) {
                    let kept = chunk.pages.write_all(page.bytes);
                    kept.with_context(|| {
                        format!("cannot keep a row group in {}", self.folder.display())
                    })?;
                    chunk.bytes += page.bytes.len();
                    chunk.saved += i64::from(page.saved);
                    chunk.entries += i64::from(page.entries);
                }
                self.rows += rows;
            }
        }
        Ok(())
    }

    fn encode_gathered(&mut self) -> Result<()> {
        let mut parcel = Vec::new();
        if self.gathered.rows > 0 {
            self.gathered.take_pages(&mut parcel);
        }
        Parcel::take(&mut &parcel[..]).map_or(Ok(()), |pages| self.add(pages))
    }

    fn is_due(&self) -> bool {
        let rows = self.rows + self.gathered.rows;
        match &self.spliced {
            Some((input, next)) => input.group_around(*next).1.end == next + rows as u64,
            None => {
                rows >= GROUP_ROWS
                    || self.chunks.iter().map(|chunk| chunk.bytes).sum::<usize>() >= GROUP_BYTES
            }
        }
    }

    fn close_group(&mut self, sink: &mut Sink) -> Result<()> {
        self.encode_gathered()?;
        let (rows, start, mut columns) = (std::mem::take(&mut self.rows), self.offset, Vec::new());
        if rows == 0 {
            return Ok(());
        }
        if let Some((input, next)) = self.spliced.clone() {
            let (group, all) = input.group_around(next);
            assert_eq!(all.end, next + rows as u64, "the job is row for row");
            for leaf in 0..input.schema().num_columns() {
                columns.push(self.splice(&input, group, leaf, sink)?);
            }
            self.spliced = Some((input, all.end));
        }
        for (at, chunk) in std::mem::take(&mut self.chunks).into_iter().enumerate() {
            columns.push(self.write_chunk(
                chunk,
                self.gathered.codings[at],
                columns.len(),
                sink,
            )?);
        }
        let group = RowGroupMetaData::builder(self.schema.clone())
            .set_num_rows(rows as i64)
            .set_file_offset(start)
            .set_total_byte_size(
                columns
                    .iter()
                    .map(ColumnChunkMetaData::uncompressed_size)
                    .fold(0, i64::saturating_add),
            );
        self.done.push(group.set_column_metadata(columns).build()?);
        Ok(())
    }

    fn write_chunk(
        &mut self,
        mut chunk: Chunk,
        coding: Coding,
        leaf: usize,
        sink: &mut Sink,
    ) -> Result<ColumnChunkMetaData> {
        let (start, dictionary) = (self.offset, coding.dictionary_page());
        chunk.pages.rewind()?;
        self.copy(
            dictionary.chain(chunk.pages),
            sink,
            "cannot read back a row group",
        )?;
        let compression = match coding {
            Coding::Plain => Compression::ZSTD(ZstdLevel::default()),
            _ => Compression::UNCOMPRESSED,
        };
        let built = ColumnChunkMetaData::builder(self.schema.column(leaf))
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, coding.encoding()])
            .set_compression(compression)
            .set_num_values(chunk.entries)
            .set_dictionary_page_offset((!dictionary.is_empty()).then_some(start))
            .set_data_page_offset(start + dictionary.len() as i64)
            .set_total_compressed_size(self.offset - start)
            .set_total_uncompressed_size(self.offset - start + chunk.saved);
        Ok(built.build()?)
    }

    fn splice(
        &mut self,
        input: &Input,
        group: usize,
        leaf: usize,
        sink: &mut Sink,
    ) -> Result<ColumnChunkMetaData> {
        let chunk = input.metadata.row_group(group).column(leaf);
        checked(|| check_headers(input.pages(group, leaf)?, chunk)).context(input.name.clone())?;
        let (start, len) = chunk.byte_range();
        let shift = self.offset - start as i64;
        self.copy(
            input.file.reader_at(start).take(len),
            sink,
            &format!("cannot read {}", input.name),
        )?;
        ensure!(
            self.offset - shift == (start + len) as i64,
            "{} was cut off while it was read",
            input.name
        );
        // The indexes and filters lie outside the chunk, and stay behind.
        let moved = chunk
            .clone()
            .into_builder()
            .set_dictionary_page_offset(chunk.dictionary_page_offset().map(|offset| offset + shift))
            .set_data_page_offset(chunk.data_page_offset().wrapping_add(shift))
            .set_index_page_offset(None)
            .set_bloom_filter_offset(None)
            .set_bloom_filter_length(None)
            .set_column_index_offset(None)
            .set_column_index_length(None)
            .set_offset_index_offset(None)
            .set_offset_index_length(None);
        Ok(moved.build()?)
    }

    fn copy(&mut self, mut from: impl Read, sink: &mut Sink, failure: &str) -> Result<()> {
        loop {
            let len = match from.read(&mut self.buffer) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.with_context(|| failure.to_owned())?,
            };
            sink.write(&self.buffer[..len])?;
            self.offset += len as i64;
        }
    }
}

/// Walks a chunk's pages without unpacking them, which finds a hole or a shift in the file.
fn check_headers(mut pages: impl PageReader, chunk: &ColumnChunkMetaData) -> Result<()> {
    let mut entries = 0;
    while let Some(page) = pages.peek_next_page()? {
        entries += page.num_levels.unwrap_or(0) as i64;
        pages.skip_next_page()?;
    }
    ensure!(
        entries == chunk.num_values(),
        "column {} lacks pages",
        chunk.column_path()
    );
    Ok(())
}
