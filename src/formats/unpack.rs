//! Undoes a file's compression, and keeps count of how much of the file has been read.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use flate2::bufread::GzDecoder;

use crate::files::Compression;

const SNIFFED_BYTES: usize = 1 << 10;
const PACKED_BYTES: usize = 32 << 10;
/// The largest window that `zstd --long` offers. A frame takes only the memory of its own window.
const WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

pub type ByteReader = Box<dyn Read + Send>;

/// A file's bytes once any compression is undone.
pub struct Unpacked {
    /// The first bytes, which `reader` gives too.
    pub start: Vec<u8>,
    pub reader: ByteReader,
    pub compression: Option<Compression>,
    /// The number of bytes, if this is a plain file.
    pub plain_len: Option<u64>,
    pub meter: Meter,
}

pub fn unpack(source: ByteReader, len: Option<u64>) -> io::Result<Unpacked> {
    let meter = Meter::default();
    let (mut start, mut reader) = peek(Box::new(CountingReader(source, meter.raw.clone())))?;
    let compression = compression_of(&start);
    if let Some(compression) = compression {
        (start, reader) = peek(decompress(reader, compression)?)?;
    }
    Ok(Unpacked {
        start,
        reader,
        compression,
        plain_len: len.filter(|_| compression.is_none()),
        meter,
    })
}

fn compression_of(start: &[u8]) -> Option<Compression> {
    match start {
        [0x1F, 0x8B, ..] => Some(Compression::Gzip),
        // A frame, or the skippable frame that pzstd starts with.
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
            Some(Compression::Zstd)
        }
        _ => None,
    }
}

/// The first bytes, and a reader that still gives them.
fn peek(mut reader: ByteReader) -> io::Result<(Vec<u8>, ByteReader)> {
    let mut start = Vec::with_capacity(SNIFFED_BYTES);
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
pub fn fill(reader: &mut ByteReader, buffer: &mut Vec<u8>, len: usize) -> io::Result<bool> {
    let wanted = (len - buffer.len()) as u64;
    reader.take(wanted).read_to_end(buffer)?;
    Ok(buffer.len() == len)
}

fn decompress(reader: ByteReader, compression: Compression) -> io::Result<ByteReader> {
    Ok(match compression {
        Compression::Gzip => {
            let first = GzDecoder::new(BufReader::with_capacity(PACKED_BYTES, reader));
            with_archive_errors(Box::new(GzipMembers(Some(first))), "gzip")
        }
        Compression::Zstd => {
            let mut decoder = zstd::Decoder::new(reader)?;
            decoder.window_log_max(WINDOW_LOG)?;
            with_archive_errors(Box::new(decoder), "zstd")
        }
    })
}

/// Wraps a decoder, so that its errors say that the data of this `kind` of archive is at fault.
pub fn with_archive_errors(decoder: ByteReader, kind: &'static str) -> ByteReader {
    Box::new(ArchiveReader(decoder, kind))
}

struct ArchiveReader(ByteReader, &'static str);

impl Read for ArchiveReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(reader, kind) = self;
        reader.read(buffer).map_err(|error| {
            if error.raw_os_error().is_some() {
                error
            } else if error.to_string().contains("memory") {
                io::Error::other(format!(
                    "the {kind} data has a window too large for the memory here; pack it with a smaller --long"
                ))
            } else {
                io::Error::other(format!("the {kind} data is cut off or damaged ({error})"))
            }
        })
    }
}

/// Reads gzip streams end to end, and skips the zeros with which tapes and block devices pad them.
struct GzipMembers(Option<GzDecoder<BufReader<ByteReader>>>);

impl Read for GzipMembers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let len = member.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            let has_more = skip_zeros(member.get_mut())?;
            let ended = self.0.take().filter(|_| has_more);
            self.0 = ended.map(|ended| GzDecoder::new(ended.into_inner()));
        }
        Ok(0)
    }
}

/// Skips zero bytes, and says whether any other byte follows.
fn skip_zeros(reader: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = reader.fill_buf()?;
        match ahead.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!ahead.is_empty()),
            zeros => reader.consume(zeros),
        }
    }
}

/// Relates bytes of text to bytes of the file, which differ under compression and in UTF-16.
#[derive(Clone, Default)]
pub struct Meter {
    /// The bytes read from the file, and the bytes of text that came of them.
    raw: Arc<AtomicU64>,
    decoded: Arc<AtomicU64>,
    /// The sum of all that `advance_to` has given.
    reported: u64,
}

impl Meter {
    /// The meter of a file of `stored` bytes whose offsets run up to `len`.
    pub fn fixed(stored: u64, len: u64) -> Self {
        Self {
            raw: Arc::new(stored.into()),
            decoded: Arc::new(len.into()),
            reported: 0,
        }
    }

    pub(super) fn count_decoded(&self, text: ByteReader) -> ByteReader {
        Box::new(CountingReader(text, self.decoded.clone()))
    }

    /// The bytes of the file that have been read.
    pub fn stored(&self) -> u64 {
        self.raw.load(Relaxed)
    }

    /// Moves on to `offset` in the text, and gives about how many bytes of the file that passes.
    pub fn advance_to(&mut self, offset: u64) -> u64 {
        let ratio = self.raw.load(Relaxed) as f64 / self.decoded.load(Relaxed).max(1) as f64;
        let step = ((offset as f64 * ratio) as u64).saturating_sub(self.reported);
        self.reported += step;
        step
    }
}

struct CountingReader(ByteReader, Arc<AtomicU64>);

impl Read for CountingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        self.1.fetch_add(len as u64, Relaxed);
        Ok(len)
    }
}
