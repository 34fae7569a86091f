//! Turns one block into its output: reads its rows, has the job score them, settles each row's
//! verdict, and writes them.

use std::collections::BTreeSet;

use super::audit::Auditor;
use super::groups::GroupValues;
use super::trends::Steps;
use super::{Reading, Settings};
use crate::formats::{Buffer, Encoder, Layout, Reader, Source};
use crate::table::{Column, ErrorKind, Kind, Note, Plan, Results, Rows, Scorer, Totals, Value};

/// How many bad rows of a run are quoted to the user.
pub const NOTES_KEPT: usize = 5;

/// Rows are first all scored and then all written, this many at a time. An evaluation is a chain of
/// dependent lookups, and only in a short loop can the processor work on several rows' at once.
const BATCH_ROWS: usize = 512;

/// The columns after the input's own: the job's, `match` for an audit, and `error`.
pub fn result_columns(plan: &Plan, settings: &Settings) -> Vec<Column> {
    let audit = (!settings.expectations.is_empty()).then(|| Column::new("match", Kind::Boolean));
    let verdict = audit.into_iter().chain([Column::new("error", Kind::Text)]);
    plan.columns.iter().cloned().chain(verdict).collect()
}

/// The first of any number of notes, and how many there are.
#[derive(Default)]
pub struct FirstNotes {
    kept: Vec<Note>,
    count: u64,
}

impl FirstNotes {
    fn extend(&mut self, notes: impl ExactSizeIterator<Item = Note>) {
        self.count += notes.len() as u64;
        self.kept.extend(notes.take(NOTES_KEPT - self.kept.len()));
    }

    /// Adds those of a block that starts on `first_line`.
    pub fn append(&mut self, block: Self, first_line: u64) {
        self.count += block.count - block.kept.len() as u64;
        self.extend(block.kept.into_iter().map(|note| Note {
            line: first_line + note.line,
            ..note
        }));
    }

    pub fn placed(&self, file: &str) -> impl Iterator<Item = String> {
        let more = self.count - self.kept.len() as u64;
        let rest = (more > 0).then(|| format!("{file}: … and {more} more like these"));
        self.kept
            .iter()
            .map(|note| note.placed(file, 0))
            .chain(rest)
    }
}

/// The output of a block. Its lines count from the block's start.
#[derive(Default)]
pub struct Scored {
    pub bytes: Buffer,
    /// Whether `bytes` have been compressed.
    pub is_packed: bool,
    pub rows: u64,
    pub lines: u64,
    /// When sorting: each row's key, and its length in bytes.
    pub keys: Vec<u16>,
    pub lengths: Vec<u32>,
    pub groups: GroupValues,
    pub steps: Steps,
    pub notes: Vec<Note>,
    pub warnings: FirstNotes,
    /// What ends the run after these rows.
    pub fault: Option<Note>,
}

impl Scored {
    pub fn clear(&mut self) {
        self.bytes.truncate(0);
        self.keys.clear();
        self.lengths.clear();
        self.groups.clear();
        self.steps.clear();
        self.notes.clear();
        self.warnings = FirstNotes::default();
        (self.is_packed, self.rows, self.lines, self.fault) = (false, 0, 0, None);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Scored,
    Skipped,
    Rejected,
}

/// What the workers of one file found.
#[derive(Default)]
pub struct Tally {
    pub totals: Totals,
    pub warnings: BTreeSet<String>,
}

/// The counts that every command has.
#[derive(Default)]
pub struct Counts {
    rows: u64,
    skipped: u64,
    mismatched: u64,
    errors: [u64; ErrorKind::NAMES.len()],
}

impl Counts {
    pub fn add_to(&self, totals: &mut Totals) {
        let rejected: u64 = self.errors.iter().sum();
        totals.add("rows", self.rows);
        totals.add("scored", self.rows - rejected - self.skipped);
        totals.add("rejected", rejected);
        totals.add("skipped", self.skipped);
        totals.add("mismatched", self.mismatched);
        totals.add_group("error", ErrorKind::NAMES.into_iter().zip(self.errors));
    }
}

/// One worker's scorer of blocks.
pub struct BlockScorer<'a> {
    plan: &'a Plan,
    settings: &'a Settings,
    reader: Box<dyn Reader + 'a>,
    job: Box<dyn Scorer + 'a>,
    auditors: Vec<Auditor<'a>>,
    writer: Box<dyn Encoder>,
    rows: Rows,
    /// These three are of the batch in hand. A note goes with its input row.
    results: Results,
    verdicts: Vec<Verdict>,
    notes: Vec<(usize, String)>,
    counts: Counts,
}

impl<'a> BlockScorer<'a> {
    pub fn new(
        source: &'a dyn Source,
        reading: &'a Reading,
        settings: &'a Settings,
        layout: &Layout,
    ) -> Self {
        let plan = &reading.plan;
        let auditors = reading
            .checks
            .iter()
            .map(|check| Auditor::new(check, &*plan.job));
        Self {
            plan,
            settings,
            reader: source.reader(),
            job: plan.job.scorer(),
            auditors: auditors.collect(),
            writer: layout.encoder(),
            rows: Rows::default(),
            results: Results::new(&layout.results),
            verdicts: Vec::new(),
            notes: Vec::new(),
            counts: Counts::default(),
        }
    }

    /// Takes the next block, if there is one, and says how many bytes of the file it stands for.
    pub fn take(&mut self) -> Result<Option<u64>, Note> {
        self.reader.take(&mut self.rows)
    }

    /// Scores the block that was taken.
    pub fn score(&mut self, out: &mut Scored) {
        self.score_split(out);
        while out.fault.is_none() && self.reader.has_more() {
            self.score_split(out);
        }
        self.writer.flush(&mut out.bytes);
        self.counts.rows += out.rows;
    }

    /// Scores as much of the block as the reader splits at once.
    fn score_split(&mut self, out: &mut Scored) {
        match self.reader.split(&mut self.rows) {
            Ok(lines) => out.lines += lines,
            Err(fault) => out.fault = Some(fault),
        }
        self.rows.finish(self.plan.group_column);
        if let Some(column) = self.plan.group_column {
            out.groups
                .add(&self.rows, column, |row| self.reader.line(&self.rows, row));
        }
        self.writer.prepare(&self.rows);
        let mut next = 0;
        while next < self.rows.len {
            let first = next;
            next = self.score_batch(first);
            debug_assert!(!self.plan.is_row_for_row || self.results.len() == next - first);
            let room = NOTES_KEPT - out.notes.len();
            let stop = self.settle_rejects(room);
            self.results.pad();
            self.counts.mismatched += self.results.mismatches.len() as u64;
            self.notes
                .extend(self.results.mismatches.drain(..).take(room));
            self.audit(room);
            self.write(out);
            self.notes.sort_by_key(|&(row, _)| row);
            let note = |(row, text)| Note::new(self.reader.line(&self.rows, row), text);
            out.notes.extend(self.notes.drain(..).take(room).map(note));
            out.warnings
                .extend(self.results.warnings.drain(..).map(note));
            if let Some(stop) = stop {
                out.fault = Some(note(stop));
                break;
            }
        }
    }

    pub fn count(&self, tally: &mut Tally) {
        self.counts.add_to(&mut tally.totals);
        self.job.count(&mut tally.totals);
        tally.warnings.extend(self.job.warnings());
        tally.warnings.extend(self.reader.warnings());
    }

    /// Has the job score some items from the row `next` on, and gives the row after them.
    fn score_batch(&mut self, mut next: usize) -> usize {
        let (rows, results) = (&mut self.rows, &mut self.results);
        let end = rows.item_around(rows.len.min(next + BATCH_ROWS) - 1).end;
        results.clear();
        while let Some((row, reject)) = rows.unreadable.pop_front_if(|(row, _)| *row < end) {
            // One bad row spoils its group, and a second adds nothing.
            let spoiled = rows.item_around(row);
            if spoiled.start >= next {
                self.job.score(rows.items(next..spoiled.start), results);
                next = spoiled.end;
                let item = rows.items(spoiled).next().expect("it has this row");
                results.reject(item, results.mark(), reject);
            }
        }
        self.job.score(rows.items(next..end), results);
        end
    }

    /// Skips or rejects the rows that were not scored. Gives the one that stops the run, if any.
    fn settle_rejects(&mut self, notes_wanted: usize) -> Option<(usize, String)> {
        let results = &mut self.results;
        let error_column = self.plan.columns.len() + usize::from(!self.auditors.is_empty());
        self.verdicts.clear();
        self.verdicts.resize(results.len(), Verdict::Scored);
        results
            .skipped
            .iter()
            .for_each(|&row| self.verdicts[row] = Verdict::Skipped);
        self.counts.skipped += results.skipped.len() as u64;
        let mut rejects = std::mem::take(&mut results.rejects);
        for (item, reject) in rejects.drain(..) {
            let is_skipped = self.settings.skip_incomplete && reject.kind == ErrorKind::Incomplete;
            let Some(first) = item
                .clone()
                .find(|&row| self.verdicts[row] == Verdict::Scored)
            else {
                continue;
            };
            let origin = results.origin(first);
            let note = || (origin, reject.cause.to_string());
            if !is_skipped && (self.settings.strict || reject.stops_run) {
                results.truncate(item.start);
                return Some(note());
            }
            if !is_skipped && self.notes.len() < notes_wanted {
                self.notes.push(note());
            }
            for row in item {
                match self.verdicts[row] {
                    Verdict::Skipped => {}
                    _ if is_skipped => {
                        self.verdicts[row] = Verdict::Skipped;
                        self.counts.skipped += 1;
                    }
                    _ => {
                        self.verdicts[row] = Verdict::Rejected;
                        self.counts.errors[reject.kind as usize] += 1;
                        results.cells_from(row, error_column).display(&reject.cause);
                    }
                }
            }
        }
        results.rejects = rejects;
        None
    }

    /// Fills `match` in the rows that were scored and have a label.
    fn audit(&mut self, notes_wanted: usize) {
        if self.auditors.is_empty() {
            return;
        }
        let (results, column) = (&mut self.results, self.plan.columns.len());
        let is_scored = |verdict: &Verdict| (*verdict == Verdict::Scored).then_some(true);
        results.set_booleans(column, self.verdicts.iter().map(is_scored));
        let mut unlabelled: Option<Vec<usize>> = None;
        for auditor in &mut self.auditors {
            let mut found = auditor.audit(&self.rows, results, column);
            self.counts.mismatched += found.mismatched.len() as u64;
            for &at in found.mismatched.iter().take(notes_wanted) {
                let row = self.rows.row(results.origin(at));
                self.notes
                    .push((row.index, auditor.describe(results, at, row)));
            }
            for at in found.mismatched {
                results.cells_from(at, column).boolean(false);
            }
            if let Some(so_far) = unlabelled {
                found
                    .unlabelled
                    .retain(|at| so_far.binary_search(at).is_ok());
            }
            unlabelled = Some(found.unlabelled);
        }
        for at in unlabelled.unwrap_or_default() {
            results.cells_from(at, column).empty();
        }
    }

    fn write(&mut self, out: &mut Scored) {
        let lengths = self.plan.sort_column.map(|_| &mut out.lengths);
        self.writer
            .write(&self.rows, &self.results, &mut out.bytes, lengths);
        // A batch that stops the run has lost its last rows.
        out.rows += self.results.len().saturating_sub(self.results.uncounted) as u64;
        if let Some(columns) = self
            .plan
            .trend_columns
            .filter(|_| self.settings.follows_trends)
        {
            out.steps.add(&self.results, columns);
        }
        if let Some(column) = self.plan.sort_column {
            // Skipped rows sort after every scored one, and rejected rows last.
            let key = |(value, verdict): (Value, _)| match verdict {
                &Verdict::Scored => value.number() as u16,
                Verdict::Skipped => u16::MAX - 1,
                Verdict::Rejected => u16::MAX,
            };
            out.keys
                .extend(self.results.column(column).zip(&self.verdicts).map(key));
        }
    }
}
