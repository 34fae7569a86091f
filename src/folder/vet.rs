//! Tries a command on the sampled rows of a file, to see whether they are its items.

use anyhow::{Result, bail};

use crate::engine::Reading;
use crate::table::{Command, ErrorKind, Reject, Results, Rows, is_blank};

pub const ADVICE: &str = "give it a job in croupier.toml, or exclude it there";

/// Refuses a reading under which fewer than half of the sampled rows are the command's items, whole
/// or not.
pub fn vet(file: &str, command: &dyn Command, reading: &Reading) -> Result<()> {
    let verdicts = verdicts(reading);
    let others = Vec::from_iter(verdicts.iter().filter_map(foreign));
    let (rows, items) = (verdicts.len(), verdicts.len() - others.len());
    if 2 * items < rows {
        bail!(
            "{file}: it is most like a file for `{}`, but that reads only {items} of the first \
             {rows} rows ({}); {ADVICE}",
            command.name(),
            others[0].cause
        );
    }
    Ok(())
}

/// Whether the rows pass [`vet`], and one is whole or their column is named for items. Ids alone
/// would pass as hands of too few digits.
pub fn surely_holds_items(command: &dyn Command, reading: &Reading) -> bool {
    let (sample, verdicts) = (&reading.structure.sample, verdicts(reading));
    let is_named = sample
        .item_columns()
        .any(|at| at < sample.width() && (command.recogniser().knows_name)(&sample.key(at)));
    2 * verdicts.iter().filter_map(foreign).count() <= verdicts.len()
        && (verdicts.iter().any(Result::is_ok) || is_named && !sample.rows.is_empty())
}

fn foreign(verdict: &Result<(), Reject>) -> Option<&Reject> {
    let reject = verdict.as_ref().err();
    reject.filter(|reject| matches!(reject.kind, ErrorKind::Syntax | ErrorKind::TooMany))
}

/// One for each sampled row, but for those that say that they have no item.
fn verdicts(reading: &Reading) -> Vec<Result<(), Reject>> {
    let (sample, mut rows) = (&reading.structure.sample, Rows::default());
    let columns: Vec<usize> = sample.item_columns().collect();
    let has_none =
        |row: &[String]| !columns.is_empty() && columns.iter().all(|&at| is_blank(&row[at]));
    rows.reset(sample.rows.first().map_or(0, Vec::len));
    for row in sample.rows.iter().filter(|row| !has_none(row)) {
        rows.push(row);
    }
    rows.finish(None);
    let (mut job, mut results) = (
        reading.plan.job.scorer(),
        Results::new(&reading.plan.columns),
    );
    rows.items(0..rows.len)
        .map(|item| job.vet(item, &mut results))
        .collect()
}
