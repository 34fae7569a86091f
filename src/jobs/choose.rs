//! Tells whether a table holds a command's items, and chooses among the columns that could.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};

use super::Fit;
use super::vocabulary::is_blank;
use crate::table::{Recogniser, Sample};

/// More rows would not change what a file or a column seems to be.
pub const ENOUGH_ROWS: usize = 100;

/// The error for a table with no items for a command, as opposed to a table that is ambiguous.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoItems(pub String);

/// What one command's item is called, and the known names of its column.
pub struct Wanted {
    pub item: &'static str,
    pub names: &'static [&'static str],
}

impl Wanted {
    /// The one column in which most cells are items, or else in which most cells resemble items.
    pub fn find(
        &self,
        sample: &Sample,
        is_item: impl Fn(&str) -> bool,
        resembles: impl Fn(&str) -> bool,
    ) -> Result<Vec<usize>> {
        let mut found = mostly(sample, &is_item);
        // Bad items under a known name are still the items, whatever else looks like one.
        let named = sample.named(self.names);
        let named = named.filter(|&at| !found.contains(&at) && sample.cells(at).any(&resembles));
        found.extend(named);
        if found.is_empty() {
            found = mostly(sample, &resembles);
        }
        let readings = found.into_iter().map(|column| vec![column]);
        self.choose(sample, readings.collect())
    }

    /// Chooses by name among the `readings`, the sets of columns whose content fits.
    pub fn choose(&self, sample: &Sample, mut readings: Vec<Vec<usize>>) -> Result<Vec<usize>> {
        let named = sample.named(self.names);
        let mut twins = named.into_iter().flat_map(|at| sample.namesakes(at));
        let has_twin = twins.any(|twin| readings.contains(&vec![twin]));
        let named = named.filter(|_| !has_twin).map(|column| vec![column]);
        match (&readings[..], named) {
            ([_], _) => Ok(readings.remove(0)),
            (_, Some(named)) if readings.is_empty() || readings.contains(&named) => Ok(named),
            ([first, second, ..], _) => bail!(self.ambiguity(sample, first, second)),
            // With one column there is no choice, and with no rows it makes no difference.
            _ if sample.own_width() == 1 || sample.rows.is_empty() => Ok(vec![0]),
            _ => bail!(NoItems(format!(
                "no column holds a {}; the columns are {}. Name it with --column, \
                 or check the command and --delimiter",
                self.item,
                sample.listing()
            ))),
        }
    }

    /// Of several series of columns such as `tile1` to `tile14`, the one with a known name.
    pub fn choose_series<'a>(
        &self,
        sample: &Sample,
        mut series: Vec<&'a [usize]>,
    ) -> Result<Option<&'a [usize]>> {
        let is_named = |series: &&[usize]| {
            let stem = sample.stem(series[0]);
            !stem.is_empty() && self.names.iter().any(|name| name.starts_with(&stem))
        };
        if series.iter().any(is_named) {
            series.retain(is_named);
        }
        match series[..] {
            [first, second, ..] => bail!(self.ambiguity(sample, first, second)),
            _ => Ok(series.pop()),
        }
    }

    pub fn ambiguity(&self, sample: &Sample, first: &[usize], second: &[usize]) -> String {
        let [first_names, second_names] = [first, second].map(|columns| sample.describe(columns));
        format!(
            "the {} could be in {first_names} or in {second_names}; add --column {} or --column {}",
            self.item,
            sample.flag_value(first),
            sample.flag_value(second)
        )
    }
}

/// Gives the column that a `flag` names the role of a detail.
pub fn take_for(
    sample: &mut Sample,
    flag: &'static str,
    name: &Option<String>,
    detail: &'static str,
) -> Result<Option<usize>> {
    sample.take(name, detail).context(flag)
}

/// How to speak of a column in a message, and how to name it on a command line.
pub fn mention(sample: &Sample, column: usize) -> (String, String) {
    (sample.describe(&[column]), sample.flag_value(&[column]))
}

/// The first cells of a column that are not blank.
pub fn filled_cells(sample: &Sample, column: usize) -> impl Iterator<Item = &str> {
    let cells = sample.cells(column).filter(|cell| !is_blank(cell));
    cells.take(ENOUGH_ROWS)
}

/// Whether a column is blank in all the first rows.
pub fn is_vacant(sample: &Sample, column: usize) -> bool {
    sample.cells(column).all(is_blank)
}

/// Whether each number is one more than the one before.
pub fn counts_up(numbers: &[u64]) -> bool {
    numbers.is_sorted_by(|before, after| after.checked_sub(*before) == Some(1))
}

/// The columns in which at least half of the cells pass `test`, blanks aside.
pub fn mostly(sample: &Sample, test: impl Fn(&str) -> bool) -> Vec<usize> {
    let passes = |&column: &usize| {
        let cells = || filled_cells(sample, column);
        let passed = cells().filter(|cell| test(cell)).count();
        passed > 0 && 2 * passed >= cells().count()
    };
    sample.columns().filter(passes).collect()
}

/// The `columns`, and the columns of the same numbered series that are blank in the sample.
pub fn with_vacant_kin(sample: &Sample, columns: &[usize]) -> Vec<usize> {
    let stems: BTreeSet<String> = columns.iter().map(|&at| sample.stem(at)).collect();
    let is_kin = |at: usize| {
        let stem = sample.stem(at);
        let is_numbered = !stem.is_empty() && stem != sample.key(at);
        is_numbered && stems.contains(&stem) && is_vacant(sample, at)
    };
    let all = sample.columns();
    all.filter(|&at| columns.contains(&at) || is_kin(at))
        .collect()
}

/// Whether more than half of the first rows pass `test`.
pub fn most_rows(sample: &Sample, test: impl Fn(&[String]) -> bool) -> bool {
    let rows = sample.rows.iter().take(ENOUGH_ROWS);
    2 * rows.clone().filter(|row| test(row)).count() > rows.len()
}

/// The fit of a table, judged by the share of its first rows that resemble the recogniser's items.
pub fn fit_by_content(sample: &Sample, recogniser: &Recogniser) -> Fit {
    let resembles = |row: &&Vec<String>| (recogniser.weigh)(row) > 0;
    // Rows without an item may all come first.
    let Some(first) = sample.rows.iter().position(|row| resembles(&row)) else {
        let is_named = has_known_name(sample, recogniser);
        return if is_named { Fit::Weak } else { Fit::No };
    };
    let rows = sample.rows[first..].iter().take(ENOUGH_ROWS);
    if 2 * rows.clone().filter(resembles).count() < rows.len() {
        Fit::Weak
    } else {
        Fit::Good
    }
}

pub fn has_known_name(sample: &Sample, recogniser: &Recogniser) -> bool {
    let mut columns = sample.columns();
    columns.any(|column| (recogniser.knows_name)(&sample.key(column)))
}
