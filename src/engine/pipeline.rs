//! Scores one or more files into one output.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};

use super::block::{BlockOutput, BlockWorker};
use super::groups::{GroupValues, SeenGroups};
use super::notes::{FirstNotes, NOTES_KEPT};
use super::options::PipelineOptions;
use super::progress::Progress;
use super::replacing::{self, LikeInput};
use super::sorter::Sorter;
use super::texts::for_each_split;
use super::trends::{Trend, TrendColumns, Trends};
use super::workers::{self, Work};
use crate::files::Sink;
use crate::formats::{Copied, Document, Layout, Output, OutputFormat, Shard};
use crate::inputs::{FilePlan, InputSet};
use crate::scorer::{BatchScorer, Illustration, Scorer, Tally, Task};
use crate::table::{Note, Purpose, Sample, Totals, clipped, same_names};

/// What a run has to tell besides its rows.
#[derive(Default)]
pub struct RunSummary {
    pub totals: Totals,
    /// Whether another try may score an item that was rejected.
    pub is_provisional: bool,
    /// The first bad rows, each with its file.
    pub bad_rows: Vec<(String, Note)>,
    pub warnings: Vec<String>,
    /// The columns that were read and as what, once for each way in which that was done.
    pub columns_read: Vec<String>,
    /// The trends of the last file, if they were wanted.
    pub trends: Vec<Trend>,
    /// What the report draws of the files, if trends were wanted and any file was not empty.
    pub illustration: Option<Illustration>,
}

impl RunSummary {
    /// The first file gives the exhibits. Chances count only if all the files have the same.
    fn illustrate(&mut self, scorer: &Scorer) {
        let new = || scorer.plan.illustration(&scorer.sample);
        match &mut self.illustration {
            None => self.illustration = Some(new()),
            Some(all) if all.chance.is_empty() || all.chance == new().chance => {}
            Some(all) => all.chance.clear(),
        }
    }
}

/// An output in the making.
pub struct Pipeline<'a> {
    options: PipelineOptions,
    progress: &'a Progress,
    cancel: &'a AtomicBool,
    sink: &'a mut Sink,
    output: Box<dyn Output>,
    /// Whether the output takes blocks as they are, so that the workers can compress them.
    is_sequence: bool,
    sorter: Option<Sorter>,
    groups: SeenGroups,
    /// The output's columns, and the file that set them.
    header: Option<(Vec<String>, String)>,
    summary: RunSummary,
}

impl<'a> Pipeline<'a> {
    /// Setting `cancel`, from any thread, fails the run once the workers have ended their blocks.
    pub fn new(
        options: PipelineOptions,
        progress: &'a Progress,
        cancel: &'a AtomicBool,
        sink: &'a mut Sink,
    ) -> Result<Self> {
        let is_first_part = options.shard.is_none_or(Shard::is_first);
        let has_header = !options.omit_header && is_first_part;
        Ok(Self {
            options,
            progress,
            cancel,
            sink,
            output: options.format.output(options.style, has_header)?,
            is_sequence: options.format.is_sequence(),
            sorter: None,
            groups: SeenGroups::default(),
            header: None,
            summary: RunSummary::default(),
        })
    }

    /// Shows the output the files that it will join, if its format must know them beforehand.
    pub fn preview(&mut self, inputs: &InputSet) {
        if self.options.format == OutputFormat::Parquet {
            inputs.look_ahead().all(|input| self.output.preview(&input));
        }
    }

    /// Reads the groups of the shards before this one, so that none of them can come back unseen.
    pub fn recall_earlier_shards(
        &mut self,
        plan: &FilePlan,
        reopen: impl FnOnce() -> Result<Document>,
    ) -> Result<()> {
        let earlier = self.options.shard.and_then(Shard::earlier);
        let Some(column) = earlier.and(plan.scorer.plan.group_column()) else {
            return Ok(());
        };
        let (document, mut values) = (reopen()?, GroupValues::default());
        let name = document.name().to_owned();
        for_each_split(document, plan, earlier, |split| {
            values.clear();
            values.add(split.rows, column, split.line_of);
            match self.groups.find_return(&values) {
                Some(fault) => bail!(fault.placed(&name, 0)),
                None => Ok(()),
            }
        })
    }

    /// Scores all the rows of one more file.
    pub fn add(&mut self, document: Document, file_plan: &FilePlan) -> Result<()> {
        self.score(document, file_plan, false)
    }

    /// The same for a file that the output will replace. It fails if any of that would be lost.
    pub fn add_replaced(&mut self, document: Document, plan: &FilePlan) -> Result<()> {
        let (options, name) = (self.options, document.name());
        let (compression, is_in_step) = (self.sink.compression(), self.is_in_step(&plan.scorer));
        let lost =
            replacing::loss_at_start(&document, &plan.structure, is_in_step, compression, options);
        if let Some(lost) = lost {
            bail!("{name}: {}", replacing::refusal(lost));
        }
        let like_input = LikeInput::of(&document, options.style, !options.omit_header);
        if let Some(output) = like_input.filter(|_| options.format.is_delimited()) {
            let lost = "change its line ends or drop its BOM";
            ensure!(
                self.header.is_none(),
                "{name}: {}",
                replacing::refusal(lost)
            );
            (self.output, self.is_sequence) = (Box::new(output), false);
        }
        self.score(document, plan, true)
    }

    /// Whether the output has a file's rows, each once, in order and on its own.
    fn is_in_step(&self, scorer: &Scorer) -> bool {
        let keeps_rows = scorer.plan.is_row_for_row() && scorer.plan.group_column().is_none();
        keeps_rows && !sorts(scorer) && self.options.shard.is_none()
    }

    fn score(&mut self, document: Document, file_plan: &FilePlan, is_replaced: bool) -> Result<()> {
        let (structure, scorer) = (&file_plan.structure, &file_plan.scorer);
        let (name, options) = (document.name().to_owned(), self.options);
        self.warn(&name, &structure.sample.warnings);
        if structure.is_empty {
            return Ok(());
        }
        let (sorts, is_in_step) = (sorts(scorer), self.is_in_step(scorer));
        let copied = Copied::of(&document, &structure.container, options.format, is_in_step);
        let layout = self.begin(scorer, copied, &name)?;
        let read = clipped(structure.what_is_read(), Note::MOST_BYTES);
        if !read.is_empty() && !self.summary.columns_read.contains(&read) {
            self.summary.columns_read.push(read);
        }
        if options.follows_trends {
            self.summary.illustrate(scorer);
        }
        if sorts && self.sorter.is_none() {
            self.sorter = Some(Sorter::new(self.sink.scratch_folder()));
        }

        let source = file_plan.source(document, options.shard, &layout)?;
        let trend_columns = TrendColumns::of(&scorer.columns).filter(|_| options.follows_trends);
        let is_sequence = self.is_sequence && !sorts;
        let mut first_line = source.first_line();
        let (mut trends, mut warnings) = (Trends::default(), FirstNotes::default());
        let tally = workers::run(Work {
            new_worker: &|| BlockWorker::new(&*source, scorer, &layout, trend_columns, is_replaced),
            compression: self.sink.compression().filter(|_| is_sequence),
            progress: self.progress,
            cancel: self.cancel,
            write: Mutex::new(&mut |block| {
                if let Some(fault) = self.groups.find_return(&block.groups) {
                    bail!(fault.placed(&name, first_line));
                }
                trends.follow(&block.steps);
                warnings.append(std::mem::take(&mut block.warnings), first_line);
                self.write(block, &name, &mut first_line)
            }),
        })?;
        if scorer.task.job.has_groups_per_file() {
            self.groups = SeenGroups::default();
        }
        self.groups.end_file();
        if let Some(columns) = trend_columns {
            let names = columns.amounts.map(|at| scorer.columns[at].name.clone());
            self.summary.trends = trends.finish(names);
        }
        self.warn(&name, &tally.warnings);
        self.summary.warnings.extend(warnings.placed(&name));
        self.summary.is_provisional |= tally.is_provisional;
        self.summary.totals.merge(&tally.totals)
    }

    /// Writes what was held back. The sink is left for the caller to close.
    pub fn finish(mut self, task: &Task) -> Result<RunSummary> {
        if self.header.is_none() {
            // Only empty files: there are no columns to choose from, but a header and totals are due.
            let (scorer, mut tally) = (task.plan(&mut Sample::default())?, Tally::default());
            self.begin(&scorer, Copied::Cells, "")?;
            BatchScorer::new(&scorer).add_to(&mut tally);
            self.summary.totals = tally.totals;
        }
        if let Some(sorter) = self.sorter {
            sorter.drain(|bytes| {
                workers::check_cancel(self.cancel)?;
                self.output.write(bytes, self.sink)
            })?;
        }
        self.output.finish(self.sink)?;
        Ok(self.summary)
    }

    fn warn<'w>(&mut self, file: &str, warnings: impl IntoIterator<Item = &'w String>) {
        let place = |text: &String| format!("{file}: {}", clipped(text.clone(), Note::MOST_BYTES));
        let placed = warnings.into_iter().map(place);
        self.summary.warnings.extend(placed);
    }

    /// Readies the output for a file's rows. The first file names the columns.
    fn begin(&mut self, scorer: &Scorer, copied: Copied, file: &str) -> Result<Layout> {
        let (sample, mut results) = (&scorer.sample, scorer.columns.clone());
        let result_names = results.iter().map(|column| &column.name);
        let names = Vec::from_iter(sample.names.iter().chain(result_names).cloned());
        let header = || (names.clone(), file.to_owned());
        let (first, first_file) = &*self.header.get_or_insert_with(header);
        ensure!(
            same_names(first, &names),
            "{file}: its columns ({}) are not those of {first_file}; score the files one by one",
            sample.listing()
        );
        let (copied_names, result_names) = first.split_at(sample.width());
        for (column, name) in results.iter_mut().zip(result_names) {
            column.name.clone_from(name);
        }
        let layout = Layout {
            format: self.options.format,
            style: self.options.style,
            copied,
            copied_names: copied_names.to_vec(),
            results,
        };
        self.output.check(&layout).context(file.to_owned())?;
        self.output.begin(&layout, self.sink)?;
        Ok(layout)
    }

    fn write(&mut self, block: &mut BlockOutput, file: &str, first_line: &mut u64) -> Result<()> {
        let bytes = &*block.bytes;
        match &mut self.sorter {
            Some(sorter) => sorter.add(bytes, &block.keys, &block.lengths)?,
            None if block.is_packed => self.sink.write_packed(bytes)?,
            None => self.output.write(bytes, self.sink)?,
        }
        let room = NOTES_KEPT - self.summary.bad_rows.len();
        let place = |note: Note| (file.to_owned(), note.counted_from(*first_line));
        let notes = block.bad_rows.drain(..).take(room);
        self.summary.bad_rows.extend(notes.map(place));
        if let Some(fault) = &block.fault {
            bail!(fault.placed(file, *first_line));
        }
        *first_line += block.lines;
        Ok(())
    }
}

fn sorts(scorer: &Scorer) -> bool {
    Purpose::SortKey.columns(&scorer.columns).next().is_some()
}
