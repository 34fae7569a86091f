//! What became of each file, and `summary.csv`.

use std::collections::BTreeMap;

use super::FileScore;
use crate::formats::csv::Style;
use crate::table::{Note, clipped};

/// What a run made of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Done,
    Unchanged,
    Waiting,
    Ignored,
    Failed,
    Removed,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Unchanged => "unchanged",
            Self::Waiting => "waiting",
            Self::Ignored => "ignored",
            Self::Failed => "failed",
            Self::Removed => "removed",
        }
    }
}

/// Why a file needs a look, in rising order of severity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    BadRows,
    Failed,
}

/// One file of a run, or one data set.
pub struct Entry {
    /// The path below the input folder.
    pub file: String,
    pub state: State,
    pub score: Option<FileScore>,
    /// Why the file failed or was ignored.
    pub error: Option<String>,
}

impl Entry {
    pub fn new(file: &str, state: State) -> Self {
        Self {
            file: file.to_owned(),
            state,
            score: None,
            error: None,
        }
    }

    pub fn scored(file: &str, state: State, score: FileScore) -> Self {
        Self {
            score: Some(score),
            ..Self::new(file, state)
        }
    }

    pub fn failed(file: &str, error: &anyhow::Error) -> Self {
        Self {
            error: Some(clipped(format!("{error:#}"), 2 * Note::MOST_BYTES)),
            ..Self::new(file, State::Failed)
        }
    }

    pub fn ignored(file: &str, reason: &str) -> Self {
        Self {
            error: Some(reason.to_owned()),
            ..Self::new(file, State::Ignored)
        }
    }

    pub fn trouble(&self) -> Option<Trouble> {
        match (self.state, &self.score) {
            (State::Failed, _) => Some(Trouble::Failed),
            (State::Done | State::Unchanged, Some(score)) if score.totals.has_bad_rows() => {
                Some(Trouble::BadRows)
            }
            _ => None,
        }
    }
}

/// How many files are in each state. A state without files is left out.
pub fn count_states<'a>(entries: impl Iterator<Item = &'a Entry>) -> BTreeMap<State, usize> {
    let mut counts = BTreeMap::new();
    entries.for_each(|entry| *counts.entry(entry.state).or_default() += 1);
    counts
}

/// The content of `summary.csv`.
pub fn summary(entries: &[Entry]) -> Vec<u8> {
    let line = |entry: &Entry| {
        let [command, rows, rejected] =
            entry.score.as_ref().map_or_else(Default::default, |score| {
                let total = |metric| score.totals.get(metric).to_string();
                [score.command.clone(), total("rows"), total("rejected")]
            });
        let state = entry.state.name().into();
        let error = entry.error.clone().unwrap_or_default();
        [entry.file.clone(), command, state, rows, rejected, error]
    };
    let header = ["file", "command", "state", "rows", "rejected", "error"].map(String::from);
    Style::default().lines([header].into_iter().chain(entries.iter().map(line)))
}
