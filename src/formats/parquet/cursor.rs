//! Decodes any stretch of a file's rows into leaves, and goes on from there to a later one.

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
    levels: LevelBuffers,
}

#[derive(Default)]
struct LevelBuffers {
    defs: Vec<i16>,
    reps: Vec<i16>,
}

impl<'a> RowCursor<'a> {
    pub fn new(input: &'a ParquetFile, wanted: impl IntoIterator<Item = usize>) -> Self {
        Self {
            input,
            wanted: wanted.into_iter().collect(),
            readers: Vec::new(),
            place: None,
            leaves: input
                .schema
                .parquet
                .columns()
                .iter()
                .map(|leaf| Leaf::of(leaf))
                .collect(),
            levels: LevelBuffers::default(),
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

    /// Decodes the first of some rows, as far as they are in one row group. Passes them, and gives
    /// their number.
    pub fn read(&mut self, wanted: &mut Range<u64>) -> Result<usize> {
        let (group, all) = self.input.group_around(wanted.start);
        let end = wanted.end.min(all.end);
        let rows = (wanted.start - all.start) as usize..(end - all.start) as usize;
        let next = match self.place.take() {
            Some((open, next)) if open == group && next <= rows.start => next,
            _ => self.open(group).map(|()| 0)?,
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
                let (rows, levels) = (rows.len(), &mut self.levels);
                LeafRead {
                    skipped,
                    rows,
                    leaf,
                    levels,
                }
                .take_any(general)?;
            }
            ensure!(leaf.values.len() < i32::MAX as usize, Exceeded::Record);
            leaf.pad();
        }
        (self.place, wanted.start) = (Some((group, rows.end)), end);
        Ok(rows.len())
    }

    fn open(&mut self, group: usize) -> Result<()> {
        self.readers.clear();
        for &leaf in &self.wanted {
            self.readers.push(
                match self.input.schema.parquet.column(leaf).physical_type() {
                    _ if let Some(index) = self.input.range_index_at(leaf) => {
                        LeafDecoder::Range(index)
                    }
                    Physical::BOOLEAN => LeafDecoder::general(self.input, group, leaf)?,
                    _ => LeafDecoder::Direct(PageDecoder::new(Box::new(
                        self.input.pages(group, leaf)?,
                    ))),
                },
            );
        }
        Ok(())
    }
}

enum LeafDecoder {
    Direct(PageDecoder),
    General(Box<ColumnReader>),
    Range(RangeIndex),
}

impl LeafDecoder {
    fn general(input: &ParquetFile, group: usize, leaf: usize) -> Result<Self> {
        let pages = Box::new(input.pages(group, leaf)?);
        Ok(Self::General(
            get_column_reader(input.schema.parquet.column(leaf), pages).into(),
        ))
    }
}

/// One leaf's part in a read, by the crate's reader.
struct LeafRead<'a> {
    skipped: usize,
    rows: usize,
    leaf: &'a mut Leaf,
    levels: &'a mut LevelBuffers,
}

impl LeafRead<'_> {
    fn take_any(self, reader: &mut ColumnReader) -> Result<()> {
        use ColumnReader::*;
        match reader {
            BoolColumnReader(reader) => self.take(reader, |&value, out| out.push(value.into())),
            Int32ColumnReader(reader) => {
                self.take(reader, |value, out| out.extend(value.to_le_bytes()))
            }
            Int64ColumnReader(reader) => {
                self.take(reader, |value, out| out.extend(value.to_le_bytes()))
            }
            FloatColumnReader(reader) => {
                self.take(reader, |value, out| out.extend(value.to_le_bytes()))
            }
            DoubleColumnReader(reader) => {
                self.take(reader, |value, out| out.extend(value.to_le_bytes()))
            }
            Int96ColumnReader(reader) => self.take(reader, |value, out| {
                out.extend(value.data().iter().flat_map(|word| word.to_le_bytes()))
            }),
            ByteArrayColumnReader(reader) => {
                self.take(reader, |value, out| append_with_length(value.data(), out))
            }
            FixedLenByteArrayColumnReader(reader) => {
                self.take(reader, |value, out| out.extend(value.as_bytes()))
            }
        }
    }

    fn take<T: DataType>(
        self,
        reader: &mut ColumnReaderImpl<T>,
        append: impl Fn(&T::T, &mut Vec<u8>),
    ) -> Result<()> {
        let (LevelBuffers { defs, reps }, leaf) = (self.levels, self.leaf);
        let skipped = reader.skip_records(self.skipped)?;
        let mut values = Vec::with_capacity(self.rows);
        defs.clear();
        reps.clear();
        let (rows, _, entries) =
            reader.read_records(self.rows, Some(defs), Some(reps), &mut values)?;
        ensure!(
            (skipped, rows) == (self.skipped, self.rows),
            "a column ends too soon"
        );
        let fits = |levels: &[i16], most: u8| {
            levels.iter().fold(0, |all, &level| all.max(level as u16)) <= most.into()
        };
        ensure!(
            fits(defs, leaf.max_def) && fits(reps, leaf.max_rep),
            "a level is out of range"
        );

        leaf.clear();
        leaf.defs.extend(defs.iter().map(|&level| level as u8));
        leaf.defs.resize(entries, 0);
        leaf.reps.extend(reps.iter().map(|&level| level as u8));
        values
            .iter()
            .for_each(|value| append(value, &mut leaf.values));
        Ok(())
    }
}
