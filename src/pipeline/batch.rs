//! Scores one or more files into one output.

use anyhow::{Context, Result, bail, ensure};

use super::audit::Check;
use super::block::{NOTES_KEPT, Note, Scored};
use super::input::{Layout, Stream};
use super::output::{Sorter, cell};
use super::progress::Progress;
use super::row_writer::Shape;
use super::workers::{self, Work};
use super::{Chance, Command, Plan, Settings, Table, Totals};
use crate::files::Sink;

/// What a batch has to tell besides its rows.
#[derive(Default)]
pub struct Outcome {
    pub totals: Totals,
    /// The first bad rows, each with its file.
    pub notes: Vec<(String, Note)>,
    pub warnings: Vec<String>,
    pub chance: Option<Chance>,
}

/// An output in the making.
pub struct Batch<'a> {
    command: &'a dyn Command,
    settings: &'a Settings,
    progress: &'a Progress,
    sink: &'a mut Sink,
    sorter: Option<Sorter>,
    /// The output's columns, and the file that set them.
    header: Option<(Vec<String>, String)>,
    outcome: Outcome,
}

impl<'a> Batch<'a> {
    pub fn new(
        command: &'a dyn Command,
        settings: &'a Settings,
        progress: &'a Progress,
        sink: &'a mut Sink,
    ) -> Self {
        Self {
            command,
            settings,
            progress,
            sink,
            sorter: None,
            header: None,
            outcome: Outcome::default(),
        }
    }

    /// Scores all the rows of one more file.
    pub fn add(&mut self, stream: Stream) -> Result<()> {
        let name = stream.name().to_owned();
        let framing = self.command.framing(&stream.head_text());
        let mut layout = Layout::detect(
            &stream,
            framing,
            self.command.recogniser(),
            &self.settings.overrides,
        )?;
        if layout.is_empty(&stream) {
            return Ok(());
        }
        let (mut plan, shape) = self.plan(&mut layout.table).context(name.clone())?;
        self.write_header(&layout.table, &plan, &name)?;
        let warnings = plan.warnings.iter().map(|text| format!("{name}: {text}"));
        self.outcome.warnings.extend(warnings);
        self.outcome.chance = plan.chance.take();
        if plan.sorted && self.sorter.is_none() {
            self.sorter = Some(Sorter::new(self.sink.scratch_folder()));
        }

        let dialect = layout.dialect;
        let (blocks, mut first_line) =
            layout.into_blocks(stream, plan.block_bytes, self.settings.shard)?;
        let compression = self.sink.compression().filter(|_| !plan.sorted);
        let progress = self.progress;
        let totals = workers::run(Work {
            blocks,
            new_scorer: &|| plan.job.scorer(&shape, dialect),
            compression,
            progress,
            write: &mut |scored| self.write(scored, &name, &mut first_line),
        })?;
        self.outcome.totals.merge(&totals)
    }

    /// Writes what was held back. The sink is left for the caller to close.
    pub fn finish(mut self) -> Result<Outcome> {
        if self.header.is_none() {
            // Only empty files: there are no columns to choose from, but a header and totals are due.
            let plan = self.command.plan(&Table::default())?;
            self.write_header(&Table::default(), &plan, "")?;
            let shape = self.shape(&Table::default(), &plan, Vec::new());
            let scorer = plan.job.scorer(&shape, Default::default());
            scorer.count(&mut self.outcome.totals);
        }
        if let Some(sorter) = self.sorter {
            sorter.write_to(self.sink)?;
        }
        Ok(self.outcome)
    }

    fn plan(&self, table: &mut Table) -> Result<(Plan, Shape<'a>)> {
        let expectations = self.settings.expectations.iter();
        let labels = expectations.clone().map(|each| each.label_column(table));
        table.labels = labels.collect::<Result<_>>()?;
        let plan = self.command.plan(table)?;
        let checks = expectations.zip(&table.labels);
        let checks = checks.map(|(each, &label)| each.check(&plan.columns, label));
        let shape = self.shape(table, &plan, checks.collect::<Result<_>>()?);
        Ok((plan, shape))
    }

    fn shape(&self, table: &Table, plan: &Plan, checks: Vec<Check>) -> Shape<'a> {
        Shape {
            settings: self.settings,
            copied: table.width(),
            results: plan.columns.len(),
            checks,
            sorted: plan.sorted,
        }
    }

    fn write_header(&mut self, table: &Table, plan: &Plan, file: &str) -> Result<()> {
        let audit = (!self.settings.expectations.is_empty()).then_some("match");
        let results = plan.columns.iter().map(String::as_str);
        let columns = header(&table.names, results.chain(audit).chain(["error"]));
        if let Some((first, first_file)) = &self.header {
            ensure!(
                first
                    .iter()
                    .map(|name| fold(name))
                    .eq(columns.iter().map(|name| fold(name))),
                "{file}: its columns ({}) are not those of {first_file}; score the files one by one",
                table.listing()
            );
            return Ok(());
        }
        let is_first_part = self.settings.shard.is_none_or(|shard| shard.is_first());
        if !self.settings.omit_header && is_first_part {
            self.sink
                .write(&cell::line(&columns, self.settings.style))?;
        }
        self.header = Some((columns, file.to_owned()));
        Ok(())
    }

    fn write(&mut self, scored: &mut Scored, file: &str, first_line: &mut u64) -> Result<()> {
        let bytes = &scored.results.bytes;
        match &mut self.sorter {
            Some(sorter) => sorter.add(bytes, &scored.keys)?,
            None if scored.packed => self.sink.write_packed(bytes)?,
            None => self.sink.write(bytes)?,
        }
        let room = NOTES_KEPT - self.outcome.notes.len();
        for mut note in scored.notes.drain(..).take(room) {
            note.line += *first_line;
            self.outcome.notes.push((file.to_owned(), note));
        }
        if let Some(fault) = &scored.fault {
            bail!("{file}:{}: {}", *first_line + fault.line, fault.text);
        }
        *first_line += scored.lines;
        Ok(())
    }
}

/// The input's columns, then the results under names that hide none of them.
fn header<'a>(input: &[String], results: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut columns = input.to_vec();
    for result in results {
        let mut name = result.to_owned();
        while columns.iter().any(|column| fold(column) == name) {
            name.insert_str(0, "croupier_");
        }
        columns.push(name);
    }
    columns
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}
