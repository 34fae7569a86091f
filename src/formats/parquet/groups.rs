//! Joins the workers' parcels into row groups. If the output has exactly a Parquet input's rows, it
//! keeps that input's row groups, whose chunks are spliced in without being decoded.

use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::PageReader;
use parquet::file::metadata::{ColumnChunkMetaData, ColumnChunkMetaDataBuilder};
use parquet::schema::types::{ColumnDescriptor, ColumnPath};
use tempfile::SpooledTempFile;

use super::footer::{MAGIC, WrittenGroup};
use super::input::{ParquetFile, checked};
use super::pages::{Coding, ColumnBuffers, Parcel};
use super::schema::field;
use crate::files::Sink;
use crate::formats::{Copied, Layout};
use crate::table::Kind;

/// Unless it is spliced, a row group ends at either of these limits.
const GROUP_ROWS: usize = 1 << 19;
const GROUP_BYTES: usize = 16 << 20;
/// A spliced row group may have any size, so each chunk that is added to it spills to disk at this
/// size.
const SPILLED_BYTES: usize = 8 << 20;
const COPY_BYTES: usize = 256 << 10;

pub struct RowGroups {
    /// The input whose chunks are spliced, and the first of its rows that has not been written.
    spliced: Option<(Arc<ParquetFile>, u64)>,
    folder: PathBuf,
    /// The open row group: records that wait to become pages, the pages so far, and their rows.
    gathered: ColumnBuffers,
    chunks: Vec<PendingChunk>,
    rows: usize,
    done: Vec<WrittenGroup>,
    /// How much of the file has been written.
    offset: i64,
    buffer: Vec<u8>,
}

/// The pages of one column in the open row group.
struct PendingChunk {
    coding: Coding,
    pages: SpooledTempFile,
    bytes: usize,
    /// The bytes that compression saved.
    saved: i64,
    entries: i64,
}

impl RowGroups {
    /// Starts the file.
    pub fn new(layout: &Layout, sink: &mut Sink) -> Result<Self> {
        sink.write(MAGIC)?;
        Ok(Self {
            spliced: spliced_input(layout),
            folder: sink.scratch_folder(),
            gathered: ColumnBuffers::new(layout),
            chunks: Vec::new(),
            rows: 0,
            done: Vec::new(),
            offset: MAGIC.len() as i64,
            buffer: vec![0; COPY_BYTES],
        })
    }

    /// Starts on another input. The open row group goes on, unless the types change or either input
    /// is spliced.
    pub fn begin(&mut self, layout: &Layout, has_new_types: bool, sink: &mut Sink) -> Result<()> {
        let spliced = spliced_input(layout);
        if self.spliced.is_some() || spliced.is_some() || has_new_types {
            self.close_group(sink)?;
            (self.gathered, self.spliced) = (ColumnBuffers::new(layout), spliced);
        }
        Ok(())
    }

    pub fn write(&mut self, parcel: Parcel, sink: &mut Sink) -> Result<()> {
        self.add(parcel)?;
        if self.is_due() {
            self.close_group(sink)?;
        }
        Ok(())
    }

    pub fn finish(mut self, sink: &mut Sink) -> Result<Vec<WrittenGroup>> {
        self.close_group(sink).map(|()| self.done)
    }

    fn add(&mut self, parcel: Parcel) -> Result<()> {
        match parcel {
            Parcel::Record(record) => {
                self.gathered.add_record(record);
                if self.gathered.are_full() {
                    self.encode_gathered()?;
                }
            }
            Parcel::Pages(rows, pages) => {
                self.encode_gathered()?;
                let most = self.spliced.as_ref().map_or(usize::MAX, |_| SPILLED_BYTES);
                let empty = |&coding| PendingChunk {
                    coding,
                    pages: SpooledTempFile::new_in(most, &self.folder),
                    bytes: 0,
                    saved: 0,
                    entries: 0,
                };
                let unstarted = &self.gathered.codings[self.chunks.len()..];
                self.chunks.extend(unstarted.iter().map(empty));
                let failure = || format!("cannot keep a row group in {}", self.folder.display());
                for (chunk, page) in self.chunks.iter_mut().zip(pages) {
                    chunk.pages.write_all(page.bytes).with_context(failure)?;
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
        let bytes = || self.chunks.iter().map(|chunk| chunk.bytes).sum::<usize>();
        match &self.spliced {
            Some((input, next)) => input.group_around(*next).1.end == next + rows as u64,
            None => rows >= GROUP_ROWS || bytes() >= GROUP_BYTES,
        }
    }

    fn close_group(&mut self, sink: &mut Sink) -> Result<()> {
        self.encode_gathered()?;
        let (rows, offset, mut chunks) = (std::mem::take(&mut self.rows), self.offset, Vec::new());
        if rows == 0 {
            return Ok(());
        }
        let mut encoded = std::mem::take(&mut self.chunks).into_iter();
        if let Some((input, next)) = self.spliced.clone() {
            let (group, all) = input.group_around(next);
            let (name, is_whole) = (&input.name, all.end == next + rows as u64);
            ensure!(is_whole, "the results do not match the rows of {name}");
            for copy in input.copies() {
                chunks.push(if copy.is_spliced {
                    self.splice(&input, group, copy.source, sink)?
                } else {
                    let chunk = encoded.next().expect("each other leaf has been encoded");
                    self.write_chunk(chunk, sink)?
                });
            }
            self.spliced = Some((input, all.end));
        }
        for chunk in encoded {
            chunks.push(self.write_chunk(chunk, sink)?);
        }
        self.done.push(WrittenGroup {
            rows: rows as i64,
            offset,
            chunks,
        });
        Ok(())
    }

    fn write_chunk(&mut self, chunk: PendingChunk, sink: &mut Sink) -> Result<ColumnChunkMetaData> {
        let (coding, mut pages) = (chunk.coding, chunk.pages);
        let (start, dictionary) = (self.offset, coding.dictionary_page());
        pages.rewind()?;
        let bytes = dictionary.chain(pages);
        self.copy(bytes, sink, "cannot read back a row group")?;
        let compression = match coding {
            Coding::Plain => Compression::ZSTD(ZstdLevel::default()),
            _ => Compression::UNCOMPRESSED,
        };
        // Only the footer names the leaf of a chunk.
        let placeholder = ColumnDescriptor::new(field("", Kind::Text)?, 1, 0, ColumnPath::from(""));
        let built = ColumnChunkMetaData::builder(placeholder.into())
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
        input: &ParquetFile,
        group: usize,
        leaf: usize,
        sink: &mut Sink,
    ) -> Result<ColumnChunkMetaData> {
        let (name, chunk) = (&input.name, input.metadata.row_group(group).column(leaf));
        checked(|| check_headers(input.pages(group, leaf)?, chunk)).context(name.clone())?;
        let (start, len) = chunk.byte_range();
        let shift = self.offset - start as i64;
        let bytes = input.file.reader_at(start).take(len);
        self.copy(bytes, sink, &format!("cannot read {name}"))?;
        let is_whole = self.offset - shift == (start + len) as i64;
        ensure!(is_whole, "{name} was cut off while it was read");
        let moved = |offset: i64| offset.wrapping_add(shift);
        let built = ColumnChunkMetaDataBuilder::from(chunk.clone())
            .set_dictionary_page_offset(chunk.dictionary_page_offset().map(moved))
            .set_data_page_offset(moved(chunk.data_page_offset()));
        Ok(built.build()?)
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

fn spliced_input(layout: &Layout) -> Option<(Arc<ParquetFile>, u64)> {
    match &layout.copied {
        Copied::Chunks(input) => Some((input.clone(), 0)),
        _ => None,
    }
}

/// Walks a chunk's pages without unpacking them, which finds a hole or a shift in the file.
fn check_headers(mut pages: Box<dyn PageReader>, chunk: &ColumnChunkMetaData) -> Result<()> {
    let mut entries = 0;
    while let Some(page) = pages.peek_next_page()? {
        entries += page.num_levels.unwrap_or(0) as i64;
        pages.skip_next_page()?;
    }
    let path = chunk.column_path();
    ensure!(entries == chunk.num_values(), "column {path} lacks pages");
    Ok(())
}
