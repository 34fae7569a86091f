//! What a run has to tell besides its rows.

use anyhow::Result;

use super::news::BadRowNews;
use super::notes::{NOTES_KEPT, PlanNotes};
use super::trends::Trend;
use crate::scorer::{Illustration, Tally};
use crate::table::{Accounts, Note, Totals, clipped};

/// Warnings are capped, since every part of a data set may give the same one.
const MOST_WARNINGS: usize = 100;
/// A cap on `columns_read`, above what any summary shows.
const MOST_READINGS: usize = 100;

#[derive(Default)]
pub struct RunSummary {
    pub totals: Totals,
    pub accounts: Accounts,
    /// Whether another try may score an item that was rejected.
    pub is_provisional: bool,
    /// The first bad rows, each with its file.
    pub bad_rows: Vec<(String, Note)>,
    /// Empty unless the bad rows were marked.
    pub news: BadRowNews,
    pub warnings: Vec<String>,
    warning_count: usize,
    /// Each distinct description of which columns were read, and as what.
    pub columns_read: Vec<String>,
    /// The trends over all files, if they were wanted.
    pub trends: Vec<Trend>,
    /// What the report draws of the files, if trends were wanted and any file was not empty.
    pub illustration: Option<Illustration>,
}

impl RunSummary {
    /// The first file gives the exhibits. Chances count only if all the files have the same.
    pub(super) fn add_plan(&mut self, file: &str, plan: PlanNotes) {
        self.warn(file, plan.warnings);
        let is_new = !plan.read.is_empty() && !self.columns_read.contains(&plan.read);
        if is_new && self.columns_read.len() < MOST_READINGS {
            self.columns_read.push(plan.read);
        }
        match (&mut self.illustration, plan.illustration) {
            (None, first) => self.illustration = first,
            (Some(all), Some(new)) if all.chance != new.chance => all.chance.clear(),
            _ => {}
        }
    }

    /// Takes the accounts out of the tally.
    pub(super) fn add_tally(&mut self, tally: &mut Tally) -> Result<()> {
        self.accounts.merge(std::mem::take(&mut tally.accounts));
        self.is_provisional |= tally.is_provisional;
        self.totals.merge(&tally.totals)
    }

    /// A row has a `mark` only if new bad rows are to be told from old ones.
    pub(super) fn add_bad_row(&mut self, file: &str, note: Note, mark: Option<u64>) {
        if let Some(mark) = mark {
            self.news.add(file, &note, mark);
        }
        if self.bad_rows.len() < NOTES_KEPT {
            self.bad_rows.push((file.to_owned(), note));
        }
    }

    pub(super) fn warn(&mut self, file: &str, warnings: impl IntoIterator<Item = String>) {
        let place = |text| format!("{file}: {}", clipped(text, Note::MOST_BYTES));
        self.add_warnings(warnings.into_iter().map(place));
    }

    pub(super) fn add_warnings(&mut self, placed: impl Iterator<Item = String>) {
        for warning in placed {
            self.warning_count += 1;
            match self.warning_count.checked_sub(MOST_WARNINGS + 1) {
                None => self.warnings.push(warning),
                Some(more) => {
                    self.warnings.truncate(MOST_WARNINGS);
                    self.warnings.push(format!("… and {} more", more + 1));
                }
            }
        }
    }
}
