//! Opens a file, and tells from its content whether it is text, Parquet or a workbook.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::AsFd;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::Encoding;

use super::Stream;
use super::sniff::{self, Binary};
use super::unpack::{ByteReader, Unpacked, unpack};
use crate::files::Compression;

pub struct Document {
    name: String,
    pub compression: Option<Compression>,
    pub body: Body,
}

pub enum Body {
    Text(Stream),
    #[cfg(feature = "parquet")]
    Parquet(std::sync::Arc<super::parquet::ParquetFile>),
    #[cfg(feature = "workbooks")]
    Workbook(super::workbook::Workbook),
}

impl Document {
    /// Opens `path`, or standard input for `-`. Messages call the file `name`.
    pub fn open(path: &Path, name: &str, encoding: Option<&'static Encoding>) -> Result<Self> {
        let open = || {
            let file = if path == "-" {
                File::from(io::stdin().as_fd().try_clone_to_owned()?)
            } else {
                File::open(path)?
            };
            let found = file.metadata().ok().filter(|found| found.is_file());
            let file = std::sync::Arc::new(file);
            let unpacked = unpack(Box::new(file.clone()), found.map(|found| found.len()))?;
            io::Result::Ok((unpacked, file))
        };
        let (unpacked, file) = open().with_context(|| format!("cannot read {name}"))?;
        Self::of(unpacked, Some(&file), name, encoding)
    }

    /// Opens `len` bytes that have no file of their own, such as a member of a zip.
    pub fn read(
        source: io::Result<ByteReader>,
        len: u64,
        name: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self> {
        let unpacked = source.and_then(|source| unpack(source, Some(len)));
        let unpacked = unpacked.with_context(|| format!("cannot read {name}"))?;
        Self::of(unpacked, None, name, encoding)
    }

    #[cfg(any(test, fuzzing))]
    pub fn of_bytes(bytes: &[u8], name: &str) -> Result<Self> {
        let source = Box::new(io::Cursor::new(bytes.to_vec()));
        Self::read(Ok(source), bytes.len() as u64, name, None)
    }

    fn of(
        unpacked: Unpacked,
        file: Option<&File>,
        name: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self> {
        let compression = unpacked.compression;
        let body = match sniff::binary(&unpacked.start) {
            None => Body::Text(Stream::decode(unpacked, name, encoding)?),
            Some(kind) => open_binary(kind, unpacked, file, name)
                .with_context(|| format!("cannot read {name}"))?,
        };
        Ok(Self {
            name: name.to_owned(),
            compression,
            body,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the pandas index is a column, either an unnamed stored one or a range. Files that are
    /// joined with this one then need [`Self::store_range_index`]. `None` if pandas did not write it.
    pub fn has_index_column(&self) -> Option<bool> {
        #[cfg(feature = "parquet")]
        if let Body::Parquet(input) = &self.body {
            return input.has_index_column();
        }
        None
    }

    /// Makes a column of a pandas range index, even if that is 0, 1, 2…
    pub fn store_range_index(&mut self) -> Result<()> {
        #[cfg(feature = "parquet")]
        if let Body::Parquet(input) = &mut self.body {
            let input = std::sync::Arc::get_mut(input).expect("it was just opened");
            return input.store_range_index();
        }
        Ok(())
    }

    /// The number of rows, which only a Parquet file states.
    pub fn stated_rows(&self) -> Option<u64> {
        #[cfg(feature = "parquet")]
        if let Body::Parquet(input) = &self.body {
            return Some(input.rows());
        }
        None
    }

    /// Reads up to `most` bytes of a text into memory, and gives them if they are the whole text.
    pub fn hold_text(&mut self, most: usize) -> Result<Option<&[u8]>> {
        match &mut self.body {
            Body::Text(stream) => Ok(stream.hold(most)?.then_some(stream.head())),
            #[cfg(any(feature = "parquet", feature = "workbooks"))]
            _ => Ok(None),
        }
    }

    /// The text, unless the file is binary.
    pub fn text(&self) -> Option<&Stream> {
        match &self.body {
            Body::Text(stream) => Some(stream),
            #[cfg(any(feature = "parquet", feature = "workbooks"))]
            _ => None,
        }
    }
}

fn open_binary(kind: Binary, unpacked: Unpacked, file: Option<&File>, name: &str) -> Result<Body> {
    match kind {
        #[cfg(feature = "parquet")]
        Binary::Parquet => {
            let (file, stored_len) = seekable(unpacked, file)?;
            let input = super::parquet::ParquetFile::open(file, name, stored_len)?;
            Ok(Body::Parquet(input.into()))
        }
        #[cfg(feature = "workbooks")]
        Binary::Zip => {
            let (file, stored_len) = seekable(unpacked, file)?;
            super::workbook::Workbook::open(file, name, stored_len).map(Body::Workbook)
        }
        #[cfg(not(feature = "parquet"))]
        Binary::Parquet => anyhow::bail!(sniff::NO_PARQUET),
        #[cfg(not(feature = "workbooks"))]
        Binary::Zip => anyhow::bail!(
            "this seems to be a workbook or a zip archive, and this croupier was built without \
             the `workbooks` feature; save the sheet as CSV, or unzip it"
        ),
    }
}

/// The content as a file that can be read in any order, and how many bytes it was stored in.
fn seekable(mut unpacked: Unpacked, file: Option<&File>) -> Result<(File, u64)> {
    if let Some((file, len)) = file.zip(unpacked.plain_len) {
        return Ok((file.try_clone()?, len));
    }
    let mut spool = || {
        let mut spool = tempfile::tempfile()?;
        io::copy(unpacked.reader.by_ref(), &mut spool)?;
        spool.rewind().map(|()| spool)
    };
    let folder = std::env::temp_dir();
    let spool = spool().with_context(|| format!("while copying it to {}", folder.display()))?;
    Ok((spool, unpacked.meter.stored()))
}
