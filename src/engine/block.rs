//! Turns one block into its output: reads its rows, has the scorer score them, and encodes them.

use std::ops::Range;

use super::news::mark_of;
use super::notes::{BlockNotes, NOTES_KEPT, PartNotes};
use super::options::PipelineOptions;
use super::repeats::{Turn, Turns};
use super::replacing;
use crate::formats::{Buffer, Encoder, Layout, Reader};
use crate::scorer::{Batch, BatchScorer, Scorer, Tally, Verdict};
use crate::table::{CellValue, Column, Note, Rows, Steps};

/// The output of a block of one file, or of a bunch of small ones.
#[derive(Default)]
pub struct BlockOutput {
    pub bytes: Buffer,
    /// Whether `bytes` have been compressed.
    pub is_packed: bool,
    pub rows: u64,
    /// When sorting: each row's key, and its length in bytes.
    pub keys: Vec<u16>,
    pub lengths: Vec<u32>,
    pub steps: Steps,
    pub notes: BlockNotes,
    /// For a bunch: the notes of the files that were scored, and the indices of the files after
    /// them that were not.
    pub parts: Vec<PartNotes>,
    pub parts_left: Range<usize>,
    /// A bunch's turn to look up repeated items, which is held until its `parts_left` have been
    /// looked up too.
    pub turn: Option<Turn>,
}

impl BlockOutput {
    pub fn clear(&mut self) {
        self.bytes.truncate(0);
        self.keys.clear();
        self.lengths.clear();
        self.steps.clear();
        self.notes.clear();
        self.parts.clear();
        (self.is_packed, self.rows, self.parts_left) = (false, 0, 0..0);
    }

    /// The memory that the output holds. An empty output has a weight too, so that empty ones
    /// cannot pile up.
    pub fn weight(&self) -> usize {
        let parts = self.parts.iter().map(PartNotes::bytes).sum::<usize>();
        let notes = parts + self.notes.groups.bytes() + self.steps.bytes();
        size_of::<Self>() + self.bytes.capacity() + notes
    }
}

/// One thread's way to take blocks and score them.
pub trait BlockWorker {
    /// Takes the next block, if there is one, and says how many bytes of input it stands for.
    fn take(&mut self) -> Result<Option<u64>, Note>;

    /// Scores the block that was taken, until its end or until it is told to stop.
    fn score(&mut self, out: &mut BlockOutput, must_stop: &dyn Fn() -> bool);

    fn add_to(&mut self, tally: &mut Tally);
}

/// One thread's reader, scorer and encoder for the blocks of one file.
pub struct FileWorker<'a> {
    pub reader: Box<dyn Reader + 'a>,
    pub scorer: BatchScorer<'a>,
    pub writer: RowWriter<'a>,
    /// `None` unless the file may have repeats.
    pub turns: Option<&'a Turns>,
}

impl BlockWorker for FileWorker<'_> {
    fn take(&mut self) -> Result<Option<u64>, Note> {
        let taken = self.reader.take(&mut self.writer.rows)?;
        self.writer.turn = taken.and(self.turns).map(Turns::next);
        Ok(taken)
    }

    fn score(&mut self, out: &mut BlockOutput, must_stop: &dyn Fn() -> bool) {
        let (reader, scorer) = (&mut *self.reader, &mut self.scorer);
        self.writer.score(reader, scorer, out, must_stop);
        self.writer.flush(out);
    }

    fn add_to(&mut self, tally: &mut Tally) {
        self.scorer.add_to(tally);
        tally.warnings.extend(self.reader.warnings());
    }
}

/// Puts rows and their results into outputs, for any files that have one layout.
pub struct RowWriter<'a> {
    pub rows: Rows,
    encoder: Box<dyn Encoder>,
    group_column: Option<usize>,
    sort_column: Option<usize>,
    options: PipelineOptions,
    /// The block's turn to look up repeated items, until it has been used.
    turn: Option<Turn>,
    /// The output's layout, if the output replaces the input file.
    replacement: Option<&'a Layout>,
}

impl<'a> RowWriter<'a> {
    pub fn new(
        scorer: &Scorer,
        layout: &'a Layout,
        options: PipelineOptions,
        is_replaced: bool,
    ) -> Self {
        Self {
            options,
            replacement: is_replaced.then_some(layout),
            ..Self::of_encoder(scorer, layout.encoder())
        }
    }

    pub fn of_encoder(scorer: &Scorer, encoder: Box<dyn Encoder>) -> Self {
        Self {
            rows: Rows::default(),
            encoder,
            group_column: scorer.plan.group_column(),
            sort_column: Column::sort_key_among(&scorer.columns),
            options: PipelineOptions::default(),
            turn: None,
            replacement: None,
        }
    }

    /// Scores the block that `reader` has taken, until its end or until it is told to stop.
    pub fn score(
        &mut self,
        reader: &mut dyn Reader,
        scorer: &mut BatchScorer,
        out: &mut BlockOutput,
        must_stop: &dyn Fn() -> bool,
    ) {
        self.score_split(reader, scorer, out);
        while out.notes.fault.is_none() && reader.has_more() && !must_stop() {
            self.score_split(reader, scorer, out);
        }
    }

    /// Ends an output with what the encoder has held back.
    pub fn flush(&mut self, out: &mut BlockOutput) {
        self.encoder.flush(&mut out.bytes);
    }

    /// Scores as much of the block as the reader splits at once.
    fn score_split(
        &mut self,
        reader: &mut dyn Reader,
        scorer: &mut BatchScorer,
        out: &mut BlockOutput,
    ) {
        let (rows, encoder, notes) = (&mut self.rows, &mut self.encoder, &mut out.notes);
        match reader.split(rows) {
            Ok(lines) => notes.lines += lines,
            Err(fault) => notes.fault = Some(fault),
        }
        if let Some(turn) = self.turn.take() {
            turn.wait().mark(rows);
        }
        if let Some(layout) = self.replacement
            && let Some(fault) = replacing::loss_in(reader, rows, layout)
        {
            notes.fault = Some(fault);
            return;
        }
        scorer.start(rows);
        if self.options.follows_trends {
            scorer.keep_steps();
        }
        if let Some(column) = self.group_column {
            notes.groups.add(rows, column, |row| reader.line(rows, row));
        }
        encoder.prepare(rows);
        let is_marking = self.options.marks_bad_rows;
        let most_notes = if is_marking { usize::MAX } else { NOTES_KEPT };
        while let Some(batch) = scorer.next_batch(rows, most_notes - notes.bad_rows.len()) {
            let has_bad_rows = !(notes.bad_rows.is_empty() && batch.bad_rows.is_empty());
            if has_bad_rows && let Err(fault) = check_rejected(reader, rows, batch) {
                notes.fault = Some(fault);
                return;
            }
            let lengths = self.sort_column.map(|_| &mut out.lengths);
            encoder.write(rows, &batch.results, &mut out.bytes, lengths);
            out.rows += batch.counted_rows;
            if let Some(column) = self.sort_column {
                out.keys.extend(sort_keys(batch, column));
            }
            if let Some(steps) = &mut batch.results.steps {
                out.steps.append(steps);
            }
            let marked = batch.bad_rows.iter().filter(|_| is_marking);
            notes
                .marks
                .extend(marked.map(|(row, cause)| mark_of(rows.row(*row), rows.width, cause)));
            let note = |(row, text)| Note::new(reader.line(rows, row), text);
            notes.bad_rows.extend(batch.bad_rows.drain(..).map(note));
            let warnings = batch.results.warnings.drain(..);
            notes.warnings.extend(warnings.map(note));
            if let Some(stop) = batch.stop.take() {
                notes.fault = Some(note(stop));
            }
        }
    }
}

/// Fails if the reader finds that a rejected row spoils the rows below it, as another header does.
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
