//! Tells what kind of file some first bytes belong to.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::files::Compression;

const SAVE_AS_CSV: &str = "open it in its spreadsheet program and save it as CSV";
const EXPORT: &str = "export it as CSV, for example with DuckDB's COPY ... TO 'file.csv'";
const UNPACK: &str = "unpack it first; only gzip and zstd are read directly";
const NO_TABLE: &str = "export its data as CSV";
const SAVE_AS_UTF8: &str = "save it as UTF-8";

/// A file's first bytes, what it then seems to be, and how to get text out of it.
const BINARY_KINDS: [(&[u8], &str, &str); 13] = [
    (
        b"PK\x03\x04",
        "a workbook or a zip archive",
        "save the sheet as CSV, or unzip it",
    ),
    (b"\xD0\xCF\x11\xE0", "an Excel workbook", SAVE_AS_CSV),
    (b"PAR1\x15", "a Parquet file", EXPORT),
    (b"ARROW1\0", "an Arrow file", EXPORT),
    (b"SQLite format 3\0", "an SQLite database", EXPORT),
    (b"\xFD7zXZ\0", "an xz archive", UNPACK),
    (b"7z\xBC\xAF", "a 7-Zip archive", UNPACK),
    (b"Rar!\x1A", "a RAR archive", UNPACK),
    (b"%PDF-", "a PDF document", NO_TABLE),
    (b"\x89PNG", "a picture", NO_TABLE),
    (b"\xFF\xD8\xFF", "a picture", NO_TABLE),
    (b"\xFF\xFE\0\0", "UTF-32 text", SAVE_AS_UTF8),
    (b"\0\0\xFE\xFF", "UTF-32 text", SAVE_AS_UTF8),
];

pub fn compression(start: &[u8]) -> Option<Compression> {
    match start {
        [0x1F, 0x8B, ..] => Some(Compression::Gzip),
        // A frame, or the skippable frame that pzstd starts with.
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
            Some(Compression::Zstd)
        }
        _ => None,
    }
}

/// UTF-16 without a BOM: in mostly Latin text, every other byte is zero.
pub fn bare_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = start.as_chunks::<2>();
    let mostly_zero = |half: usize| {
        let latin = pairs
            .iter()
            .filter(|pair| pair[half] == 0 && pair[1 - half] != 0);
        latin.count() * 2 > pairs.len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find_map(|(half, encoding)| mostly_zero(half).then_some(encoding))
}

/// Why the file cannot be read, if it is binary. Zero bytes are ordinary in UTF-16.
pub fn refusal(start: &[u8], is_utf16: bool) -> Option<String> {
    let known = BINARY_KINDS.iter().find(|kind| start.starts_with(kind.0));
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=25);
    let (kind, advice) = match known {
        Some(&(_, kind, advice)) => (kind, advice),
        None if start.starts_with(b"BZh") && start.get(4..8) == Some(b"1AY&") => {
            ("a bzip2 archive", UNPACK)
        }
        None if start.get(257..262) == Some(b"ustar") => ("a tar archive", UNPACK),
        // A stray control byte is only a bad cell.
        None if is_utf16 || start.iter().filter(is_control).count() * 25 <= start.len() => {
            return None;
        }
        None if start.starts_with(b"PAR1") => ("a Parquet file", EXPORT),
        None => ("a binary file", NO_TABLE),
    };
    Some(format!("this seems to be {kind}; {advice}"))
}
