//! Rows on their way into the output: gathered by column, and then encoded as a page for each.
//!
//! Pages need no context, so the workers encode their own. Rows that are too few for a page, or that
//! are to be sorted, go to the output as single records. A set of pages or a record is a [`Parcel`],
//! whose bytes start with its length and its kind.

use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{Encoding, Type as Physical};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};

use super::bits::{append_deltas, append_hybrid, append_packed, width_of};
use super::input::ParquetFile;
use super::leaf::{Leaf, append_with_length, read_u32, take_with_length, with_length};
use crate::formats::{Copied, Layout};
use crate::table::{Kind, Words};

/// About how much a full page holds before it is encoded.
const PAGE_BYTES: usize = 256 << 10;
/// The pages are encoded once all columns together hold this much.
const MOST_BYTES: usize = 4 << 20;
/// Less than this for each column is not worth a page's header.
const LEAST_PAGE_BYTES: usize = 512;
const ZSTD_LEVEL: i32 = 1;

// The kinds of parcel.
const RECORD: u8 = 0;
const PAGES: u8 = 1;

#[derive(Clone, Copy)]
pub enum Coding {
    /// Compressed with zstd. The other codings are small enough as they are.
    Plain,
    Bits,
    Deltas,
    /// A byte for each value, which is the number of a word.
    Dictionary(&'static Words),
}

impl Coding {
    pub fn encoding(self) -> Encoding {
        match self {
            Self::Plain | Self::Bits => Encoding::PLAIN,
            Self::Deltas => Encoding::DELTA_BINARY_PACKED,
            Self::Dictionary(_) => Encoding::RLE_DICTIONARY,
        }
    }

    /// The page that must open each chunk, or nothing.
    pub fn dictionary_page(self) -> Vec<u8> {
        let (mut plain, mut page) = (Vec::new(), Vec::new());
        if let Self::Dictionary(words) = self {
            words
                .iter()
                .for_each(|word| append_with_length(word.bytes(), &mut plain));
            let len = plain.len();
            let dictionary = Page::DictionaryPage {
                buf: plain.into(),
                num_values: words.len() as u32,
                encoding: Encoding::PLAIN,
                is_sorted: false,
            };
            append_page(CompressedPage::new(dictionary, len), &mut page);
        }
        page
    }
}

/// The file whose columns are copied with their types, if there is one.
pub fn parquet_input(layout: &Layout) -> Option<&Arc<ParquetFile>> {
    match &layout.copied {
        Copied::Records(input) | Copied::Chunks(input) => Some(input),
        Copied::Cells | Copied::Members => None,
    }
}

/// The copied columns that are written from the rows' cells, as text. For a Parquet input these are
/// only the columns of its path.
pub fn columns_of_cells(layout: &Layout) -> Range<usize> {
    parquet_input(layout).map_or(0, |input| input.schema.columns.len())..layout.copied_names.len()
}

/// Buffers for the leaves that are encoded: the copied leaves that are not spliced, then the results.
pub struct ColumnBuffers {
    pub leaves: Vec<Leaf>,
    pub codings: Vec<Coding>,
    pub rows: usize,
    zstd: zstd::bulk::Compressor<'static>,
}

impl ColumnBuffers {
    pub fn new(layout: &Layout) -> Self {
        let copies = parquet_input(layout)
            .into_iter()
            .flat_map(|input| input.encoded_copies());
        let typed = copies.map(|copy| {
            let coding = match (copy.target.physical_type(), &layout.copied) {
                (Physical::BOOLEAN, _) => Coding::Bits,
                // Beside spliced chunks, an encoded leaf of integers is usually a range index.
                (Physical::INT64, Copied::Chunks(_)) => Coding::Deltas,
                _ => Coding::Plain,
            };
            (Leaf::of(&copy.target), coding)
        });
        let cells = columns_of_cells(layout).map(|_| (Leaf::flat(None), Coding::Plain));
        let results = layout.results.iter().map(|column| match column.kind {
            // Every row group repeats the dictionary, so a long one would swell a file of small groups.
            Kind::Word(words) if words.len() <= 1 << u8::BITS => {
                (Leaf::flat(Some(1)), Coding::Dictionary(words))
            }
            Kind::Text | Kind::Word(_) => (Leaf::flat(None), Coding::Plain),
            Kind::Integer => (Leaf::flat(Some(8)), Coding::Deltas),
            Kind::Decimal { .. } | Kind::Amount => (Leaf::flat(Some(8)), Coding::Plain),
            Kind::Boolean => (Leaf::flat(Some(1)), Coding::Bits),
        });
        let (leaves, codings) = typed.chain(cells).chain(results).unzip();
        Self {
            leaves,
            codings,
            rows: 0,
            zstd: zstd::bulk::Compressor::new(ZSTD_LEVEL).expect("the level is valid"),
        }
    }

    fn bytes(&self) -> usize {
        self.leaves.iter().map(Leaf::bytes).sum()
    }

    pub fn are_full(&self) -> bool {
        self.bytes() >= MOST_BYTES.min(PAGE_BYTES * self.leaves.len())
    }

    pub fn are_worth_pages(&self) -> bool {
        self.bytes() >= LEAST_PAGE_BYTES * self.leaves.len()
    }

    pub fn add_record(&mut self, mut record: &[u8]) {
        self.leaves
            .iter_mut()
            .for_each(|leaf| leaf.take_row(&mut record));
        self.rows += 1;
    }

    /// Turns each row into a parcel, and calls `tell` with the parcel's length.
    pub fn take_records(&mut self, out: &mut Vec<u8>, mut tell: impl FnMut(usize)) {
        let mut leaves = Vec::from_iter(self.leaves.iter().map(Leaf::entries));
        for _ in 0..self.rows {
            let start = out.len();
            with_length(out, |out| {
                out.push(RECORD);
                leaves.iter_mut().for_each(|leaf| leaf.append_row(out));
            });
            tell(out.len() - start);
        }
        self.clear();
    }

    /// Turns all the rows into one parcel.
    pub fn take_pages(&mut self, out: &mut Vec<u8>) {
        with_length(out, |out| {
            out.push(PAGES);
            out.extend((self.rows as u32).to_le_bytes());
            for (leaf, &coding) in self.leaves.iter().zip(&self.codings) {
                let page = encode(leaf, coding, &mut self.zstd);
                out.extend(page.num_values().to_le_bytes());
                let saved = page.uncompressed_size() as i32 - page.compressed_size() as i32;
                out.extend(saved.to_le_bytes());
                with_length(out, |out| append_page(page, out));
            }
        });
        self.clear();
    }

    fn clear(&mut self) {
        self.leaves.iter_mut().for_each(Leaf::clear);
        self.rows = 0;
    }
}

fn encode(leaf: &Leaf, coding: Coding, zstd: &mut zstd::bulk::Compressor) -> CompressedPage {
    let mut bytes = Vec::with_capacity(leaf.bytes());
    for (levels, most) in [(&leaf.reps, leaf.max_rep), (&leaf.defs, leaf.max_def)] {
        if most > 0 {
            let width = width_of(most.into());
            with_length(&mut bytes, |out| append_hybrid(levels, width, out));
        }
    }
    match coding {
        Coding::Plain => bytes.extend_from_slice(&leaf.values),
        Coding::Bits => append_packed(&leaf.values, 1, &mut bytes),
        Coding::Deltas => append_deltas(leaf.values.as_chunks().0, &mut bytes),
        Coding::Dictionary(words) => {
            let width = width_of(words.len() as u64 - 1).max(1);
            bytes.push(width as u8);
            append_hybrid(&leaf.values, width, &mut bytes);
        }
    }
    let len = bytes.len();
    if let Coding::Plain = coding {
        let compressed = zstd.compress(&bytes);
        bytes = compressed.expect("compressing into memory cannot fail");
    }
    let page = Page::DataPage {
        buf: bytes.into(),
        num_values: leaf.defs.len() as u32,
        encoding: coding.encoding(),
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    CompressedPage::new(page, len)
}

/// Appends a page with its header.
fn append_page(page: CompressedPage, out: &mut Vec<u8>) {
    let mut tracked = TrackedWrite::new(out);
    let mut writer = SerializedPageWriter::new(&mut tracked);
    let written = writer.write_page(page).and_then(|_| writer.close());
    written.expect("a Vec takes any write");
}

pub enum Parcel<'a> {
    Record(&'a [u8]),
    /// A number of rows, and their page for each column.
    Pages(usize, Vec<EncodedPage<'a>>),
}

pub struct EncodedPage<'a> {
    pub entries: u32,
    /// How many more bytes the page has when it is unpacked.
    pub saved: i32,
    pub bytes: &'a [u8],
}

impl<'a> Parcel<'a> {
    /// Takes the first parcel off the `bytes`, if they hold all of it.
    pub fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        let (&kind, mut rest) = take_with_length(bytes)?.split_first()?;
        if kind == RECORD {
            return Some(Self::Record(rest));
        }
        let rows = read_u32(rest.split_off(..4)?) as usize;
        let page = || {
            Some(EncodedPage {
                entries: read_u32(rest.split_off(..4)?),
                saved: read_u32(rest.split_off(..4)?) as i32,
                bytes: take_with_length(&mut rest)?,
            })
        };
        Some(Self::Pages(rows, std::iter::from_fn(page).collect()))
    }
}
