//! Refuses an output whose file extension names another format than its content.

use std::path::Path;

use anyhow::{Result, bail};

use crate::files::Compression;

// The endings that make people and programs expect a format, grouped by the advice that they get.
const ARCHIVES: &str =
    "7z br bz2 gz gzip lz lz4 lzma rar snappy tar tbz2 tgz txz xz z zip zst zstd";
const WORKBOOKS: &str = "numbers ods xls xlsb xlsm xlsx";
const OTHERS: &str = "csv tsv json jsonl ndjson parquet pq arrow arrows avro feather ipc orc db \
    duckdb sqlite sqlite3 h5 hdf5 npy npz pickle pkl dta rds sav toml xml yaml yml doc docx odt \
    htm html gif jpeg jpg png svg webp";

/// The extension of `path` before any `.gz` or `.zst`, in lower case.
pub fn ending_of(path: &Path) -> Option<String> {
    let plain = Compression::strip_extension(path);
    Some(plain.extension()?.to_str()?.to_ascii_lowercase())
}

/// Refuses a `path` with a well-known ending that is not among the `true_endings`. `content` names
/// what will be written, for the message.
pub fn check_ending(path: Option<&Path>, content: &str, true_endings: &[&str]) -> Result<()> {
    let Some((path, ending)) = path.and_then(|path| Some((path, ending_of(path)?))) else {
        return Ok(());
    };
    let is_among = |endings: &str| endings.split(' ').any(|known| known == ending);
    let reason = match &*ending {
        ending if true_endings.contains(&ending) => return Ok(()),
        "pdf" => " (a browser prints HTML to PDF)",
        _ if is_among(ARCHIVES) => " (only .gz and .zst compress, and only as the last ending)",
        _ if is_among(WORKBOOKS) => " (workbooks are only read, and every spreadsheet opens CSV)",
        _ if is_among(OTHERS) => "",
        _ => return Ok(()),
    };
    let (name, advice) = (path.display(), true_endings[0]);
    bail!(
        "cannot write {name}: it would hold {content}, which is not what .{ending} says{reason}; \
         end its name with .{advice}"
    )
}
