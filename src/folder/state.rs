//! The state file: what each output was made from. Losing it only means that work is redone.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use super::fingerprint::Written;
use super::names::STATE;
use crate::files::{Sink, read_regular};
use crate::report::FileScore;

/// The version of the state file. Raise it with any change to what is stored, and keep reading
/// every earlier version.
const FORMAT: u32 = 3;

/// Everything that decides a file's outputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub digest: String,
    /// The `args` of the file's job; empty without a job.
    pub args: Vec<String>,
    pub program: String,
    /// A hash of the names of a zip's parts. Formats 1 and 2 lack this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileRecord {
    /// `None` if the outputs must be made again whatever the input is.
    pub source: Option<Provenance>,
    /// The results and the totals.
    pub outputs: Vec<Written>,
    pub score: FileScore,
}

/// The state file. The checksum catches damage that still reads as JSON.
#[derive(Serialize, Deserialize)]
struct StateFile {
    format: u32,
    checksum: String,
    files: Box<RawValue>,
}

fn checksum(files: &RawValue) -> String {
    format!("{:016x}", xxh3_64(files.get().as_bytes()))
}

/// A record for each input, by its path below the input folder.
pub type FileRecords = BTreeMap<String, FileRecord>;

/// No records if the file is missing, damaged, or of a format from a later release.
pub fn load(outputs: &Path) -> FileRecords {
    let read = || {
        let text = read_regular(&outputs.join(STATE)).and_then(io::read_to_string);
        let stored: StateFile = serde_json::from_str(&text.ok()?).ok()?;
        let is_sound = stored.format <= FORMAT && stored.checksum == checksum(&stored.files);
        serde_json::from_str(is_sound.then_some(stored.files.get())?).ok()
    };
    read().unwrap_or_default()
}

pub fn save(records: &FileRecords, outputs: &Path) -> Result<()> {
    let files = serde_json::value::to_raw_value(records)?;
    let stored = StateFile {
        format: FORMAT,
        checksum: checksum(&files),
        files,
    };
    Sink::open_unattended(&outputs.join(STATE))?.publish(&serde_json::to_vec(&stored)?)
}
