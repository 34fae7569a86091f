//! Scores rows a batch at a time: has the job score them, settles each row's verdict, and fills in
//! `match` and `error`.

use super::audit::Auditor;
use super::late::LateNames;
use super::tally::RowCounts;
use super::{Scorer, Tally, Worker};
use crate::table::{ErrorKind, Results, Rows};

/// Up to this many rows are scored, and then written, at a time. An evaluation is a chain of
/// dependent look-ups, and only in a short loop can the processor overlap those of several rows.
const BATCH_ROWS: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Scored,
    Skipped,
    Rejected,
}

/// The index of an input row, and what the user is told of it.
pub type RowNote = (usize, String);

/// What became of some neighbouring rows.
#[derive(Default)]
pub struct Batch {
    /// With a cell for each of the scorer's columns.
    pub results: Results,
    /// One for each result row.
    pub verdicts: Vec<Verdict>,
    /// How many of the result rows the totals count.
    pub counted_rows: u64,
    /// The first rows that were rejected or mismatched, in order.
    pub bad_rows: Vec<RowNote>,
    /// The row that stops the run. The results end before its item.
    pub stop: Option<RowNote>,
}

/// One thread's side of a [`Scorer`].
pub struct BatchScorer<'a> {
    scorer: &'a Scorer,
    worker: Box<dyn Worker + 'a>,
    auditors: Vec<Auditor<'a>>,
    late_names: LateNames<'a>,
    /// The first row of the next batch.
    next_row: usize,
    batch: Batch,
    counts: RowCounts,
}

impl<'a> BatchScorer<'a> {
    pub fn new(scorer: &'a Scorer) -> Self {
        let (checks, plan) = (scorer.checks.iter(), &*scorer.plan);
        Self {
            scorer,
            worker: plan.worker(),
            auditors: checks.map(|check| Auditor::new(check, plan)).collect(),
            late_names: LateNames::new(&*scorer.task.job, &scorer.sample),
            next_row: 0,
            batch: Batch {
                results: Results::new(&scorer.columns),
                ..Batch::default()
            },
            counts: RowCounts::default(),
        }
    }

    /// Has the job add its steps to the results, from which the caller takes them.
    pub fn keep_steps(&mut self) {
        self.batch.results.steps.get_or_insert_default();
    }

    /// Readies new rows, which must hold whole items, for [`next_batch`](Self::next_batch).
    pub fn start(&mut self, rows: &mut Rows) {
        rows.finish(self.scorer.plan.group_column());
        self.late_names.reject_rows(rows);
        for guard in &self.scorer.sample.guards {
            let faults = guard.faults(rows);
            rows.unreadable.extend(faults);
        }
        let unreadable = rows.unreadable.make_contiguous();
        unreadable.sort_by_cached_key(|&(row, _)| row);
        self.next_row = 0;
    }

    /// Scores the next of the `rows`, and describes up to `notes_wanted` bad ones. Gives `None`
    /// after the last row, and after a row that stops the run.
    pub fn next_batch(&mut self, rows: &mut Rows, notes_wanted: usize) -> Option<&mut Batch> {
        if self.next_row >= rows.len {
            return None;
        }
        self.score_items(rows);
        self.batch.bad_rows.clear();
        self.batch.stop = self.settle_rejects(notes_wanted);
        if self.batch.stop.is_some() {
            self.next_row = rows.len;
        }
        let (results, bad_rows) = (&mut self.batch.results, &mut self.batch.bad_rows);
        results.pad();
        self.counts.mismatched += results.mismatches.len() as u64;
        bad_rows.extend(results.mismatches.drain(..).take(notes_wanted));
        self.audit(rows, notes_wanted);

        let batch = &mut self.batch;
        batch.bad_rows.sort_by_cached_key(|&(row, _)| row);
        batch.bad_rows.truncate(notes_wanted);
        // A batch that stops the run has lost its last rows.
        batch.counted_rows = batch.results.len().saturating_sub(batch.results.uncounted) as u64;
        self.counts.rows += batch.counted_rows;
        Some(batch)
    }

    pub fn add_to(&mut self, tally: &mut Tally) {
        self.counts.add_to(tally);
        self.worker.count(&mut tally.totals);
        tally.accounts.merge(self.worker.take_accounts());
    }

    /// Has the job score the items of the next batch, and rejects the items with an unreadable row.
    fn score_items(&mut self, rows: &mut Rows) {
        let (results, mut next) = (&mut self.batch.results, self.next_row);
        // The block is divided evenly, so that the job's lists need not shrink and grow between
        // batches.
        let left = rows.len - next;
        let end = rows
            .item_around(next + left.div_ceil(left.div_ceil(BATCH_ROWS)) - 1)
            .end;
        results.clear();
        while let Some((row, reject)) = rows.unreadable.pop_front_if(|(row, _)| *row < end) {
            // One bad row rejects its whole group, so a second one in that group is ignored.
            let spoiled = rows.item_around(row);
            if spoiled.start >= next {
                self.worker
                    .score_batch(rows.items(next..spoiled.start), results);
                next = spoiled.end;
                let item = rows.items(spoiled).next().expect("it has this row");
                results.reject(item, results.mark(), reject);
            }
        }
        self.worker.score_batch(rows.items(next..end), results);
        debug_assert!(!self.scorer.plan.is_row_for_row() || results.len() == end - self.next_row);
        self.next_row = end;
    }

    /// Skips or rejects the rows that were not scored. Gives the row that stops the run, if any
    /// does.
    fn settle_rejects(&mut self, notes_wanted: usize) -> Option<RowNote> {
        let (options, counts) = (&self.scorer.task.options, &mut self.counts);
        let (results, verdicts) = (&mut self.batch.results, &mut self.batch.verdicts);
        let error_column = results.width() - 1;
        verdicts.clear();
        verdicts.resize(results.len(), Verdict::Scored);
        for &row in &results.skipped {
            verdicts[row] = Verdict::Skipped;
        }
        counts.skipped += results.skipped.len() as u64;
        let mut rejects = std::mem::take(&mut results.rejects);
        for (item, reject) in rejects.drain(..) {
            let is_skipped = options.skip_incomplete && reject.kind == ErrorKind::Incomplete;
            let Some(first) = item.clone().find(|&row| verdicts[row] == Verdict::Scored) else {
                continue;
            };
            let origin = results.origin(first);
            let note = || (origin, reject.cause.to_string());
            if !is_skipped && (options.strict || reject.stops_run) {
                results.truncate(item.start);
                return Some(note());
            }
            if !is_skipped && self.batch.bad_rows.len() < notes_wanted {
                self.batch.bad_rows.push(note());
            }
            counts.has_transient_error |= reject.is_transient;
            for row in item {
                match verdicts[row] {
                    Verdict::Skipped => {}
                    _ if is_skipped => {
                        verdicts[row] = Verdict::Skipped;
                        counts.skipped += 1;
                    }
                    _ => {
                        verdicts[row] = Verdict::Rejected;
                        counts.errors[reject.kind as usize] += 1;
                        results.cells_from(row, error_column).display(&reject.cause);
                    }
                }
            }
        }
        results.rejects = rejects;
        None
    }

    /// Fills `match` in the rows that were scored and have a label.
    fn audit(&mut self, rows: &Rows, notes_wanted: usize) {
        if self.auditors.is_empty() {
            return;
        }
        let (results, verdicts) = (&mut self.batch.results, &mut self.batch.verdicts);
        let match_column = results.width() - 2;
        let is_scored = |verdict: &Verdict| (*verdict == Verdict::Scored).then_some(true);
        results.set_booleans(match_column, verdicts.iter().map(is_scored));
        let mut unlabelled: Option<Vec<usize>> = None;
        for auditor in &mut self.auditors {
            let found = auditor.audit(rows, results, match_column);
            self.counts.mismatched += found.mismatched.len() as u64;
            for &at in found.mismatched.iter().take(notes_wanted) {
                let row = rows.row(results.origin(at));
                let text = auditor.describe(results, at, row);
                self.batch.bad_rows.push((row.index, text));
            }
            for at in found.mismatched {
                results.cells_from(at, match_column).boolean(false);
            }
            let so_far = unlabelled.get_or_insert_with(|| found.unlabelled.clone());
            so_far.retain(|at| found.unlabelled.binary_search(at).is_ok());
        }
        for at in unlabelled.unwrap_or_default() {
            results.cells_from(at, match_column).empty();
        }
    }
}
