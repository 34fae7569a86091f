//! What workers have counted.

use std::collections::BTreeSet;

use crate::table::{Accounts, ErrorKind, Totals};

/// The sum over any number of workers.
#[derive(Default)]
pub struct Tally {
    pub totals: Totals,
    pub accounts: Accounts,
    pub warnings: BTreeSet<String>,
    /// Whether another try may score an item that was rejected.
    pub is_provisional: bool,
}

impl Tally {
    pub fn merge(&mut self, other: Self) {
        let merged = self.totals.merge(&other.totals);
        merged.expect("the counts of one run fit in 128 bits");
        self.accounts.merge(other.accounts);
        self.warnings.extend(other.warnings);
        self.is_provisional |= other.is_provisional;
    }
}

/// The counts that every job has.
#[derive(Default)]
pub(super) struct RowCounts {
    pub rows: u64,
    pub skipped: u64,
    pub mismatched: u64,
    pub errors: [u64; ErrorKind::NAMES.len()],
    pub has_transient_error: bool,
}

impl RowCounts {
    pub fn add_to(&self, tally: &mut Tally) {
        let (totals, rejected) = (&mut tally.totals, self.errors.iter().sum::<u64>());
        totals.add("rows", self.rows);
        totals.add("scored", self.rows - rejected - self.skipped);
        totals.add("rejected", rejected);
        totals.add("skipped", self.skipped);
        totals.add("mismatched", self.mismatched);
        totals.add_group("error", ErrorKind::NAMES.into_iter().zip(self.errors));
        tally.is_provisional |= self.has_transient_error;
    }
}
