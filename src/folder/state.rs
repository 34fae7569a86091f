//! The state file: what each output was made from. Losing it only means that work is redone.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::entry::Score;
use super::fingerprint::Written;
use crate::pipeline::output::Sink;
use crate::pipeline::output::staged::Staged;

const FILE_NAME: &str = ".croupier-state.json";
/// A release that changes what is stored raises this, and goes on reading every earlier format.
const FORMAT: u32 = 1;

/// Everything that decides a file's outputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub digest: String,
    /// Its job's `args`; empty without a job.
    pub args: Vec<String>,
    pub program: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// `None` if the outputs must be made again whatever the input is.
    pub source: Option<Source>,
    /// The results and the totals.
    pub outputs: Vec<Written>,
    pub score: Score,
}

/// A record for each input, by its path below the input folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Records {
    format: u32,
    files: BTreeMap<String, Record>,
}

impl Records {
    /// No records if the file is missing, damaged, or of a format from a later release.
    pub fn load(outputs: &Path) -> Self {
        let text = std::fs::read(outputs.join(FILE_NAME)).unwrap_or_default();
        let read = serde_json::from_slice(&text).ok();
        read.filter(|records: &Self| records.format == FORMAT)
            .unwrap_or(Self {
                format: FORMAT,
                files: BTreeMap::new(),
            })
    }

    pub fn stage(&self, outputs: &Path) -> Result<Option<Staged>> {
        Sink::stage(Some(&outputs.join(FILE_NAME)), &serde_json::to_vec(self)?)
    }

    pub fn get(&self, name: &str) -> Option<&Record> {
        self.files.get(name)
    }

    pub fn insert(&mut self, name: String, record: Record) {
        self.files.insert(name, record);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str, &Record) -> bool) {
        self.files.retain(|name, record| keep(name, record));
    }
}
