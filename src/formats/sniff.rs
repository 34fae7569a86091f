//! Tells what kind of file some first bytes belong to.

use serde::de::IgnoredAny;

use super::csv::DELIMITERS;

const OLD_WORKBOOK: &str = "an old or locked Excel workbook";
const SAVE_AS_CSV: &str = "open it in its spreadsheet program and save it as .xlsx or CSV";
const EXPORT: &str = "export it as CSV, for example with DuckDB's COPY ... TO 'file.csv'";
const UNPACK: &str = "unpack it first; only gzip and zstd are read directly";
const NO_TABLE: &str = "export its data as CSV";
const NO_TEXT: &str =
    "export its data as CSV, or if it is UTF-16 without a BOM, add --encoding utf-16le or utf-16be";
const SAVE_AS_UTF8: &str = "save it as UTF-8";

/// A file's first bytes, what it then seems to be, and how to get text out of it.
const BINARY_KINDS: [(&[u8], &str, &str); 12] = [
    (b"\xD0\xCF\x11\xE0", OLD_WORKBOOK, SAVE_AS_CSV),
    (b"PARE\x15", "an encrypted Parquet file", EXPORT),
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

/// The binary files that are read.
pub enum Binary {
    Parquet,
    /// A workbook, or else a zip that will be refused as none.
    Zip,
}

#[cfg(not(feature = "parquet"))]
pub const NO_PARQUET: &str =
    "Parquet needs the `parquet` feature, which this croupier was built without";

pub fn binary(start: &[u8]) -> Option<Binary> {
    // A table's first column may be named PAR1.
    let is_parquet =
        start.starts_with(b"PAR1\x15") || start.starts_with(b"PAR1") && has_many_controls(start);
    let zip = is_zip(start).then_some(Binary::Zip);
    zip.or(is_parquet.then_some(Binary::Parquet))
}

/// A zip starts with a member's header, with the end record if it is empty, or with the mark of a
/// split archive.
pub fn is_zip(start: &[u8]) -> bool {
    matches!(
        start.get(..4),
        Some(b"PK\x03\x04" | b"PK\x05\x06" | b"PK\x07\x08")
    )
}

/// Whether over 4% of the bytes are control codes. A stray control byte only spoils a cell.
fn has_many_controls(start: &[u8]) -> bool {
    // Without branches, many bytes are counted at once.
    let control = |&byte: &u8| u32::from((byte <= 8) | (byte.wrapping_sub(14) <= 11));
    start.iter().map(control).sum::<u32>() as usize * 25 > start.len()
}

/// A binary file of no format that is read.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this seems to be {kind}; {advice}")]
pub struct Foreign {
    pub kind: &'static str,
    advice: &'static str,
}

impl Foreign {
    pub const OFFICE_DOCUMENT: Self = Self {
        kind: "an office document, but no .xlsx or .ods workbook",
        advice: SAVE_AS_CSV,
    };

    pub fn may_hold_data(self) -> bool {
        self.advice != NO_TABLE
    }
}

/// Why the file cannot be read, if it is binary. Zero bytes are ordinary in UTF-16.
pub fn refusal(start: &[u8], is_utf16: bool) -> Option<Foreign> {
    let known = BINARY_KINDS.iter().find(|kind| start.starts_with(kind.0));
    let (kind, advice) = match known {
        Some(&(_, kind, advice)) => (kind, advice),
        None if start.starts_with(b"BZh") && start.get(4..8) == Some(b"1AY&") => {
            ("a bzip2 archive", UNPACK)
        }
        None if start.get(257..262) == Some(b"ustar") => ("a tar archive", UNPACK),
        None if is_utf16 || !has_many_controls(start) => return None,
        None => ("a binary file", NO_TEXT),
    };
    Some(Foreign { kind, advice })
}

const NEARLY_JSON: &str = "this seems to hold objects, but is neither JSON Lines nor a JSON array; \
    write it as one of those, with double quotes and nothing above the first object";

/// Why text that is no JSON cannot be read as lines or a table, if it is a web page or objects.
pub fn markup_refusal(text: &[u8]) -> Option<&'static str> {
    let text = text.trim_ascii_start();
    if is_markup(text) {
        Some("this seems to be a web page or XML; export its data as CSV, or download it again")
    } else {
        is_json_objects(text).then_some(NEARLY_JSON)
    }
}

fn is_markup(text: &[u8]) -> bool {
    const TAGS: &str = "!doctype !-- ?xml html head body title meta link script style table \
        thead tbody tr div span p pre h1 h2 h3 br center a ul svg error";
    let Some(rest) = text.strip_prefix(b"<") else {
        return false;
    };
    let len = rest.iter().position(|byte| b" \t\r\n/>".contains(byte));
    let (tag, after) = rest.split_at(len.unwrap_or(rest.len()));
    // Some programs put their columns' names in angle brackets.
    let is_name = matches!(after, [b'>', next, ..] if DELIMITERS.contains(next));
    let mut tags = TAGS.split(' ').map(str::as_bytes);
    !is_name && tags.any(|known| known.eq_ignore_ascii_case(tag)) || rest.starts_with(b"!--")
}

/// Whether the text starts with an object, in JSON's or Python's notation. A key and a colon tell an
/// object from a set in braces.
pub fn is_json_objects(text: &[u8]) -> bool {
    let opening = text.iter().position(|byte| !b"[ \t\r\n".contains(byte));
    let inside = text[opening.unwrap_or(0)..].strip_prefix(b"{");
    let has_key = match inside.map(<[u8]>::trim_ascii_start) {
        Some([quote @ (b'"' | b'\''), rest @ ..]) => memchr::memchr(*quote, rest)
            .is_some_and(|end| rest[end + 1..].trim_ascii_start().starts_with(b":")),
        _ => false,
    };
    // The first cell of a table may be JSON too.
    let is_a_cell = || {
        let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
        let is_whole = values.next().is_some_and(|value| value.is_ok());
        is_whole && matches!(text[values.byte_offset()..], [b'\t' | b';' | b'|', ..])
    };
    has_key && !is_a_cell()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_and_objects_are_told_from_lists_and_tables() {
        for text in [
            "\n<!DOCTYPE html>",
            "<html lang=en>",
            "<TABLE>\n<tr>",
            "<?xml version",
            "{\"hand\": \"As\"}\n",
            "[\n  {\n \"id\" : 1",
            "{'id': 1}",
        ] {
            assert!(markup_refusal(text.as_bytes()).is_some(), "{text}");
        }
        for text in [
            "[\"As\",\"Kd\"]",
            "{'As', 'Kd'}",
            "{As,Kd}",
            "<table>,<hand>",
            "<NA>\nAsKd",
            "{\"id\": 1}\tAsKd",
            "",
        ] {
            assert!(markup_refusal(text.as_bytes()).is_none(), "{text}");
        }
    }
}
