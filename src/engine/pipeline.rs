//! Scores files into one output.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail, ensure};

use super::agreement::DetailColumns;
use super::block::{BlockOutput, BlockWorker, FileWorker, RowWriter};
use super::news::{BadRowMarks, BadRowNews};
use super::notes::PlanNotes;
use super::options::PipelineOptions;
use super::progress::Progress;
use super::repeats::Turns;
use super::replacing::{self, InPlaceOutput};
use super::run_notes::{OpenFile, RunNotes};
use super::sorter::Sorter;
use super::summary::RunSummary;
use super::trends::Trends;
use super::workers::{self, Work};
use crate::files::Sink;
use crate::formats::{Copied, Document, Layout, Output, OutputFormat, Shard};
use crate::inputs::FilePlan;
use crate::scorer::{BatchScorer, Scorer, Tally, Task};
use crate::table::{Column, Sample, same_names};

/// Each file whose Parquet chunks are spliced into the output adds a row group, whose metadata
/// stays in memory. So past this many files, only a file with `SPLICED_ROWS` rows is spliced.
const SPLICED_FILES: usize = 1000;
const SPLICED_ROWS: u64 = 1 << 16;

/// How one file is read.
#[derive(Clone, Copy, Default)]
pub(super) struct FileRun {
    pub shard: Option<Shard>,
    /// Whether the output replaces this file, so that nothing in the file may be lost.
    pub is_replaced: bool,
    /// Whether only the calling thread works, since the pool's threads are busy with bunches.
    pub is_alone: bool,
}

/// The error of a file whose columns do not fit the output so far.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Misfit(String);

/// An output in the making.
pub struct Pipeline<'a> {
    pub(super) options: PipelineOptions,
    pub(super) progress: &'a Progress,
    cancel: &'a AtomicBool,
    sink: &'a mut Sink,
    output: Box<dyn Output>,
    /// Whether the output only concatenates blocks, so that the workers can compress them.
    is_sequence: bool,
    sorter: Option<Sorter>,
    /// The output's columns, and the file that set them.
    header: Option<(Vec<String>, String)>,
    files_begun: usize,
    trends: Trends,
    pub(super) notes: RunNotes,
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
            header: None,
            files_begun: 0,
            trends: Trends::default(),
            notes: RunNotes::default(),
        })
    }

    /// Makes the summary list the bad rows that are not among the `earlier` ones.
    pub fn tell_news_since(&mut self, earlier: &BadRowMarks) {
        self.options.marks_bad_rows = true;
        self.notes.summary.news = BadRowNews::since(earlier);
    }

    /// Scores all the rows of one more file.
    pub fn add(&mut self, document: Document, plan: &FilePlan) -> Result<()> {
        let run = FileRun {
            shard: self.options.shard,
            ..FileRun::default()
        };
        self.score(document, plan, run).map(drop)
    }

    /// Shows all the inputs to a Parquet output, which must settle its types before the first row.
    pub(super) fn preview(&mut self, mut inputs: impl Iterator<Item = Document>) {
        if self.options.format == OutputFormat::Parquet {
            inputs.all(|input| self.output.preview(&input));
        }
    }

    /// Readies the output to replace a file. Fails if anything in the file would be lost.
    fn replace(&mut self, document: &Document, plan: &FilePlan) -> Result<()> {
        let (options, name) = (self.options, document.name());
        let (compression, is_in_step) = (self.sink.compression(), self.is_in_step(&plan.scorer));
        let lost =
            replacing::loss_at_start(document, &plan.structure, is_in_step, compression, options);
        if let Some(lost) = lost {
            bail!("{name}: {}", replacing::refusal(lost));
        }
        let like_input = InPlaceOutput::of(document, options.style, !options.omit_header);
        if let Some(output) = like_input.filter(|_| options.format.is_delimited()) {
            let lost = "change its line ends or drop its BOM";
            ensure!(
                self.header.is_none(),
                "{name}: {}",
                replacing::refusal(lost)
            );
            (self.output, self.is_sequence) = (Box::new(output), false);
        }
        Ok(())
    }

    /// Whether the output has exactly one row for each input row, in order, and no rows are
    /// grouped.
    fn is_in_step(&self, scorer: &Scorer) -> bool {
        let keeps_rows = scorer.plan.is_row_for_row() && scorer.plan.group_column().is_none();
        keeps_rows && !sorts(scorer) && self.options.shard.is_none()
    }

    /// Scores one file. Gives the layout of its rows, or `None` for an empty file.
    pub(super) fn score(
        &mut self,
        document: Document,
        plan: &FilePlan,
        run: FileRun,
    ) -> Result<Option<Layout>> {
        if run.is_replaced {
            self.replace(&document, plan)?;
        }
        let (name, scorer) = (document.name().to_owned(), &plan.scorer);
        let options = self.options;
        self.notes
            .summary
            .add_plan(&name, PlanNotes::of(plan, options.follows_trends));
        if plan.structure.is_empty {
            return Ok(None);
        }
        let layout = self.begin_file(&document, plan, run.is_replaced)?;
        let source = plan.source(document, run.shard, &layout)?;
        let mut file = OpenFile::new(&name, source.first_line());
        let turns = scorer
            .sample
            .framing
            .has_repeats()
            .then(|| Turns::new(&self.notes.items));
        let new_worker = || -> Box<dyn BlockWorker> {
            Box::new(FileWorker {
                reader: source.reader(),
                scorer: BatchScorer::new(scorer),
                writer: RowWriter::new(scorer, &layout, options, run.is_replaced),
                turns: turns.as_ref(),
            })
        };
        let tally = self.work(new_worker, run.is_alone, |pipeline, block| {
            let fault = pipeline.notes.add_block(&mut file, &mut block.notes)?;
            pipeline.write(block)?;
            fault.map_or(Ok(()), Err)
        })?;
        self.notes.end_file(file, &scorer.task, tally.warnings);
        drop(source);
        Ok(Some(layout))
    }

    /// Runs workers until they have no more blocks, and adds what they counted to the totals.
    pub(super) fn work<'w>(
        &mut self,
        new_worker: impl Fn() -> Box<dyn BlockWorker + 'w> + Sync,
        is_alone: bool,
        mut write: impl FnMut(&mut Self, &mut BlockOutput) -> Result<()> + Send,
    ) -> Result<Tally> {
        let is_sequence = self.is_sequence && self.sorter.is_none();
        let mut tally = workers::run(Work {
            new_worker: &|| new_worker(),
            is_alone,
            compression: self.sink.compression().filter(|_| is_sequence),
            progress: self.progress,
            cancel: self.cancel,
            write: Mutex::new(&mut |block| write(self, block)),
        })?;
        self.notes.summary.add_tally(&mut tally).map(|()| tally)
    }

    /// Writes what was held back. The sink is left for the caller to close.
    pub fn finish(mut self, task: &Task) -> Result<RunSummary> {
        if self.header.is_none() {
            // Only empty files: there are no columns to choose from, but a header and totals are due.
            let scorer = task.plan(&mut Sample::default())?;
            self.begin(&scorer, Copied::Cells, "")?;
            self.notes.count_no_rows(&scorer)?;
        }
        self.notes.summary.trends = self.trends.finish();
        if let Some(sorter) = self.sorter {
            sorter.drain(|bytes| {
                workers::check_cancel(self.cancel)?;
                self.progress.advance(bytes.len() as u64, 0);
                self.output.write(bytes, self.sink)
            })?;
        }
        self.output.finish(self.sink)?;
        Ok(self.notes.summary)
    }

    pub(super) fn begin_file(
        &mut self,
        document: &Document,
        plan: &FilePlan,
        is_replaced: bool,
    ) -> Result<Layout> {
        self.files_begun += 1;
        let is_worth_a_group =
            self.files_begun <= SPLICED_FILES || document.stated_rows() >= Some(SPLICED_ROWS);
        let may_splice = self.is_in_step(&plan.scorer) && (is_worth_a_group || is_replaced);
        let copied = Copied::of(
            document,
            &plan.structure.container,
            self.options.format,
            may_splice,
        );
        let layout = self.begin(&plan.scorer, copied, document.name())?;
        let readings = DetailColumns::of(&plan.scorer.sample);
        self.notes
            .agreement
            .add(document.name(), &readings, &layout.copied_names)?;
        Ok(layout)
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
            Misfit(format!(
                "{file}: its columns ({}) are not those of {first_file}; score the files one by one",
                sample.listing()
            ))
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
        if sorts(scorer) && self.sorter.is_none() {
            self.sorter = Some(Sorter::new(self.sink.scratch_folder()));
        }
        self.resume(&layout, file).map(|()| layout)
    }

    /// Readies the output for rows of this layout.
    pub(super) fn resume(&mut self, layout: &Layout, file: &str) -> Result<()> {
        let checked = self.output.check(layout);
        checked.map_err(|cause| Misfit(format!("{file}: {cause:#}")))?;
        self.output.begin(layout, self.sink)
    }

    pub(super) fn write(&mut self, block: &BlockOutput) -> Result<()> {
        self.trends.follow(&block.steps);
        let bytes = &*block.bytes;
        match &mut self.sorter {
            Some(sorter) => {
                // Writing these rows is work still to come.
                self.progress.resize(0, bytes.len() as u64);
                sorter.add(bytes, &block.keys, &block.lengths)
            }
            None if block.is_packed => self.sink.write_packed(bytes),
            None => self.output.write(bytes, self.sink),
        }
    }
}

fn sorts(scorer: &Scorer) -> bool {
    Column::sort_key_among(&scorer.columns).is_some()
}
