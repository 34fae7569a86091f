//! Turns one input row into one output row: its own cells, the results, and the verdict.

use std::fmt::Write;

use super::audit::Check;
use super::block::{NOTES_KEPT, Note, Scored};
use super::input::limits;
use super::output::cell;
use super::row::RowBuffer;
use super::{ErrorKind, Job, Reject, Row, Settings, Shortcut, Totals};

/// Skipped rows sort after every scored one, and rejected rows last.
const SKIPPED_KEY: u16 = u16::MAX - 1;
const REJECTED_KEY: u16 = u16::MAX;

/// The shape of every output row of a file.
pub struct Shape<'a> {
    pub settings: &'a Settings,
    pub copied: usize,
    pub results: usize,
    pub checks: Vec<Check>,
    pub sorted: bool,
}

/// Finds the line of the row in hand. It is asked only for the few rows that get a note.
pub trait LineFinder: Fn() -> u64 {}
impl<F: Fn() -> u64> LineFinder for F {}

/// One worker's row writer, with what it has counted.
pub struct RowWriter<'a, J: Job> {
    job: &'a J,
    worker: J::Worker,
    shape: &'a Shape<'a>,
    /// Whether a scored row needs nothing but an empty `error`.
    ends_plainly: bool,
    rows: u64,
    skipped: u64,
    mismatched: u64,
    errors: [u64; ErrorKind::NAMES.len()],
    message: String,
    result_cells: RowBuffer,
}

impl<'a, J: Job> RowWriter<'a, J> {
    pub fn new(job: &'a J, shape: &'a Shape) -> Self {
        Self {
            job,
            worker: J::Worker::default(),
            shape,
            ends_plainly: shape.settings.style.delimiter == b','
                && shape.checks.is_empty()
                && !shape.sorted,
            rows: 0,
            skipped: 0,
            mismatched: 0,
            errors: Default::default(),
            message: String::new(),
            result_cells: RowBuffer::default(),
        }
    }

    /// Offers rows to the job's shortcut, if that writes all that a scored row needs.
    #[inline(always)]
    pub fn offer(&mut self, rows: Shortcut) {
        if self.ends_plainly {
            self.job.shortcut(&mut self.worker, rows);
        }
    }

    /// Writes a row whose cells may need quoting, escaping or padding. `width` cells are expected.
    pub fn write(
        &mut self,
        row: Row,
        width: usize,
        out: &mut Scored,
        line: impl LineFinder,
    ) -> Result<(), Note> {
        let start = out.results.bytes.len();
        for column in 0..self.shape.copied {
            cell::copy(
                &mut out.results.bytes,
                row.cell(column),
                self.shape.settings.style,
            );
            out.results.bytes.push(self.shape.settings.style.delimiter);
        }
        out.results.bytes.pop();
        if row.width() > limits::COLUMNS {
            out.results.bytes.truncate(start);
            return Err(Note::new(line(), limits::Exceeded::Columns));
        }
        if row.is_blank_from(width) {
            return self.score(row, start, out, line);
        }
        let copied_end = out.results.bytes.len();
        let verdict = Err(too_many_cells(row, width));
        self.finish(verdict, row, [start, copied_end], out, &line)
    }

    /// Completes a row whose own cells have been written, from `start` on.
    #[inline(always)]
    pub fn score(
        &mut self,
        row: Row,
        start: usize,
        out: &mut Scored,
        line: impl LineFinder,
    ) -> Result<(), Note> {
        let copied_end = out.results.bytes.len();
        match self.job.score(&mut self.worker, row, &mut out.results) {
            Ok(()) if self.ends_plainly => {
                out.results.bytes.extend_from_slice(b",\n");
                out.rows += 1;
                Ok(())
            }
            verdict => self.finish(verdict, row, [start, copied_end], out, &line),
        }
    }

    #[inline(never)]
    fn finish(
        &mut self,
        verdict: Result<(), Reject>,
        row: Row,
        [start, copied_end]: [usize; 2],
        out: &mut Scored,
        line: &dyn LineFinder,
    ) -> Result<(), Note> {
        let Shape { settings, .. } = self.shape;
        let bytes = &mut out.results.bytes;
        // Looking for blank rows only among the rejected spares every other row the test.
        if verdict.is_err() && row.is_blank_from(0) {
            bytes.truncate(start);
            return Ok(());
        }
        if bytes.len() == copied_end {
            bytes.resize(copied_end + self.shape.results, b',');
        }
        if settings.style.delimiter != b',' || !self.shape.checks.is_empty() {
            self.rewrite_results(bytes, copied_end);
        }

        self.message.clear();
        let (matched, key, is_error) = match verdict {
            Ok(()) => (self.audit(row), out.results.sort_key, false),
            Err(reject) if settings.skip_incomplete && reject.kind == ErrorKind::Incomplete => {
                self.skipped += 1;
                ("", SKIPPED_KEY, false)
            }
            Err(reject) if settings.strict => {
                bytes.truncate(start);
                return Err(Note::new(line(), reject.cause));
            }
            Err(reject) => {
                self.errors[reject.kind as usize] += 1;
                write!(self.message, "{}", reject.cause).expect("a String takes any write");
                ("", REJECTED_KEY, true)
            }
        };
        if !self.shape.checks.is_empty() {
            cell::append(bytes, matched.as_bytes(), settings.style.delimiter);
        }
        let error = if is_error { &self.message } else { "" };
        cell::append(bytes, error.as_bytes(), settings.style.delimiter);
        bytes.push(b'\n');

        out.rows += 1;
        if self.shape.sorted {
            out.keys.push((key, (bytes.len() - start) as u32));
        }
        if !self.message.is_empty() && out.notes.len() < NOTES_KEPT {
            out.notes.push(Note::new(line(), &self.message));
        }
        Ok(())
    }

    /// Takes the job's cells apart, and writes them again with the output's delimiter.
    fn rewrite_results(&mut self, bytes: &mut Vec<u8>, from: usize) {
        cell::split(&bytes[from + 1..], &mut self.result_cells);
        bytes.truncate(from);
        let results = self.result_cells.row();
        for column in 0..results.width() {
            cell::append(
                bytes,
                results.cell(column),
                self.shape.settings.style.delimiter,
            );
        }
    }

    /// The `match` cell of a scored row; the first mismatch is described in `message`.
    fn audit(&mut self, row: Row) -> &'static str {
        for check in &self.shape.checks {
            let result = self.result_cells.row().trimmed(check.result);
            let label = row.trimmed(check.label);
            if result != label && !self.job.agrees(&check.name, result, label) {
                self.mismatched += 1;
                let name = &check.name;
                write!(self.message, "{name} is {result:?}, the label {label:?}")
                    .expect("a String takes any write");
                return "false";
            }
        }
        "true"
    }

    /// Notes that a block's rows are done.
    pub fn end_block(&mut self, scored: &Scored) {
        self.rows += scored.rows;
    }

    pub fn count(&self, totals: &mut Totals) {
        let rejected: u64 = self.errors.iter().sum();
        totals.add("rows", self.rows);
        totals.add("scored", self.rows - rejected - self.skipped);
        totals.add("rejected", rejected);
        totals.add("skipped", self.skipped);
        totals.add("mismatched", self.mismatched);
        totals.add_group("error", ErrorKind::NAMES.into_iter().zip(self.errors));
        self.job.count(&self.worker, totals);
    }
}

fn too_many_cells(row: Row, width: usize) -> Reject {
    let extra = (width..row.width()).map(|column| String::from_utf8_lossy(row.cell(column)));
    let cause = format!(
        "{} cells where the table has {width}; the extra cells are: {}",
        row.width(),
        extra.collect::<Vec<_>>().join(",")
    );
    Reject::new(ErrorKind::Ragged, cause)
}
