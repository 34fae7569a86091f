//! Compresses output in independent pieces, so that the workers share the cost. A gzip or zstd
//! file may be any number of such pieces end to end.

use std::io::Write;
use std::path::{Path, PathBuf};

/// A smaller piece compresses badly, so smaller output is buffered until more comes.
pub const SMALLEST_PIECE: usize = 32 << 10;

/// Level 3 is about twice as fast as the usual 6, and its files are 1 to 15% larger.
const GZIP_LEVEL: flate2::Compression = flate2::Compression::new(3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    /// The compression that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstd),
            _ => None,
        }
    }

    /// `path` without its `.gz` or `.zst`.
    pub fn strip_extension(path: &Path) -> PathBuf {
        Self::of(path).map_or_else(|| path.to_owned(), |_| path.with_extension(""))
    }

    pub fn pack(self, bytes: &[u8]) -> Vec<u8> {
        let packed = match self {
            Self::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), GZIP_LEVEL);
                encoder.write_all(bytes).and_then(|()| encoder.finish())
            }
            Self::Zstd => zstd::bulk::Compressor::new(0).and_then(|mut encoder| {
                encoder.include_checksum(true)?;
                encoder.compress(bytes)
            }),
        };
        packed.expect("compressing into memory cannot fail")
    }

    /// Compresses `bytes`, unless they are fewer than `SMALLEST_PIECE`.
    pub fn pack_if_large(self, bytes: &[u8]) -> Option<Vec<u8>> {
        (bytes.len() >= SMALLEST_PIECE).then(|| self.pack(bytes))
    }
}
