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

/// A release that changes what is stored raises this, and goes on reading every earlier format.
const FORMAT: u32 = 2;

/// Everything that decides a file's outputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub digest: String,
    /// The `args` of the file's job; empty without a job.
    pub args: Vec<String>,
    pub program: String,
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
#[derive(Clone, Debug, PartialEq)]
pub struct FileRecords {
    files: BTreeMap<String, FileRecord>,
}

impl FileRecords {
    /// No records if the file is missing, damaged, or of a format from a later release.
    pub fn load(outputs: &Path) -> Self {
        let text = read_regular(&outputs.join(STATE)).and_then(io::read_to_string);
        let stored = text
            .ok()
            .and_then(|text| serde_json::from_str::<StateFile>(&text).ok());
        let sound = stored
            .filter(|stored| stored.format <= FORMAT && stored.checksum == checksum(&stored.files));
        let files = sound.and_then(|stored| serde_json::from_str(stored.files.get()).ok());
        Self {
            files: files.unwrap_or_default(),
        }
    }

    pub fn save(&self, outputs: &Path) -> Result<()> {
        let files = serde_json::value::to_raw_value(&self.files)?;
        let stored = StateFile {
            format: FORMAT,
            checksum: checksum(&files),
            files,
        };
        Sink::open_unattended(&outputs.join(STATE))?.publish(&serde_json::to_vec(&stored)?)
    }

    pub fn get(&self, name: &str) -> Option<&FileRecord> {
        self.files.get(name)
    }

    pub fn insert(&mut self, name: String, record: FileRecord) {
        self.files.insert(name, record);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str, &FileRecord) -> bool) {
        self.files.retain(|name, record| keep(name, record));
    }
}
