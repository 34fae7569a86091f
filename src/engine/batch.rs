//! Scores one or more files into one output.

use anyhow::{Context, Result, bail, ensure};

use super::groups::RecentGroups;
use super::progress::Progress;
use super::scorer::{BlockScorer, Counts, FirstNotes, NOTES_KEPT, Scored, result_columns};
use super::sorter::Sorter;
use super::trends::{Trend, Trends};
use super::workers::{self, Work};
use super::{Reading, Settings};
use crate::files::Sink;
use crate::formats::{Copied, Document, Layout, Needs, Output};
use crate::table::{Command, Note, Plan, Sample, Totals, clipped};

/// What a batch has to tell besides its rows.
#[derive(Default)]
pub struct Outcome {
    pub totals: Totals,
    /// The first bad rows, each with its file.
    pub notes: Vec<(String, Note)>,
    pub warnings: Vec<String>,
    /// The columns that were read and as what, once for each way in which that was done.
    pub columns_read: Vec<String>,
    /// Those of the last file, if they were wanted.
    pub trends: Vec<Trend>,
}

/// An output in the making.
pub struct Batch<'a> {
    command: &'a dyn Command,
    settings: &'a Settings,
    progress: &'a Progress,
    sink: &'a mut Sink,
    output: Box<dyn Output>,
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
    ) -> Result<Self> {
        let is_first_part = settings.shard.is_none_or(|shard| shard.is_first());
        let has_header = !settings.omit_header && is_first_part;
        Ok(Self {
            command,
            settings,
            progress,
            sink,
            output: settings.format.output(settings.style, has_header)?,
            sorter: None,
            header: None,
            outcome: Outcome::default(),
        })
    }

    /// Scores all the rows of one more file.
    pub fn add(&mut self, document: Document, reading: &Reading) -> Result<()> {
        let (name, sample, plan) = (
            document.name().to_owned(),
            &reading.structure.sample,
            &reading.plan,
        );
        self.warn(&name, &sample.warnings);
        if reading.structure.is_empty {
            return Ok(());
        }
        let (settings, progress) = (self.settings, self.progress);
        let is_whole = settings.shard.is_none();
        let is_in_step =
            is_whole && plan.is_row_for_row && plan.sort_column.or(plan.group_column).is_none();
        let copied = reading
            .structure
            .copied(&document, settings.format, is_in_step);
        let layout = self.begin(sample, plan, copied, &name)?;
        let read = clipped(sample.columns_read(), Note::MOST_BYTES);
        if !read.is_empty() && !self.outcome.columns_read.contains(&read) {
            self.outcome.columns_read.push(read);
        }
        if plan.sort_column.is_some() && self.sorter.is_none() {
            self.sorter = Some(Sorter::new(self.sink.scratch_folder()));
        }

        let needs = Needs {
            command: self.command,
            plan,
            shard: settings.shard,
            layout: &layout,
        };
        let source = reading.structure.source(document, needs)?;
        let is_sequence = settings.format.is_sequence() && self.sorter.is_none();
        let (mut first_line, mut groups) = (source.first_line(), RecentGroups::default());
        let (mut trends, mut warnings) = (Trends::default(), FirstNotes::default());
        let tally = workers::run(Work {
            new_scorer: &|| BlockScorer::new(&*source, reading, settings, &layout),
            compression: self.sink.compression().filter(|_| is_sequence),
            progress,
            write: &mut |scored| match groups.find_return(&scored.groups) {
                Some(fault) => bail!(fault.placed(&name, first_line)),
                None => {
                    trends.follow(&scored.steps);
                    warnings.append(std::mem::take(&mut scored.warnings), first_line);
                    self.write(scored, &name, &mut first_line)
                }
            },
        })?;
        if let Some(columns) = plan.trend_columns {
            self.outcome.trends =
                trends.finish(columns.amounts.map(|at| plan.columns[at].name.clone()));
        }
        self.warn(&name, &tally.warnings);
        self.outcome.warnings.extend(warnings.placed(&name));
        self.outcome.totals.merge(&tally.totals)
    }

    fn warn<'w>(&mut self, file: &str, warnings: impl IntoIterator<Item = &'w String>) {
        let place = |text: &String| format!("{file}: {}", clipped(text.clone(), Note::MOST_BYTES));
        self.outcome
            .warnings
            .extend(warnings.into_iter().map(place));
    }

    /// Writes what was held back. The sink is left for the caller to close.
    pub fn finish(mut self) -> Result<Outcome> {
        if self.header.is_none() {
            // Only empty files: there are no columns to choose from, but a header and totals are due.
            let mut sample = Sample::default();
            let plan = self.command.plan(&mut sample)?;
            self.begin(&sample, &plan, Copied::Cells, "")?;
            Counts::default().add_to(&mut self.outcome.totals);
            plan.job.scorer().count(&mut self.outcome.totals);
        }
        if let Some(sorter) = self.sorter {
            sorter.drain(|bytes| self.output.write(bytes, self.sink))?;
        }
        self.output.finish(self.sink)?;
        Ok(self.outcome)
    }

    /// Readies the output for a file's rows. The first file names the columns.
    fn begin(
        &mut self,
        sample: &Sample,
        plan: &Plan,
        copied: Copied,
        file: &str,
    ) -> Result<Layout> {
        let mut results = result_columns(plan, self.settings);
        let columns = header(&sample.names, results.iter().map(|column| &*column.name));
        let (first, first_file) = &*self
            .header
            .get_or_insert_with(|| (columns.clone(), file.to_owned()));
        ensure!(
            same_names(first, &columns),
            "{file}: its columns ({}) are not those of {first_file}; score the files one by one",
            sample.listing()
        );
        let (copied_names, result_names) = first.split_at(sample.width());
        for (column, name) in results.iter_mut().zip(result_names) {
            column.name.clone_from(name);
        }
        let layout = Layout {
            format: self.settings.format,
            style: self.settings.style,
            copied,
            copied_names: copied_names.to_vec(),
            results,
        };
        self.output.check(&layout).context(file.to_owned())?;
        self.output.begin(&layout, self.sink)?;
        Ok(layout)
    }

    fn write(&mut self, scored: &mut Scored, file: &str, first_line: &mut u64) -> Result<()> {
        let bytes = &*scored.bytes;
        match &mut self.sorter {
            Some(sorter) => sorter.add(bytes, &scored.keys, &scored.lengths)?,
            None if scored.is_packed => self.sink.write_packed(bytes)?,
            None => self.output.write(bytes, self.sink)?,
        }
        let room = NOTES_KEPT - self.outcome.notes.len();
        for mut note in scored.notes.drain(..).take(room) {
            note.line += *first_line;
            self.outcome.notes.push((file.to_owned(), note));
        }
        if let Some(fault) = &scored.fault {
            bail!(fault.placed(file, *first_line));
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
        while columns.iter().any(|column| fold(column) == fold(&name)) {
            name.insert_str(0, "croupier_");
        }
        columns.push(name);
    }
    columns
}

/// Whether two files have the same columns, but for letter case and spaces.
pub(super) fn same_names(left: &[String], right: &[String]) -> bool {
    let folded = |name: &String| fold(name);
    left.iter().map(folded).eq(right.iter().map(folded))
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}
