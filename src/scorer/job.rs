//! What a scoring command implements. Its options are a [`Job`], which makes a [`Plan`] from one
//! sample, which makes a [`Worker`] for each thread. None of them knows where rows come from.

use anyhow::Result;

use super::same_value;
use crate::table::{
    Accounts, Column, Framing, Item, Items, QUICK_BLOCK_BYTES, Recogniser, Reject, Results, Sample,
    Totals,
};

/// A scoring command with its options.
pub trait Job: Send + Sync {
    /// What the job's items look like, for finding a file's header and delimiter.
    fn recogniser(&self) -> &'static Recogniser;

    /// How a file that starts with `head` holds its items.
    fn framing(&self, _head: &str) -> Framing {
        Framing::Table
    }

    /// Whether the results refer to the columns of items by number, so that files which are scored
    /// together must agree on those columns.
    fn numbers_item_columns(&self) -> bool {
        false
    }

    /// Whether each file has groups of its own, so that their values may recur in another file.
    fn has_groups_per_file(&self) -> bool {
        false
    }

    /// Chooses the columns to read, and gives each its role. Any other column that could still
    /// change a result gets a guard. This may be called on any number of samples, from any thread.
    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>>;
}

/// A job that has found its columns in a sample.
pub trait Plan: Send + Sync {
    /// The result columns.
    fn columns(&self) -> Vec<Column>;

    /// The input column in which neighbouring rows with the same value are one item.
    fn group_column(&self) -> Option<usize> {
        None
    }

    /// Whether each input row gets exactly one result row, which lets formats copy whole columns.
    fn is_row_for_row(&self) -> bool {
        true
    }

    /// The bytes of input that make one unit of work. Costly items need far fewer than the default,
    /// or a short file runs on one thread.
    fn block_bytes(&self) -> usize {
        QUICK_BLOCK_BYTES
    }

    /// Whether a data set's `label` says the same as the `result` in `column`.
    fn agrees(&self, _column: &str, result: &str, label: &str) -> bool {
        same_value(result, label)
    }

    /// What a report can show beside the totals.
    fn illustration(&self, _sample: &Sample) -> Illustration {
        Illustration::default()
    }

    fn worker(&self) -> Box<dyn Worker + '_>;
}

/// One thread's share of a plan: its counts and its scratch space.
pub trait Worker {
    /// Scores one item into any number of result rows. A rejected item keeps the rows that it
    /// added, and gets empty ones if it added none.
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject>;

    /// Scores many items, exactly as `score` would. Items that take only nanoseconds need
    /// [`score_with_fast_path`] here.
    fn score_batch(&mut self, items: Items, out: &mut Results) {
        score_with_fast_path(self, items, out, |_, _, _| {});
    }

    /// Adds the worker's counts to the totals.
    fn count(&self, totals: &mut Totals);

    /// Takes the sums that the worker kept for a side table.
    fn take_accounts(&mut self) -> Accounts {
        Accounts::default()
    }
}

/// Scores all the `items`. `fast_path` takes as many as it can in a row, and each item that it
/// declines goes to [`Worker::score`].
#[inline(always)]
pub fn score_with_fast_path<W: Worker + ?Sized>(
    worker: &mut W,
    mut items: Items,
    out: &mut Results,
    mut fast_path: impl FnMut(&mut W, &mut Items, &mut Results),
) {
    loop {
        fast_path(worker, &mut items, out);
        let Some(item) = items.next() else { return };
        let mark = out.mark();
        if let Err(reject) = worker.score(item, out) {
            out.reject(item, mark, reject);
        }
    }
}

/// What a report can show beside the totals.
#[derive(Default)]
pub struct Illustration {
    /// The share of rows that each metric would count if the items were random.
    pub chance: Vec<(String, f64)>,
    /// The texts of a few of the first items to draw, each with its number.
    pub exhibits: Vec<(usize, String)>,
}
