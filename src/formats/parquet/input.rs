//! An open Parquet file: its metadata, its columns, and its bytes for any thread.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use bytes::Bytes;
use parquet::column::page::PageReader;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::TypePtr;

use super::join::{LeafCopy, UnfitValue};
use super::schema::FileSchema;
use crate::formats::guard::guarded;
use crate::formats::limits::Exceeded;

/// The buffer for reading a page's header; nearly all headers are shorter.
const HEADER_BYTES: usize = 512;

pub struct ParquetFile {
    pub(super) name: String,
    pub(super) file: Arc<SharedFile>,
    pub(super) metadata: ParquetMetaData,
    pub(super) schema: FileSchema,
    /// How a Parquet output copies the leaves. The output sets this as it begins the file.
    pub(super) copies: OnceLock<Vec<LeafCopy>>,
    /// The first row of each row group, and then the number of rows in the file.
    starts: Vec<u64>,
    /// The size of the file as it was given, which may have been an archive.
    pub(super) stored_len: u64,
}

/// Runs `read` on data that may be damaged in any way.
pub fn checked<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    guarded(read).map_err(|error| match error.downcast::<ParquetError>() {
        // The crate says "Disabled" or "disabled" of a codec that it was built without.
        Ok(ParquetError::NYI(what) | ParquetError::General(what))
            if what.contains("isabled") || what.contains("not supported") =>
        {
            anyhow!(
                "this Parquet file cannot be read ({what}); write it with snappy, zstd, gzip or lz4"
            )
        }
        Ok(error) => damaged(&error),
        Err(error) if error.is::<Exceeded>() || error.is::<UnfitValue>() => error,
        Err(error) => damaged(&error),
    })
}

fn damaged(cause: &dyn std::fmt::Display) -> anyhow::Error {
    let cause = cause.to_string();
    let cause = cause.trim_start_matches("Parquet error: ");
    let cause = cause.trim_start_matches("External: ");
    anyhow!("the Parquet data is cut off or damaged ({cause:.200})")
}

impl ParquetFile {
    pub fn open(file: File, name: &str, stored_len: u64) -> Result<Self> {
        let len = file.metadata().context("cannot find its size")?.len();
        let file = Arc::new(file);
        let file = Arc::new(SharedFile { file, len });
        let metadata = checked(|| {
            let metadata = ParquetMetaDataReader::new().parse_and_finish(&*file)?;
            check_extents(&metadata, len).map(|()| metadata)
        })?;
        let schema = FileSchema::of(metadata.file_metadata(), false)?;
        let mut starts = vec![0];
        for group in metadata.row_groups() {
            starts.push(starts[starts.len() - 1] + group.num_rows() as u64);
        }
        let mut input = Self {
            starts,
            name: name.to_owned(),
            schema,
            copies: OnceLock::new(),
            file,
            metadata,
            stored_len,
        };
        input.find_categories();
        Ok(input)
    }

    pub fn has_index_column(&self) -> Option<bool> {
        let pandas = self.schema.key_values.pandas.as_ref();
        let is_unnamed_index = |field: &TypePtr| field.name() == "__index_level_0__";
        let has_unnamed_index = self.schema.fields().iter().any(is_unnamed_index);
        pandas.map(|_| has_unnamed_index || self.schema.range_index.is_some())
    }

    pub fn store_range_index(&mut self) -> Result<()> {
        self.schema = FileSchema::of(self.metadata.file_metadata(), true)?;
        self.find_categories();
        Ok(())
    }

    fn find_categories(&mut self) {
        let leaves = 0..self.schema.hints.len();
        self.schema.categories = leaves.map(|leaf| self.ordered_categories(leaf)).collect();
    }

    /// The first dictionary page of a leaf of ordered categories, which gives their order.
    fn ordered_categories(&self, leaf: usize) -> Option<Bytes> {
        (self.schema.hints[leaf].is_ordered && self.rows() > 0).then_some(())?;
        let first = || Ok(self.pages(self.group_around(0).0, leaf)?.get_next_page()?);
        let page = guarded(first).ok()??;
        page.is_dictionary_page().then(|| page.buffer().clone())
    }

    pub(super) fn copies(&self) -> &[LeafCopy] {
        self.copies.get().map_or(&[], Vec::as_slice)
    }

    /// The copies that the workers decode and encode again.
    pub(super) fn encoded_copies(&self) -> impl Iterator<Item = &LeafCopy> {
        self.copies().iter().filter(|copy| !copy.is_spliced)
    }

    pub fn rows(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    /// The index and the range of rows of the row group that holds `row`.
    pub(super) fn group_around(&self, row: u64) -> (usize, Range<u64>) {
        let group = self.starts.partition_point(|&start| start <= row) - 1;
        (group, self.starts[group]..self.starts[group + 1])
    }

    pub(super) fn pages(&self, group: usize, leaf: usize) -> Result<Box<dyn PageReader>> {
        let group = self.metadata.row_group(group);
        let (chunk, rows) = (group.column(leaf), group.num_rows() as usize);
        let pages = SerializedPageReader::new(self.file.clone(), chunk, rows, None)?;
        Ok(Box::new(pages))
    }
}

/// Checks that the footer agrees with itself and with the file's `len`, since later code trusts its
/// counts and offsets.
fn check_extents(metadata: &ParquetMetaData, len: u64) -> Result<()> {
    let mut total = 0i64;
    for group in metadata.row_groups() {
        let rows = group.num_rows();
        ensure!(rows >= 0, "a row group has fewer than no rows");
        total = total.checked_add(rows).context("it has too many rows")?;
        for chunk in group.columns() {
            let (path, values) = (chunk.column_path(), chunk.num_values());
            let (start, bytes) = chunk.byte_range();
            let is_within = chunk.file_path().is_none_or(str::is_empty) && start + bytes <= len;
            ensure!(is_within, "column {path} lies outside the file");
            let fits = values == rows || chunk.column_descr().max_rep_level() > 0 && values > rows;
            ensure!(fits, "column {path} does not have its group's rows");
        }
    }
    let rows = metadata.file_metadata().num_rows();
    ensure!(total == rows, "its row groups have {total} of {rows} rows");
    Ok(())
}

/// A file that is read by position. The parquet crate's own reader seeks, so threads cannot share it.
pub struct SharedFile {
    file: Arc<File>,
    len: u64,
}

pub struct ReaderAt(Arc<File>, u64);

impl Read for ReaderAt {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read_at(buffer, self.1)?;
        self.1 += len as u64;
        Ok(len)
    }
}

impl SharedFile {
    pub fn reader_at(&self, start: u64) -> ReaderAt {
        ReaderAt(self.file.clone(), start)
    }
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.len
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<ReaderAt>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        let reader = self.reader_at(start);
        Ok(BufReader::with_capacity(HEADER_BYTES, reader))
    }

    fn get_bytes(&self, start: u64, len: usize) -> Result<Bytes, ParquetError> {
        if start.saturating_add(len as u64) > self.len {
            return Err(ParquetError::EOF("a part lies outside the file".into()));
        }
        let mut bytes = vec![0; len];
        self.reader_at(start).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}
