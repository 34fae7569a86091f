//! The rule for the columns that a command does not read: a column is passed over only if it cannot
//! change the result.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::choose::ENOUGH_ROWS;
use super::lists::is_among;
use super::vocabulary::Blank;
use crate::table::{ErrorKind, Guard, RESULT_PREFIX, Reject, Row, Rows, Sample, excerpt};

/// A column is sparse if fewer than one in so many of its cells are filled.
const SPARSE: usize = 10;

type CellTest = dyn Fn(&str) -> bool + Send + Sync;
type RowTest = dyn Fn(Row) -> bool + Send + Sync;

/// Something that a command reads, and that one of the unread columns may hold.
pub struct Bearing {
    /// What messages call such things, as `cards`.
    things: &'static str,
    /// The flags of each way to read the column, and what else the user may do.
    remedies: Vec<String>,
    is_thing: Box<CellTest>,
    changes_result: Box<RowTest>,
    /// Whether the sample has such cells. `changes_result` then rules out more rows than
    /// `is_thing`, and runs first.
    is_usual: bool,
    is_one_enough: bool,
    stops_run: bool,
}

impl Bearing {
    /// Each of the `remedies` is a clause, as `add --seen-column river`. Messages add
    /// `--ignore-column` as the last remedy.
    pub fn new(
        things: &'static str,
        remedies: impl IntoIterator<Item = String>,
        is_thing: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            things,
            remedies: Vec::from_iter(remedies),
            is_thing: Box::new(is_thing),
            changes_result: Box::new(|_| true),
            is_usual: false,
            is_one_enough: false,
            stops_run: false,
        }
    }

    /// Limits the bearing to the rows in which reading the cell would change the result.
    pub fn only_where(self, changes_result: impl Fn(Row) -> bool + Send + Sync + 'static) -> Self {
        let changes_result = Box::new(changes_result);
        Self {
            changes_result,
            ..self
        }
    }

    /// Sets whether one such cell puts its column in doubt, whatever the other cells hold.
    pub fn in_any_cell(self, is_one_enough: bool) -> Self {
        Self {
            is_one_enough,
            ..self
        }
    }

    /// Sets whether such a cell after the sample ends the run, because the earlier results are
    /// wrong too.
    pub fn stopping_run(self, stops_run: bool) -> Self {
        Self { stops_run, ..self }
    }

    fn is_in(&self, row: Row, column: usize) -> bool {
        let changes_result = || (self.changes_result)(row);
        (!self.is_usual || changes_result())
            && (self.is_thing)(row.trimmed(column))
            && (self.is_usual || changes_result())
    }

    fn advice(&self, flag: &str) -> String {
        match self.remedies.join(", or ") {
            others if others.is_empty() => format!("add --ignore-column {flag}"),
            others => format!("{others}, or add --ignore-column {flag}"),
        }
    }

    /// The error that stops a run because `column` holds such things.
    fn refusal(&self, sample: &Sample, column: usize) -> anyhow::Error {
        let advice = self.advice(&sample.flag_value(&[column]));
        let (column, things) = (sample.describe(&[column]), self.things);
        anyhow!("{column} holds {things}, which could change the result; {advice}")
    }
}

/// The columns that have no role, except those named as labels or ids, and the `error` of an earlier
/// scoring, whose messages name cards and tiles.
pub fn unread_columns(sample: &Sample) -> Vec<usize> {
    let is_excused = |name: &str| {
        let words = Sample::words(name);
        let is_error = name.trim_start_matches(RESULT_PREFIX) == "error";
        words.first().is_some_and(|word| word == "expected") || is_id_name(name) || is_error
    };
    let columns = sample.columns();
    Vec::from_iter(columns.filter(|&at| !is_excused(sample.heading(at))))
}

/// An id may spell cards or tiles by chance, as `3c4d` does.
pub fn is_id_name(name: &str) -> bool {
    let last = Sample::words(name).pop().unwrap_or_default();
    is_among("id uuid guid hash handid gameid", &last)
}

/// Whether a cell is not a [`Blank`]. The commonest blanks are tested first, for speed.
#[inline(always)]
pub fn is_filled(cell: &[u8]) -> bool {
    !matches!(cell, b"" | b"0") && Blank::of(cell).is_none()
}

/// Passes over `column`, or stops the run if the sample's `rows` show that the column could change
/// a result. If the sample leaves that open, a guard checks the later rows.
pub fn pass_over(
    sample: &mut Sample,
    rows: &Rows,
    column: usize,
    bearings: impl IntoIterator<Item = Bearing>,
) -> Result<()> {
    let open = still_open(sample, rows, column, bearings)?;
    guard(sample, column, |cell| !cell.is_empty(), open);
    Ok(())
}

/// The `bearings` that the sample's `rows` neither show nor rule out for `column`. Fails if the
/// rows show one.
pub fn still_open(
    sample: &Sample,
    rows: &Rows,
    column: usize,
    bearings: impl IntoIterator<Item = Bearing>,
) -> Result<Vec<Bearing>> {
    let mut open = Vec::new();
    for mut bearing in bearings {
        let (mut things, mut others, mut changes) = (0, 0, false);
        for row in rows.items(0..rows.len).rows() {
            let cell = row.trimmed(column);
            if !cell.is_empty() && (bearing.is_thing)(cell) {
                things += 1;
                changes = changes || (bearing.changes_result)(row);
            } else {
                others += usize::from(is_filled(cell.as_bytes()));
            }
            if others > things + ENOUGH_ROWS && !bearing.is_one_enough {
                break;
            }
        }
        // A few stray cells do not show what a column is for.
        let is_unproven = things == 0 && others * SPARSE < rows.len;
        if things >= others || is_unproven || bearing.is_one_enough {
            if changes {
                return Err(bearing.refusal(sample, column));
            }
            bearing.is_usual = things > 0 && !bearing.is_one_enough;
            open.push(bearing);
        }
    }
    Ok(open)
}

/// Rejects the rows in which `column` holds one of the `bearings`. Only the cells that the quick test
/// `glance` picks are looked at.
pub fn guard(
    sample: &mut Sample,
    column: usize,
    glance: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
    bearings: impl IntoIterator<Item = Bearing>,
) {
    let bearings = Arc::<[Bearing]>::from_iter(bearings);
    if bearings.is_empty() {
        return;
    }
    let (name, flag) = (sample.describe(&[column]), sample.flag_value(&[column]));
    let all = bearings.clone();
    let is_suspect = move |cell: &[u8]| {
        let text = || str::from_utf8(cell).unwrap_or_default().trim();
        all.iter()
            .any(|each| each.is_usual || (each.is_thing)(text()))
    };
    let check = move |row: Row| {
        let Some(bearing) = bearings.iter().find(|each| each.is_in(row, column)) else {
            return Ok(());
        };
        let (cell, advice) = (excerpt(row.trimmed(column)), bearing.advice(&flag));
        let cause = format!(
            "{name} is not read, but holds {cell:?} here, which could change the result; {advice}"
        );
        Err(Reject {
            stops_run: bearing.stops_run,
            ..Reject::new(ErrorKind::Illegal, cause)
        })
    };
    sample
        .guards
        .push(Guard::new(column, glance, is_suspect, check));
}
