//! What a page shows of one file, or of one data set.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::standings::Standings;
use crate::engine::{BadRowMarks, RunSummary, Trend};
use crate::jobs::Command;
use crate::table::{Note, Totals, clipped};

/// What scoring a file found. The state file keeps it for the reports of later runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileScore {
    pub command: String,
    pub totals: Totals,
    pub microseconds: u64,
    pub notes: Vec<BadRow>,
    /// The marks of the bad rows, by which the next run tells its new bad rows. State formats 1 and 2
    /// lack them.
    #[serde(default, skip_serializing_if = "BadRowMarks::is_empty")]
    pub marks: BadRowMarks,
    /// The first few bad rows that are new since the last run, and how many are new in all.
    #[serde(skip)]
    pub news: (Vec<BadRow>, u64),
    pub warnings: Vec<String>,
    /// The columns that were read, and as what. State format 1 lacks them.
    #[serde(default)]
    pub columns_read: String,
    /// The share of rows that a metric would count by chance, where that is known.
    pub chance: Vec<(String, f64)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trends: Vec<Trend>,
    /// The items that the report draws, with their numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exhibits: Vec<(usize, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standings: Option<Standings>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BadRow {
    /// The file that holds the row, if the entry is a data set. State formats 1 and 2 lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(flatten)]
    pub note: Note,
}

impl FileScore {
    /// The score of the entry called `name`.
    pub fn new(command: &Command, name: &str, summary: &RunSummary, elapsed: Duration) -> Self {
        let bad_row = |(file, note): &(String, Note)| BadRow {
            file: (file != name).then(|| file.clone()),
            note: note.clone(),
        };
        let table = command
            .charts
            .standings
            .and_then(|make| make(&summary.accounts).ok());
        let drawn = summary.illustration.as_ref();
        Self {
            command: command.name.to_owned(),
            totals: summary.totals.clone(),
            microseconds: elapsed.as_micros() as u64,
            notes: summary.bad_rows.iter().map(bad_row).collect(),
            marks: summary.news.all.clone(),
            news: (
                summary.news.first.iter().map(bad_row).collect(),
                summary.news.count,
            ),
            warnings: summary.warnings.clone(),
            columns_read: clipped(summary.columns_read.join(" · "), 2 * Note::MOST_BYTES),
            chance: drawn.map(|drawn| drawn.chance.clone()).unwrap_or_default(),
            trends: summary.trends.clone(),
            exhibits: drawn
                .map(|drawn| drawn.exhibits.clone())
                .unwrap_or_default(),
            standings: table.as_ref().and_then(Standings::of),
        }
    }
}
