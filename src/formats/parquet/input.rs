//! An open Parquet file: its metadata, its columns and first rows, and its bytes for any thread.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use bytes::Bytes;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::SchemaDescriptor;

use super::arrow::ArrowSchema;
use super::cursor::Cursor;
use super::tree::Node;
use crate::formats::guard::guarded;
use crate::formats::limits::{self, Exceeded, SAMPLED_RECORDS};
use crate::formats::{Container, Structure};

/// More than nearly any page's header.
const HEADER_BYTES: usize = 512;
/// The sample is read so many rows at a time, until it has them all or this much text.
const SAMPLE_STEP: u64 = 50;
const SAMPLED_BYTES: usize = 2 * limits::RECORD_BYTES;

pub struct Input {
    pub(super) name: String,
    pub(super) file: Arc<SharedFile>,
    pub(super) metadata: ParquetMetaData,
    pub(super) columns: Vec<Node>,
    /// The first row of each row group, and then the number of all.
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
        Err(error) if error.is::<Exceeded>() => error,
        Err(error) => damaged(&error),
    })
}

fn damaged(cause: &dyn std::fmt::Display) -> anyhow::Error {
    let cause = cause.to_string();
    let cause = cause
        .trim_start_matches("Parquet error: ")
        .trim_start_matches("External: ");
    anyhow!("the Parquet data is cut off or damaged ({cause:.200})")
}

impl Input {
    pub fn open(file: File, name: &str, stored_len: u64) -> Result<Self> {
        let len = file.metadata().context("cannot find its size")?.len();
        let file = Arc::new(SharedFile {
            file: file.into(),
            len,
        });
        let metadata = checked(|| {
            let metadata = ParquetMetaDataReader::new().parse_and_finish(&*file)?;
            check_extents(&metadata, len).map(|()| metadata)
        })?;
        let schema = metadata.file_metadata().schema_descr();
        let mut depths = schema
            .columns()
            .iter()
            .map(|leaf| leaf.path().parts().len());
        ensure!(depths.all(|depth| depth <= limits::DEPTH), Exceeded::Depth);
        let mut starts = vec![0];
        for group in metadata.row_groups() {
            starts.push(starts[starts.len() - 1] + group.num_rows() as u64);
        }
        Ok(Self {
            starts,
            name: name.to_owned(),
            columns: Node::columns(schema, ArrowSchema::of(metadata.file_metadata())),
            file,
            metadata,
            stored_len,
        })
    }

    /// Its columns and first rows.
    pub fn structure(&self) -> Result<Structure> {
        let names: Vec<String> = self.names().map(String::from).collect();
        let wanted = SAMPLED_RECORDS.min(limits::sampled_rows(names.len()));
        let rows = checked(|| self.sample(self.rows().min(wanted as u64)))?;
        Ok(Structure {
            is_empty: names.is_empty(),
            ..Structure::of_columns(Container::Parquet, names, rows)
        })
    }

    fn sample(&self, wanted: u64) -> Result<Vec<Vec<String>>> {
        let mut cursor = Cursor::new(self, (0..self.schema().num_columns()).collect());
        let (mut rows, mut bytes) = (Vec::new(), 0);
        while let next = rows.len() as u64
            && next < wanted
            && bytes < SAMPLED_BYTES
        {
            let count = cursor.read(&mut (next..wanted.min(next + SAMPLE_STEP)))?;
            let mut leaves = cursor.entries();
            for _ in 0..count {
                let cells = self.columns.iter().map(|column| {
                    let mut cell = Vec::new();
                    column.append_cell(&mut leaves, &mut cell);
                    bytes += cell.len();
                    String::from_utf8_lossy(&cell).trim().to_owned()
                });
                rows.push(cells.collect());
            }
        }
        Ok(rows)
    }

    pub(super) fn schema(&self) -> &SchemaDescriptor {
        self.metadata.file_metadata().schema_descr()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.schema()
            .root_schema()
            .get_fields()
            .iter()
            .map(|field| field.name())
    }

    pub(super) fn rows(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    /// The row group that has a row, and all its rows.
    pub(super) fn group_around(&self, row: u64) -> (usize, Range<u64>) {
        let group = self.starts.partition_point(|&start| start <= row) - 1;
        (group, self.starts[group]..self.starts[group + 1])
    }

    pub(super) fn pages(
        &self,
        group: usize,
        leaf: usize,
    ) -> Result<SerializedPageReader<SharedFile>> {
        let group = self.metadata.row_group(group);
        let (chunk, rows) = (group.column(leaf), group.num_rows() as usize);
        Ok(SerializedPageReader::new(
            self.file.clone(),
            chunk,
            rows,
            None,
        )?)
    }
}

/// Sees that the footer agrees with itself and the file, since rows and bytes are taken on its word.
fn check_extents(metadata: &ParquetMetaData, len: u64) -> Result<()> {
    let mut rows = 0i64;
    for group in metadata.row_groups() {
        ensure!(group.num_rows() >= 0, "a row group has fewer than no rows");
        rows = rows
            .checked_add(group.num_rows())
            .context("it has too many rows")?;
        for chunk in group.columns() {
            let (start, bytes) = chunk.byte_range();
            let is_within = chunk.file_path().is_none_or(str::is_empty) && start + bytes <= len;
            ensure!(
                is_within,
                "column {} lies outside the file",
                chunk.column_path()
            );
            let (values, is_listed) =
                (chunk.num_values(), chunk.column_descr().max_rep_level() > 0);
            let fits = values == group.num_rows() || is_listed && values > group.num_rows();
            ensure!(
                fits,
                "column {} does not have its group's rows",
                chunk.column_path()
            );
        }
    }
    let declared = metadata.file_metadata().num_rows();
    ensure!(
        rows == declared,
        "its row groups have {rows} of {declared} rows"
    );
    Ok(())
}

/// Reads by position. The parquet crate's own reader of files seeks, so threads cannot share it.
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
        Ok(BufReader::with_capacity(
            HEADER_BYTES,
            self.reader_at(start),
        ))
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
