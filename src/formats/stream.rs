//! Opens a file as a stream of text, decompressed and decoded, with its start held for detection.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::csv::{decode, is_line_end};
use super::{limits, sniff};
use crate::files::Compression;

const SNIFFED_BYTES: usize = 1 << 10;
const HEAD_BYTES: usize = 64 << 10;
/// Room for a header and a row of the greatest length.
const LONG_HEAD_BYTES: usize = 2 * limits::RECORD_BYTES + HEAD_BYTES;
const ENOUGH_LINES: usize = 16;

type Reader = Box<dyn Read + Send>;

pub struct Stream {
    name: String,
    head: Vec<u8>,
    /// `None` when the head is the whole stream.
    rest: Option<Reader>,
    pub compression: Option<Compression>,
    /// What the text was decoded from, if that is known. Windows-1252 is then no way to read it.
    pub(super) encoding: Option<&'static Encoding>,
    /// About how long the text is, if this is a plain file.
    pub(super) plain_len: Option<u64>,
    pub(super) meter: Meter,
}

impl Stream {
    /// Opens `path`, or standard input for `-`. Messages call it `name`.
    pub fn open(path: &Path, name: &str, encoding: Option<&'static Encoding>) -> Result<Self> {
        let file = if path == "-" {
            io::stdin().as_fd().try_clone_to_owned().map(File::from)
        } else {
            File::open(path)
        };
        let file = file.with_context(|| format!("cannot read {name}"))?;
        let found = file.metadata().ok().filter(|found| found.is_file());
        Self::new(
            Box::new(file),
            found.map(|found| found.len()),
            name,
            encoding,
        )
    }

    /// Reads from any source, whose length may be known.
    pub fn new(
        source: Reader,
        len: Option<u64>,
        name: &str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self> {
        Self::decode(source, len, name, encoding).with_context(|| format!("cannot read {name}"))
    }

    fn decode(
        source: Reader,
        mut plain_len: Option<u64>,
        name: &str,
        asked: Option<&'static Encoding>,
    ) -> Result<Self> {
        let meter = Meter::default();
        let (mut start, mut reader) = peek(Box::new(Counted(source, meter.raw.clone())))?;
        let compression = sniff::compression(&start);
        if let Some(compression) = compression {
            (start, reader) = peek(decompress(reader, compression)?)?;
            plain_len = None;
        }
        let bom = Encoding::for_bom(&start);
        let encoding = match (asked, bom) {
            // A BOM knows its byte order better than a label such as `utf-16` does.
            (Some(asked), Some((marked, _))) if is_utf16(asked) => Some(marked),
            (None, Some((marked, _))) => Some(marked),
            _ => asked.or_else(|| sniff::bare_utf16(&start)),
        };
        let is_wide = encoding.is_some_and(is_utf16);
        if let Some(refusal) = sniff::refusal(&start, is_wide) {
            bail!(refusal);
        }
        let bom_len = bom.map_or(0, |(_, len)| len as u64);
        io::copy(&mut reader.by_ref().take(bom_len), &mut io::sink())?;
        if let Some(encoding) = encoding.filter(|&encoding| encoding != UTF_8) {
            let mut decoder = DecodeReaderBytesBuilder::new();
            reader = Box::new(decoder.encoding(Some(encoding)).build(reader));
        }

        let mut reader: Reader = Box::new(Counted(reader, meter.decoded.clone()));
        let mut head = Vec::new();
        let mut has_more = fill(&mut reader, &mut head, HEAD_BYTES)?;
        // Long lines, or quotes that may span many, could leave detection without whole records.
        let mut line_ends = head.iter().filter(|&&byte| is_line_end(byte));
        if has_more && (line_ends.nth(ENOUGH_LINES).is_none() || head.contains(&b'"')) {
            has_more = fill(&mut reader, &mut head, LONG_HEAD_BYTES)?;
        }
        Ok(Self {
            name: name.to_owned(),
            head,
            rest: has_more.then_some(reader),
            compression,
            encoding,
            plain_len: plain_len.map(|len| if is_wide { len / 2 } else { len }),
            meter,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's encoding, as far as its start shows it.
    pub fn encoding(&self) -> &'static Encoding {
        // The head may end within a character.
        let is_utf8 = str::from_utf8(&self.head)
            .err()
            .is_none_or(|error| error.error_len().is_none());
        self.encoding
            .unwrap_or(if is_utf8 { UTF_8 } else { WINDOWS_1252 })
    }

    /// The start of the text, without a BOM.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// Enough of the start to tell the format by.
    pub fn head_text(&self) -> Cow<'_, str> {
        decode(&self.head[..self.head.len().min(HEAD_BYTES)])
    }

    pub fn is_all_in_head(&self) -> bool {
        self.rest.is_none()
    }

    /// The text from `offset` in the head to the end of the stream.
    pub(super) fn into_reader(self, offset: usize) -> Box<dyn BufRead + Send> {
        let mut head = Cursor::new(self.head);
        head.set_position(offset as u64);
        match self.rest {
            // The buffer is small, so that whole blocks are read past it and not through it.
            Some(rest) => Box::new(head.chain(BufReader::new(rest))),
            None => Box::new(head),
        }
    }
}

/// Relates bytes of text to bytes of the file, which differ under compression and in UTF-16.
#[derive(Clone, Default)]
pub struct Meter {
    raw: Arc<AtomicU64>,
    decoded: Arc<AtomicU64>,
    reported: u64,
}

impl Meter {
    /// About how many bytes of the file lie between the last offset asked for and this one.
    pub fn advance_to(&mut self, offset: u64) -> u64 {
        let ratio = self.raw.load(Relaxed) as f64 / self.decoded.load(Relaxed).max(1) as f64;
        let step = ((offset as f64 * ratio) as u64).saturating_sub(self.reported);
        self.reported += step;
        step
    }
}

struct Counted(Reader, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        self.1.fetch_add(len as u64, Relaxed);
        Ok(len)
    }
}

/// A decoder whose errors say that the archive is at fault.
struct Archive(Reader, &'static str);

impl Read for Archive {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .read(buffer)
            .map_err(|error| match error.raw_os_error() {
                Some(_) => error,
                None => io::Error::other(format!(
                    "the {} data is cut off or damaged ({error})",
                    self.1
                )),
            })
    }
}

fn decompress(reader: Reader, compression: Compression) -> io::Result<Reader> {
    Ok(Box::new(match compression {
        Compression::Gzip => Archive(Box::new(flate2::read::MultiGzDecoder::new(reader)), "gzip"),
        Compression::Zstd => Archive(Box::new(zstd::Decoder::new(reader)?), "zstd"),
    }))
}

fn is_utf16(encoding: &'static Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

/// The first bytes, and a reader that still gives them.
fn peek(mut reader: Reader) -> io::Result<(Vec<u8>, Reader)> {
    let mut start = Vec::new();
    let has_more = fill(&mut reader, &mut start, SNIFFED_BYTES)?;
    let again = Cursor::new(start.clone());
    // Reading past the end again would make a terminal wait for a second Ctrl-D.
    if has_more {
        Ok((start, Box::new(again.chain(reader))))
    } else {
        Ok((start, Box::new(again)))
    }
}

/// Reads until `buffer` holds `len` bytes, and says whether it does.
fn fill(reader: &mut Reader, buffer: &mut Vec<u8>, len: usize) -> io::Result<bool> {
    let wanted = (len - buffer.len()) as u64;
    reader.take(wanted).read_to_end(buffer)?;
    Ok(buffer.len() == len)
}
