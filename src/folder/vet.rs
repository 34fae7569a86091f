//! Tries a command on the sampled rows of a file, to see whether they are its items.

use anyhow::{Result, bail};

use crate::jobs::{Claim, VOCABULARY};
use crate::scorer::Scorer;
use crate::table::{ErrorKind, Item, Reject, Results};

pub const ADVICE: &str = "give it a job in croupier.toml, or exclude it there";

/// The verdicts on the sampled rows, leaving out rows whose item cells are all blank.
pub struct Vetting {
    verdicts: Vec<Result<(), Reject>>,
    /// Whether there are rows, and an item column has a name that the command knows.
    is_named: bool,
}

impl Vetting {
    pub fn of(claim: &Claim, scorer: &Scorer) -> Self {
        let (sample, mut rows) = (&scorer.sample, scorer.sample.to_rows());
        rows.passages = sample.passages.clone();

        let columns = Vec::from_iter(sample.item_columns());
        let has_item = |item: &Item| {
            let is_blank = |&at: &usize| (VOCABULARY.is_blank)(item.row().trimmed(at));
            columns.is_empty() || !columns.iter().all(is_blank)
        };
        let (mut worker, mut results) = (scorer.plan.worker(), Results::new(&scorer.columns));
        let vet = |item: Item| {
            (claim.vet)(sample, item.row()).unwrap_or_else(|| worker.score(item, &mut results))
        };
        let knows_name = (claim.job)().recogniser().knows_name;
        Self {
            verdicts: rows.items(0..rows.len).filter(has_item).map(vet).collect(),
            is_named: rows.len > 0 && columns.iter().any(|&at| knows_name(&sample.key(at))),
        }
    }

    /// Refuses a file in which fewer than half of the rows are the command's items, whole or not.
    /// The message names no command, since the file may well be for none.
    pub fn check(&self, file: &str, item: &str) -> Result<()> {
        let foreign = Vec::from_iter(self.foreign());
        let (rows, items) = (self.verdicts.len(), self.verdicts.len() - foreign.len());
        if 2 * items < rows {
            bail!(
                "{file}: only {items} of the first {rows} rows can be read as a {item} ({}); {ADVICE}",
                foreign[0].cause
            );
        }
        Ok(())
    }

    /// Whether the rows pass `check`, and either one is valid or their column has a known name.
    /// Without that, a column of ids would pass as items with too few digits.
    pub fn is_sure(&self) -> bool {
        2 * self.foreign().count() <= self.verdicts.len()
            && (self.is_named || self.verdicts.iter().any(Result::is_ok))
    }

    /// The rejects of the rows that are not the command's items at all.
    fn foreign(&self) -> impl Iterator<Item = &Reject> {
        let verdicts = self.verdicts.iter();
        let rejects = verdicts.filter_map(|verdict| verdict.as_ref().err());
        rejects.filter(|reject| matches!(reject.kind, ErrorKind::Syntax | ErrorKind::TooMany))
    }
}
