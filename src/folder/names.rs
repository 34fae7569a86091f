//! The names of inputs as text, and of the outputs that they get.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use crate::files::Compression;
use crate::formats::OutputFormat;
use crate::jobs::{self, Ending};

pub const REPORT: &str = "report.html";
pub const SUMMARY: &str = "summary.csv";
pub const STATE: &str = ".croupier-state.json";

/// The endings of tables and of zips, which any command may read.
const COMMON_ENDINGS: [Ending; 12] = [
    Ending::Dropped("csv"),
    Ending::Dropped("tsv"),
    Ending::Dropped("txt"),
    Ending::Dropped("data"),
    Ending::Dropped("json"),
    Ending::Kept("jsonl"),
    Ending::Kept("ndjson"),
    Ending::Kept("parquet"),
    Ending::Kept("xlsx"),
    Ending::Kept("xlsm"),
    Ending::Kept("ods"),
    Ending::Kept("zip"),
];

/// The ending of a file that `run` takes, before any `.gz` or `.zst`.
fn known_ending(path: &Path) -> Option<Ending> {
    let plain = Compression::strip_extension(path);
    let ending = plain.extension()?;
    let of_commands = jobs::claims().flat_map(|(_, claim)| claim.endings);
    let mut known = COMMON_ENDINGS.iter().chain(of_commands).copied();
    known.find(|(Ending::Dropped(text) | Ending::Kept(text))| ending.eq_ignore_ascii_case(text))
}

/// Whether a file's ending leaves open that it is delimited text.
pub fn may_be_delimited(path: &Path) -> bool {
    !matches!(
        known_ending(path),
        Some(Ending::Kept(_) | Ending::Dropped("json"))
    )
}

pub fn is_named_zip(path: &Path) -> bool {
    matches!(known_ending(path), Some(Ending::Kept("zip")))
}

pub fn is_scorable(path: &Path) -> bool {
    let plain = Compression::strip_extension(path);
    let stem = plain.file_stem().unwrap_or_default();
    // Excel keeps `~$a.xlsx` beside a file while that is open.
    let is_excels = stem.as_encoded_bytes().starts_with(b"~$");
    !stem.eq_ignore_ascii_case("readme") && !is_excels && known_ending(path).is_some()
}

/// The results and totals files for the input at `relative`.
pub fn output_paths(outputs: &Path, relative: &Path, format: OutputFormat) -> [PathBuf; 2] {
    let mut stem = Compression::strip_extension(relative);
    if !matches!(known_ending(relative), Some(Ending::Kept(_))) {
        stem.set_extension("");
    }
    let results = format!("results.{}", format.name());
    [&results, "totals.csv"].map(|ending| outputs.join(stem.with_added_extension(ending)))
}

/// A path as text. Bytes that are not UTF-8 become `\xe9`, so that no two files share a name.
pub fn to_text(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}

/// The path that [`to_text`] gave this text for.
pub fn to_path(text: &str) -> PathBuf {
    let mut pieces = text.split("\\x");
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match u8::from_str_radix(piece.get(..2).unwrap_or_default(), 16) {
            Ok(byte @ 0x80..) => bytes.extend([byte].into_iter().chain(piece.bytes().skip(2))),
            _ => bytes.extend("\\x".bytes().chain(piece.bytes())),
        }
    }
    OsString::from_vec(bytes).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back_from_its_text() {
        for name in [&b"caf\xe9.csv"[..], "café.csv".as_bytes(), b"a\\x41\\x.csv"] {
            let path = PathBuf::from(OsString::from_vec(name.to_vec()));
            assert_eq!(to_path(&to_text(&path)), path);
        }
    }
}
