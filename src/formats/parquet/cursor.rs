//! Decodes any range of a file's rows into leaves. A later range in the same row group reuses the
//! open decoders.

use std::ops::Range;

use anyhow::{Result, ensure};
use parquet::basic::Type as Physical;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{AsBytes, DataType};

use super::direct::PageDecoder;
use super::input::ParquetFile;
use super::leaf::{Leaf, LeafEntries, append_with_length};
use super::pandas::RangeIndex;
use crate::formats::limits::Exceeded;

pub struct RowCursor<'a> {
    input: &'a ParquetFile,
    /// The leaves that are decoded, in order. The others stay empty.
    wanted: Vec<usize>,
    readers: Vec<LeafDecoder>,
    /// The row group that the readers are in, and their next row there.
    place: Option<(usize, usize)>,
    leaves: Vec<Leaf>,
}

impl<'a> RowCursor<'a> {
    pub fn new(input: &'a ParquetFile, wanted: impl IntoIterator<Item = usize>) -> Self {
        let columns = input.schema.parquet.columns();
        Self {
            input,
            wanted: wanted.into_iter().collect(),
            readers: Vec::new(),
            place: None,
            leaves: columns.iter().map(|leaf| Leaf::of(leaf)).collect(),
        }
    }

    /// The entries of each leaf in the rows that were read last.
    pub fn entries(&self) -> Vec<LeafEntries<'_>> {
        self.leaves.iter().map(Leaf::entries).collect()
    }

    /// Stops decoding some leaves.
    pub fn abandon(&mut self, leaves: Range<usize>) {
        let place = |leaf| self.wanted.partition_point(|&wanted| wanted < leaf);
        let places = place(leaves.start)..place(leaves.end);
        self.readers.drain(places.clone());
        self.wanted.drain(places);
    }

    /// Decodes the `wanted` rows up to the end of their first row group, removes them from
    /// `wanted`, and gives their number.
    pub fn read(&mut self, wanted: &mut Range<u64>) -> Result<usize> {
        let (group, all) = self.input.group_around(wanted.start);
        let end = wanted.end.min(all.end);
        let rows = (wanted.start - all.start) as usize..(end - all.start) as usize;
        let next = match self.place.take() {
            Some((open, next)) if open == group && next <= rows.start => next,
            _ => {
                let open = |&leaf: &usize| LeafDecoder::open(self.input, group, leaf);
                self.readers.clear();
                self.readers = self.wanted.iter().map(open).collect::<Result<_>>()?;
                0
            }
        };
        for (reader, &at) in self.readers.iter_mut().zip(&self.wanted) {
            let (leaf, mut skipped) = (&mut self.leaves[at], rows.start - next);
            leaf.clear();
            if let LeafDecoder::Range(index) = reader {
                leaf.defs.resize(rows.len(), leaf.max_def);
                leaf.values
                    .extend((wanted.start..end).flat_map(|row| index.at(row).to_le_bytes()));
            }
            if let LeafDecoder::Direct(direct) = reader
                && direct.read(skipped, rows.len(), leaf).is_none()
            {
                (*reader, skipped) = (LeafDecoder::general(self.input, group, at)?, rows.start);
            }
            if let LeafDecoder::General(general) = reader {
                read_any(general, skipped, rows.len(), leaf)?;
            }
            ensure!(leaf.values.len() < i32::MAX as usize, Exceeded::Record);
            leaf.pad();
        }
        (self.place, wanted.start) = (Some((group, rows.end)), end);
        Ok(rows.len())
    }
}

enum LeafDecoder {
    Direct(PageDecoder),
    General(Box<ColumnReader>),
    /// A pandas index that the file stores only as its start and its step.
    Range(RangeIndex),
}

impl LeafDecoder {
    fn open(input: &ParquetFile, group: usize, leaf: usize) -> Result<Self> {
        match input.schema.parquet.column(leaf).physical_type() {
            _ if let Some(index) = input.schema.range_index_at(leaf) => Ok(Self::Range(index)),
            Physical::BOOLEAN => Self::general(input, group, leaf),
            _ => Ok(Self::Direct(PageDecoder::new(input.pages(group, leaf)?))),
        }
    }

    fn general(input: &ParquetFile, group: usize, leaf: usize) -> Result<Self> {
        let reader =
            get_column_reader(input.schema.parquet.column(leaf), input.pages(group, leaf)?);
        Ok(Self::General(reader.into()))
    }
}

/// Skips `skipped` rows, and puts the next `rows` into a leaf, with the parquet crate's reader.
fn read_any(reader: &mut ColumnReader, skipped: usize, rows: usize, leaf: &mut Leaf) -> Result<()> {
    use ColumnReader::*;
    match reader {
        BoolColumnReader(reader) => read_typed(reader, skipped, rows, leaf),
        Int32ColumnReader(reader) => read_typed(reader, skipped, rows, leaf),
        Int64ColumnReader(reader) => read_typed(reader, skipped, rows, leaf),
        Int96ColumnReader(reader) => read_typed(reader, skipped, rows, leaf),
        FloatColumnReader(reader) => read_typed(reader, skipped, rows, leaf),
        DoubleColumnReader(reader) => read_typed(reader, skipped, rows, leaf),
        ByteArrayColumnReader(reader) => read_typed(reader, skipped, rows, leaf),
        FixedLenByteArrayColumnReader(reader) => read_typed(reader, skipped, rows, leaf),
    }
}

fn read_typed<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    skipped: usize,
    rows: usize,
    leaf: &mut Leaf,
) -> Result<()> {
    let passed = reader.skip_records(skipped)?;
    let (mut defs, mut reps, mut values) = (Vec::new(), Vec::new(), Vec::with_capacity(rows));
    let (read, _, entries) =
        reader.read_records(rows, Some(&mut defs), Some(&mut reps), &mut values)?;
    ensure!((passed, read) == (skipped, rows), "a column ends too soon");
    let highest = |levels: &[i16]| levels.iter().fold(0, |all, &level| all.max(level as u16));
    let fits = highest(&defs) <= leaf.max_def.into() && highest(&reps) <= leaf.max_rep.into();
    ensure!(fits, "a level is out of range");

    leaf.clear();
    leaf.defs.extend(defs.iter().map(|&level| level as u8));
    leaf.defs.resize(entries, 0);
    leaf.reps.extend(reps.iter().map(|&level| level as u8));
    for value in &values {
        match T::get_physical_type() {
            Physical::BYTE_ARRAY => append_with_length(value.as_bytes(), &mut leaf.values),
            // The crate holds a number in the bytes of its plain encoding.
            _ => leaf.values.extend_from_slice(value.as_bytes()),
        }
    }
    Ok(())
}
