//! Scores the files of a run in order: a large one on all the workers, and small ones in bunches.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail};

use super::block::BlockOutput;
use super::bunches::Bunches;
use super::model::{ModelFile, tells_size};
use super::pipeline::{FileRun, Misfit, Pipeline};
use super::repeats::Turns;
use super::run_notes::{OpenFile, RunNotes};
use crate::formats::Shard;
use crate::inputs::{InputFile, InputSet, Opened};
use crate::table::Framing;

/// The metrics that count a data set's files: those read, and those passed over.
pub const FILE_COUNTS: [&str; 2] = ["files", "files_passed_over"];

/// A run on its way through its files.
struct SetRun<'a> {
    inputs: InputSet<'a>,
    /// The shard, if it is a byte range of the only file. A shard of several files takes whole
    /// files.
    cut: Option<Shard>,
    output: Option<&'a Path>,
    files_read: u64,
    files_passed_over: u64,
}

impl Pipeline<'_> {
    /// Scores all the files, or the shard's. `output` is given because it may be one of the inputs.
    pub fn add_all(&mut self, mut inputs: InputSet, output: Option<&Path>) -> Result<()> {
        self.preview(inputs.look_ahead());
        inputs.gather_item_columns()?;
        let (listing, shard) = (inputs.listing.clone(), self.options.shard);
        let own = shard.and_then(|shard| listing.files_of(shard));
        let is_first = shard.is_none_or(Shard::is_first);
        let mut run = SetRun {
            inputs,
            cut: shard.filter(|_| own.is_none()),
            output,
            files_read: 0,
            files_passed_over: if is_first { listing.passed.len() } else { 0 } as u64,
        };
        if let Some(own) = &own {
            run.catch_up(self, own.start)?;
        }
        run.score(self, own.clone().unwrap_or(0..listing.files.len()))?;
        if own.is_none() && run.files_read == 0 {
            return run.refuse_nothing();
        }
        if listing.is_data_set {
            let counts = [run.files_read, run.files_passed_over];
            for (metric, count) in FILE_COUNTS.into_iter().zip(counts) {
                self.notes.summary.totals.add(metric, count);
            }
        }
        Ok(())
    }
}

impl SetRun<'_> {
    /// Readies a shard that starts at the file `start`. All shards take their header from the first
    /// file that has columns, and must know the groups and items of the earlier files.
    fn catch_up(&mut self, pipeline: &mut Pipeline, start: usize) -> Result<()> {
        let (mut has_file, mut has_columns) = (false, false);
        for at in 0..self.inputs.listing.files.len() {
            if has_columns && at >= start {
                break;
            }
            let Opened::Document(document) = self.inputs.open(at)? else {
                continue;
            };
            let plan = self.inputs.plan(at, &document)?;
            has_file = true;
            if plan.structure.is_empty {
                continue;
            }
            if !has_columns {
                pipeline.begin_file(&document, &plan, false)?;
                pipeline.notes.count_no_rows(&plan.scorer)?;
                // A Parquet file without rows has no say in the types.
                has_columns = document.stated_rows() != Some(0);
                if !has_columns {
                    continue;
                }
            }
            // Logs may differ in their notation, so a later one may yet have repeats.
            let job = &plan.scorer.task.job;
            let is_needed = RunNotes::needs_recall(&plan) && !job.has_groups_per_file();
            if at >= start || !is_needed && !matches!(plan.scorer.sample.framing, Framing::Log(_)) {
                break;
            } else if is_needed {
                pipeline.notes.recall(document, &plan, None)?;
            }
        }
        if has_file {
            Ok(())
        } else {
            self.refuse_nothing()
        }
    }

    /// Fails a run whose files are all passed over, and says why the first is.
    fn refuse_nothing(&mut self) -> Result<()> {
        let name = self.inputs.listing.files[0].name.clone();
        match self.inputs.open(0)? {
            Opened::PassedOver(kind) => bail!("there is nothing to score: {name} is {kind}"),
            Opened::Document(_) => bail!("{name} changed while it was read"),
        }
    }

    fn score(&mut self, pipeline: &mut Pipeline, mut files: Range<usize>) -> Result<()> {
        let listing = self.inputs.listing.clone();
        while let Some(at) = files.next() {
            let Some(model) = self.score_file(pipeline, at, false)? else {
                continue;
            };
            let is_small = |file: &&InputFile| model.is_small(file) && !file.is_at(self.output);
            let small = listing.files[files.clone()].iter().take_while(is_small);
            let bunches = Bunches {
                files: &listing.files,
                next: files.start.into(),
                end: files.start + small.count(),
                planner: self.inputs.planner.clone(),
                model: &model,
                progress: pipeline.progress,
                options: pipeline.options,
                turns: Turns::new(&pipeline.notes.items),
            };
            if std::mem::replace(&mut files.start, bunches.end) < bunches.end {
                let write = |pipeline: &mut Pipeline, bunch: &mut BlockOutput| {
                    self.write_bunch(pipeline, bunch, &bunches)
                };
                pipeline.work(|| bunches.worker(), false, write)?;
            }
        }
        Ok(())
    }

    /// Scores a file on its own. Returns a model for the small files after it, if the file can be
    /// one.
    fn score_file(
        &mut self,
        pipeline: &mut Pipeline,
        at: usize,
        is_alone: bool,
    ) -> Result<Option<ModelFile>> {
        let listing = self.inputs.listing.clone();
        let file = &listing.files[at];
        let document = match self.inputs.open(at)? {
            Opened::Document(document) => document,
            Opened::PassedOver(kind) => {
                pipeline.progress.advance(file.size.unwrap_or(0), 0);
                self.pass_over(&mut pipeline.notes, file, kind);
                return Ok(None);
            }
        };
        self.files_read += 1;
        let (plan, has_size) = (self.inputs.plan(at, &document)?, tells_size(&document));
        let earlier = self.cut.and_then(Shard::earlier);
        if earlier.is_some()
            && RunNotes::needs_recall(&plan)
            && let Opened::Document(again) = self.inputs.open(at)?
        {
            pipeline.notes.recall(again, &plan, earlier)?;
        }
        let run = FileRun {
            shard: self.cut,
            is_replaced: file.is_at(self.output),
            is_alone,
        };
        match pipeline.score(document, &plan, run) {
            Ok(layout) => Ok(layout
                .filter(|_| has_size)
                .and_then(|layout| ModelFile::new(plan, layout))),
            Err(error) if error.is::<Misfit>() => Err(file.advise_excluding(error)),
            Err(error) => Err(error),
        }
    }

    /// Counts a file that is passed over. A named file gets a warning, since only data sets report
    /// that count.
    fn pass_over(&mut self, notes: &mut RunNotes, file: &InputFile, kind: &str) {
        self.files_passed_over += 1;
        if !file.is_part() {
            let warning = format!("this is {kind}, and is passed over");
            notes.summary.warn(&file.name, [warning]);
        }
    }

    /// Takes in a bunch's notes, writes its rows, and then scores the files that its worker left.
    fn write_bunch(
        &mut self,
        pipeline: &mut Pipeline,
        bunch: &mut BlockOutput,
        bunches: &Bunches,
    ) -> Result<()> {
        let (notes, names) = (&mut pipeline.notes, &bunches.model.layout.copied_names);
        let mut fault = None;
        for part in bunch.parts.drain(..) {
            let input = &bunches.files[part.at];
            if let Some(kind) = part.passed_over {
                self.pass_over(notes, input, kind);
                continue;
            }
            self.files_read += 1;
            notes
                .agreement
                .add(&input.name, &part.plan.readings, names)?;
            notes.summary.add_plan(&input.name, part.plan);
            let mut file = OpenFile::new(&input.name, part.first_line);
            for mut block in part.blocks {
                fault = notes.add_block(&mut file, &mut block)?;
            }
            notes.end_file(file, bunches.planner.task, part.reader_warnings);
        }
        pipeline.write(bunch)?;
        fault.map_or(Ok(()), Err)?;
        for at in bunch.parts_left.clone() {
            self.score_file(pipeline, at, true)?;
        }
        let next = bunch.parts_left.end;
        if !bunch.parts_left.is_empty() && next < bunches.end {
            pipeline.resume(&bunches.model.layout, &bunches.files[next].name)?;
        }
        Ok(())
    }
}
