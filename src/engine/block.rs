//! Turns one block into its output: reads its rows, has the scorer score them, and encodes them.

use super::groups::GroupValues;
use super::notes::{FirstNotes, NOTES_KEPT};
use super::replacing;
use super::trends::{TrendColumns, TrendSteps};
use crate::formats::{Buffer, Encoder, Layout, Reader, Source};
use crate::scorer::{Batch, BatchScorer, Scorer, Tally, Verdict};
use crate::table::{CellValue, Note, Purpose, Rows};

/// The output of a block. Its lines count from the block's start.
#[derive(Default)]
pub struct BlockOutput {
    pub bytes: Buffer,
    /// Whether `bytes` have been compressed.
    pub is_packed: bool,
    pub rows: u64,
    pub lines: u64,
    /// When sorting: each row's key, and its length in bytes.
    pub keys: Vec<u16>,
    pub lengths: Vec<u32>,
    pub groups: GroupValues,
    pub steps: TrendSteps,
    pub bad_rows: Vec<Note>,
    pub warnings: FirstNotes,
    /// What ends the run after these rows.
    pub fault: Option<Note>,
}

impl BlockOutput {
    pub fn clear(&mut self) {
        self.bytes.truncate(0);
        self.keys.clear();
        self.lengths.clear();
        self.groups.clear();
        self.steps.clear();
        self.bad_rows.clear();
        self.warnings = FirstNotes::default();
        (self.is_packed, self.rows, self.lines, self.fault) = (false, 0, 0, None);
    }

    /// The memory that the output holds. An empty output counts too, or they could pile up.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + self.bytes.capacity() + self.groups.bytes() + self.steps.bytes()
    }
}

/// One thread's reader, scorer and encoder.
pub struct BlockWorker<'a> {
    reader: Box<dyn Reader + 'a>,
    scorer: BatchScorer<'a>,
    encoder: Box<dyn Encoder>,
    rows: Rows,
    group_column: Option<usize>,
    sort_column: Option<usize>,
    trend_columns: Option<TrendColumns>,
    /// How the rows are written, if that is in the place of their file.
    replacement: Option<&'a Layout>,
}

impl<'a> BlockWorker<'a> {
    pub fn new(
        source: &'a dyn Source,
        scorer: &'a Scorer,
        layout: &'a Layout,
        trend_columns: Option<TrendColumns>,
        is_replaced: bool,
    ) -> Self {
        Self {
            reader: source.reader(),
            scorer: BatchScorer::new(scorer),
            encoder: layout.encoder(),
            rows: Rows::default(),
            group_column: scorer.plan.group_column(),
            sort_column: Purpose::SortKey.columns(&scorer.columns).next(),
            trend_columns,
            replacement: is_replaced.then_some(layout),
        }
    }

    /// Takes the next block, if there is one, and says how many bytes of the file it stands for.
    pub fn take(&mut self) -> Result<Option<u64>, Note> {
        self.reader.take(&mut self.rows)
    }

    /// Scores the block that was taken, until its end or until it is told to stop.
    pub fn score(&mut self, out: &mut BlockOutput, must_stop: impl Fn() -> bool) {
        self.score_split(out);
        while out.fault.is_none() && self.reader.has_more() && !must_stop() {
            self.score_split(out);
        }
        self.encoder.flush(&mut out.bytes);
    }

    pub fn add_to(&self, tally: &mut Tally) {
        self.scorer.add_to(tally);
        tally.warnings.extend(self.reader.warnings());
    }

    /// Scores as much of the block as the reader splits at once.
    fn score_split(&mut self, out: &mut BlockOutput) {
        let (reader, rows) = (&mut self.reader, &mut self.rows);
        let (scorer, encoder) = (&mut self.scorer, &mut self.encoder);
        match reader.split(rows) {
            Ok(lines) => out.lines += lines,
            Err(fault) => out.fault = Some(fault),
        }
        if let Some(layout) = self.replacement
            && let Some(fault) = replacing::loss_in(&**reader, rows, layout)
        {
            out.fault = Some(fault);
            return;
        }
        scorer.start(rows);
        if let Some(column) = self.group_column {
            out.groups.add(rows, column, |row| reader.line(rows, row));
        }
        encoder.prepare(rows);
        while let Some(batch) = scorer.next_batch(rows, NOTES_KEPT - out.bad_rows.len()) {
            let has_bad_rows = !(out.bad_rows.is_empty() && batch.bad_rows.is_empty());
            if has_bad_rows && let Err(fault) = check_rejected(&**reader, rows, batch) {
                out.fault = Some(fault);
                return;
            }
            let lengths = self.sort_column.map(|_| &mut out.lengths);
            encoder.write(rows, &batch.results, &mut out.bytes, lengths);
            out.rows += batch.counted_rows;
            if let Some(column) = self.sort_column {
                out.keys.extend(sort_keys(batch, column));
            }
            if let Some(columns) = self.trend_columns {
                out.steps.add(&batch.results, columns);
            }
            let note = |(row, text)| Note::new(reader.line(rows, row), text);
            out.bad_rows.extend(batch.bad_rows.drain(..).map(note));
            out.warnings
                .extend(batch.results.warnings.drain(..).map(note));
            if let Some(stop) = batch.stop.take() {
                out.fault = Some(note(stop));
            }
        }
    }
}

fn check_rejected(reader: &dyn Reader, rows: &Rows, batch: &Batch) -> Result<(), Note> {
    let rejected = (0..batch.verdicts.len()).filter(|&at| batch.verdicts[at] == Verdict::Rejected);
    rejected
        .map(|at| batch.results.origin(at))
        .try_for_each(|row| {
            let checked = reader.check_rejected(rows.row(row));
            checked.map_err(|cause| Note::new(reader.line(rows, row), cause))
        })
}

/// Skipped rows sort after every scored one, and rejected rows last.
fn sort_keys(batch: &Batch, column: usize) -> impl Iterator<Item = u16> {
    let key = |(value, verdict): (CellValue, _)| match verdict {
        &Verdict::Scored => value.number() as u16,
        Verdict::Skipped => u16::MAX - 1,
        Verdict::Rejected => u16::MAX,
    };
    batch.results.column(column).zip(&batch.verdicts).map(key)
}
