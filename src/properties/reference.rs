//! The engine's defining property: whatever the job, the bytes, the block size and the threads, it
//! writes what the csv crate would, reading and writing one record at a time.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use crate::engine::progress::{Progress, ProgressMode};
use crate::engine::{Pipeline, PipelineOptions};
use crate::files::Sink;
use crate::folder::Invocation;
use crate::formats::csv::Style;
use crate::formats::{Container, Document, Structure};
use crate::inputs::FilePlan;
use crate::table::{Column, ErrorKind, Note, Reject, Results, Rows, Totals, excerpt};

/// The manual's limits, which the csv crate does not have.
const MOST_COLUMNS: usize = 4096;
const LONGEST_RECORD: usize = 1 << 20;

/// What a run gives.
#[derive(Debug, PartialEq)]
pub struct Output {
    pub text: String,
    pub totals: Totals,
    pub notes: Vec<Note>,
}

pub fn open(file: &[u8]) -> Result<Document> {
    Document::of_bytes(file, "in")
}

/// Scores a file on the current rayon pool, without a header.
pub fn run(invocation: &Invocation, file: &[u8], block_bytes: usize) -> Result<Output> {
    run_until(&AtomicBool::new(false), invocation, file, block_bytes)
}

/// Like `run`, but fails once `cancel` is set.
pub fn run_until(
    cancel: &AtomicBool,
    invocation: &Invocation,
    file: &[u8],
    block_bytes: usize,
) -> Result<Output> {
    let options = PipelineOptions {
        omit_header: true,
        ..invocation.output
    };
    let (document, folder) = (open(file)?, tempfile::tempdir()?);
    let mut sink = Sink::open(Some(&folder.path().join("out")))?;
    let progress = Progress::start(ProgressMode::Hidden, None);
    let mut pipeline = Pipeline::new(options, &progress, cancel, &mut sink)?;
    let plan = FilePlan::of(&document, &invocation.task, &invocation.overrides)?;
    pipeline.add(
        document,
        &FilePlan {
            block_bytes,
            ..plan
        },
    )?;
    let outcome = pipeline.finish(&invocation.task)?;
    let written = std::fs::read(sink.close()?.expect("a regular file").path())?;
    Ok(Output {
        text: String::from_utf8(written).expect("output is UTF-8"),
        totals: outcome.totals,
        notes: outcome.bad_rows.into_iter().map(|(_, note)| note).collect(),
    })
}

/// Panics unless the totals count the rows that were written and, for a short table of text, the
/// engine gives what the reference does. `None` if the file is refused.
pub fn assert_like_reference(task: &Invocation, file: &[u8], block_bytes: usize) -> Option<Output> {
    let output = run(task, file, block_bytes).ok();
    if let Some(Output { text, totals, .. }) = &output {
        let rows = records(text.as_bytes(), task.output.style.delimiter);
        let has_error = |row: &&csv::ByteRecord| !row[row.len() - 1].is_empty();
        assert_eq!(totals.get("rows"), rows.len() as u128);
        let with_error = rows.iter().filter(has_error).count();
        assert_eq!(totals.get("rejected"), with_error as u128);
        let without_error = totals.get("scored") + totals.get("skipped");
        assert_eq!(without_error, (rows.len() - with_error) as u128);
    }
    if let Ok(document) = open(file)
        && let Some(stream) = document.text()
        && stream.is_all_in_head()
        && stream.head().len() < LONGEST_RECORD
        && let Ok(plan) = FilePlan::of(&document, &task.task, &task.overrides)
        && let Container::Text = plan.structure.container
        && plan.structure.sample.is_table()
        && plan.structure.dialect.ruling.is_none()
    {
        let wanted = Reference::run(&plan, task, stream.head());
        assert_eq!(output, wanted);
    }
    output
}

pub fn first_row_as_text(results: &mut Results, width: usize) -> Vec<String> {
    results.pad();
    let text_of = |at: usize| {
        let mut text = Vec::new();
        results.append(results.value(0, at), at, &mut text);
        String::from_utf8(text).expect("results are UTF-8")
    };
    (0..width).map(text_of).collect()
}

fn records(text: &[u8], delimiter: u8) -> Vec<csv::ByteRecord> {
    let mut builder = csv::ReaderBuilder::new();
    let builder = builder.has_headers(false).flexible(true);
    // The blank line keeps the csv crate from stripping a BOM.
    let text = [b"\n", text].concat();
    let records = builder.delimiter(delimiter).from_reader(&text[..]);
    let records = records.into_byte_records();
    records
        .map(|record| record.expect("any bytes are records"))
        .collect()
}

/// Whether a record has a cell with a line end in its quotes, and more text after them.
fn swallows_rows(mut record: &[u8], delimiter: u8) -> bool {
    while !record.is_empty() {
        let mut has_line_end = false;
        while let [b'"', quoted @ ..] = record {
            let len = quoted.iter().position(|&byte| byte == b'"');
            let (inside, after) = quoted.split_at(len.expect("every quote is closed"));
            has_line_end |= inside.iter().any(|byte| b"\r\n".contains(byte));
            record = &after[1..];
        }
        let len = record.iter().take_while(|&&byte| byte != delimiter).count();
        if has_line_end && !record[..len].trim_ascii().is_empty() {
            return true;
        }
        record = record.get(len + 1..).unwrap_or_default();
    }
    false
}

/// Scores a row at a time, with none of the engine's shortcuts.
struct Reference<'a> {
    plan: &'a FilePlan,
    style: Style,
    skip_incomplete: bool,
    /// The job's own result columns.
    columns: Vec<Column>,
    sort_column: Option<usize>,
    totals: Totals,
    notes: Vec<Note>,
    /// The output rows, each with its sort key.
    rows: Vec<(i64, Vec<String>)>,
}

impl<'a> Reference<'a> {
    /// `None` for a file that must be refused.
    fn run(plan: &'a FilePlan, task: &Invocation, file: &[u8]) -> Option<Output> {
        let (dialect, start) = (plan.structure.dialect, plan.structure.data_start);
        let text = &file[start..];
        let all = records(text, dialect.delimiter);
        // The csv crate reports no unclosed quote, but after one, a further line adds no record.
        (records(&[text, b"\nmore"].concat(), dialect.delimiter).len() > all.len()).then_some(())?;
        let mut reference = Self {
            plan,
            style: task.output.style,
            skip_incomplete: task.task.options.skip_incomplete,
            columns: plan.scorer.plan.columns(),
            sort_column: Column::sort_key_among(&plan.scorer.columns),
            totals: Totals::default(),
            notes: Vec::new(),
            rows: Vec::new(),
        };
        for metric in ["rows", "scored", "rejected", "skipped", "mismatched"] {
            reference.totals.add(metric, 0u8);
        }
        plan.scorer.plan.worker().count(&mut reference.totals);
        let offset = |record: &csv::ByteRecord| {
            let after_last = (record.position().expect("it was read").byte() as usize).max(1) - 1;
            let line_ends = text[after_last..]
                .iter()
                .take_while(|byte| b"\r\n".contains(byte));
            start + after_last + line_ends.count()
        };
        let ends = all.iter().skip(1).map(offset).chain([file.len()]);
        for (record, end) in all.iter().zip(ends) {
            (record.len() <= MOST_COLUMNS).then_some(())?;
            (!swallows_rows(&file[offset(record)..end], dialect.delimiter)).then_some(())?;
            let decode = |cell| String::from_utf8_lossy(cell).into_owned();
            let line = file[..offset(record)]
                .iter()
                .filter(|&&byte| byte == dialect.line_end);
            reference.add(record.iter().map(decode).collect(), 1 + line.count() as u64)?;
        }
        Some(reference.finish())
    }

    /// `None` for a row that stops the run.
    fn add(&mut self, mut cells: Vec<String>, line: u64) -> Option<()> {
        let is_blank = |cells: &[String]| cells.iter().all(|cell| cell.trim_ascii().is_empty());
        let Structure {
            screen,
            sample,
            dialect,
            ..
        } = &self.plan.structure;
        if cells[0].starts_with('\u{feff}') {
            cells[0].remove(0);
        }
        if is_blank(&cells) || !screen.is_row(cells.iter().map(String::as_bytes)) {
            return Some(());
        }
        let (width, found) = (sample.width(), cells.len());
        for (at, cell) in cells.iter().enumerate().take(width) {
            screen
                .check_cell(cell.as_bytes(), at, sample, *dialect)
                .ok()?;
        }
        let extra = cells.split_off(found.min(width));
        cells.resize(width, String::new());
        let (results, reject) = if is_blank(&extra) {
            self.score(&cells)
        } else {
            let extra = extra.join(",");
            let cause =
                format!("{found} cells where the table has {width}; the extra cells are: {extra}");
            let empty = vec![String::new(); self.columns.len()];
            (empty, Some(Reject::new(ErrorKind::Ragged, cause)))
        };
        let (mut matched, mut error) = (String::new(), String::new());
        let (verdict, key) = match reject {
            None => {
                matched = self.audit(&cells, &results, line).to_owned();
                let column = self.sort_column;
                (
                    "scored",
                    column.map_or(0, |at| results[at].parse().expect("a number")),
                )
            }
            Some(Reject {
                kind: ErrorKind::Incomplete,
                ..
            }) if self.skip_incomplete => ("skipped", i64::MAX - 1),
            Some(Reject {
                stops_run: true, ..
            }) => return None,
            Some(Reject { kind, cause, .. }) => {
                screen.check_row(cells.iter().map(String::as_bytes)).ok()?;
                self.totals
                    .add(&format!("error:{}", ErrorKind::NAMES[kind as usize]), 1u8);
                error = cause.to_string();
                self.notes.push(Note::new(line, &error));
                ("rejected", i64::MAX)
            }
        };
        self.totals.add("rows", 1u8);
        self.totals.add(verdict, 1u8);
        for cell in cells
            .iter_mut()
            .filter(|cell| self.style.escapes(cell.as_bytes()))
        {
            cell.insert(0, '\'');
        }
        for (result, column) in results.into_iter().zip(&self.columns) {
            let is_escaped = column.starts_with_users_text && self.style.escapes(result.as_bytes());
            cells.push(if is_escaped {
                format!("'{result}")
            } else {
                result
            });
        }
        cells.extend((!self.plan.scorer.checks.is_empty()).then_some(matched));
        cells.push(error);
        self.rows.push((key, cells));
        Some(())
    }

    fn score(&mut self, cells: &[String]) -> (Vec<String>, Option<Reject>) {
        let (mut rows, mut results) = (Rows::default(), Results::new(&self.columns));
        rows.reset(cells.len());
        rows.push(cells);
        rows.finish(None);
        let mut worker = self.plan.scorer.plan.worker();
        let item = rows.items(0..1).next().expect("it was pushed");
        let mut guards = self.plan.scorer.sample.guards.iter();
        let fault = guards.find_map(|guard| guard.faults(&rows).pop());
        let reject = fault.map(|(_, reject)| reject);
        let reject = reject.or_else(|| worker.score(item, &mut results).err());
        worker.count(&mut self.totals);
        // Gives an empty first row to an item that added none.
        results.row(item.row());
        (first_row_as_text(&mut results, self.columns.len()), reject)
    }

    fn audit(&mut self, cells: &[String], results: &[String], line: u64) -> &'static str {
        let mut matched = "";
        for check in &self.plan.scorer.checks {
            let (name, result) = (&check.column.name, &results[check.result]);
            let label = cells[check.label].trim();
            if label.is_empty() && !check.column.is_optional {
                continue;
            }
            matched = "true";
            if result != label && !self.plan.scorer.plan.agrees(name, result, label) {
                self.totals.add("mismatched", 1u8);
                let text = format!("{name} is {result:?}, the label {:?}", excerpt(label));
                self.notes.push(Note::new(line, text));
                return "false";
            }
        }
        matched
    }

    fn finish(mut self) -> Output {
        if self.sort_column.is_some() {
            self.rows.sort_by_key(|&(key, _)| key);
        }
        let mut builder = csv::WriterBuilder::new();
        let mut writer = builder
            .delimiter(self.style.delimiter)
            .from_writer(Vec::new());
        for (_, cells) in self.rows {
            writer.write_record(cells).expect("in memory");
        }
        self.notes.truncate(5);
        Output {
            text: String::from_utf8(writer.into_inner().expect("in memory")).expect("it was text"),
            totals: self.totals,
            notes: self.notes,
        }
    }
}
