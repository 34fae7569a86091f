//! Sees to it that the name of an output tells the truth about its format.

use std::path::Path;

use anyhow::{Result, bail};

use crate::files::Compression;

const NO_COMPRESSION: &str = "only .gz and .zst compress, and only as the last ending";
const NO_WORKBOOK: &str = "workbooks are only read, and every spreadsheet opens CSV";
const NO_PDF: &str = "a browser prints HTML to PDF";

/// The endings that make people and programs expect a format, and why it cannot be had.
const WELL_KNOWN: [(&str, Option<&str>); 4] = [
    (
        "7z br bz2 gz gzip lz lz4 lzma rar snappy tar tbz2 tgz txz xz z zip zst zstd",
        Some(NO_COMPRESSION),
    ),
    ("numbers ods xls xlsb xlsm xlsx", Some(NO_WORKBOOK)),
    ("pdf", Some(NO_PDF)),
    (
        "csv tsv json jsonl ndjson parquet pq arrow arrows avro feather ipc orc db duckdb sqlite \
         sqlite3 h5 hdf5 npy npz pickle pkl dta rds sav toml xml yaml yml doc docx odt htm html \
         gif jpeg jpg png svg webp",
        None,
    ),
];

/// In lower case, and before any `.gz` or `.zst`.
pub fn ending_of(path: &Path) -> Option<String> {
    let plain = Compression::strip_extension(path);
    Some(plain.extension()?.to_str()?.to_ascii_lowercase())
}

/// Refuses a `path` that ends as a well-known format does, unless that is among the `true_endings`
/// of what will be written. `content` says what that is.
pub fn check_ending(path: Option<&Path>, content: &str, true_endings: &[&str]) -> Result<()> {
    let Some((path, ending)) = path.and_then(|path| Some((path, ending_of(path)?))) else {
        return Ok(());
    };
    let mut known = WELL_KNOWN.iter();
    match known.find(|(endings, _)| endings.split(' ').any(|known| known == ending)) {
        Some((_, reason)) if !true_endings.contains(&&*ending) => bail!(
            "cannot write {}: it would hold {content}, which is not what .{ending} says{}; end its \
             name with .{}",
            path.display(),
            reason
                .map(|reason| format!(" ({reason})"))
                .unwrap_or_default(),
            true_endings[0]
        ),
        _ => Ok(()),
    }
}
