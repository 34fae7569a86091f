//! Brings one file's outputs up to date, short of publishing them.

use std::fs;
use std::iter::zip;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use super::config::{Config, JobEntry};
use super::find::FoundFile;
use super::fingerprint::{self, Written};
use super::names::is_named_zip;
use super::recognise::recognise;
use super::request::LEADS_OUT;
use super::state::{FileRecord, Provenance};
use super::{Invocation, RunRequest, data_set};
use crate::engine::progress::Progress;
use crate::engine::{BadRowMarks, Pipeline};
use crate::files::staged::Staged;
use crate::files::{Sink, identity};
use crate::formats::{Document, Overrides, catch_panic, totals};
use crate::inputs::{FilePlan, InputSet, Listing, search_log};
use crate::report::{Entry, FileScore, State};
use crate::scorer::ScoreOptions;

pub enum Update {
    /// There is nothing to publish.
    Settled(Entry),
    Fresh(Fresh),
}

/// New outputs that wait to be published together.
pub struct Fresh {
    pub name: String,
    pub files: Vec<Staged>,
    pub record: FileRecord,
}

pub struct Updater<'a> {
    pub request: &'a RunRequest<'a>,
    pub config: &'a Config,
    pub progress: &'a Progress,
}

/// A file's new outputs, what the report shows of them, and whether another try may score more.
type Scored = (Vec<Staged>, FileScore, bool);

impl Updater<'_> {
    pub fn update(&self, file: &FoundFile, old: Option<&FileRecord>) -> Update {
        let tried = catch_panic(|| self.try_update(file, old));
        let update = tried.unwrap_or_else(|panic| Err(anyhow!("{}: {panic}", file.name)));
        update.unwrap_or_else(|error| Update::Settled(Entry::failed(&file.name, &error)))
    }

    fn try_update(&self, file: &FoundFile, old: Option<&FileRecord>) -> Result<Update> {
        let no_marks = BadRowMarks::default();
        let known = old.map_or(&no_marks, |old| &old.score.marks);
        let had_rows = old.is_some_and(|old| old.score.totals.get("rows") > 0);
        let old = old.filter(|_| !self.request.force);
        let (started, path) = (Instant::now(), self.request.inputs.join(&file.relative));
        let cannot_read = || format!("cannot read {}", file.name);
        // A link may have taken the file's place while the files before it were scored.
        let is_as_found = path
            .metadata()
            .is_ok_and(|now| identity(&now) == file.identity);
        if !is_as_found && self.request.forbids(&path) {
            return Ok(Update::Settled(Entry::ignored(&file.name, LEADS_OUT)));
        }
        let job = self.config.job(&file.relative);
        let version = fingerprint::version(&path).with_context(cannot_read)?;
        let list = || data_set::list(&path, file, self.config);
        let mut source = Provenance {
            digest: fingerprint::digest(&path).with_context(cannot_read)?,
            args: job.map(|job| job.args.clone()).unwrap_or_default(),
            program: env!("CARGO_PKG_VERSION").to_owned(),
            parts: None,
        };
        // Listing is slow, so it is done here only for a zip whose content has not changed.
        let old_source = old.and_then(|old| old.source.as_ref());
        if old_source.is_some_and(|old| old.parts.is_some() && old.digest == source.digest) {
            source.parts = list()?.as_ref().map(data_set::digest);
        }
        if let Some(old) = old
            && old_source == Some(&source)
            && old.outputs.len() == file.outputs.len()
            && zip(&old.outputs, &file.outputs).all(|(written, path)| written.is_at(path))
        {
            self.progress.advance(file.len, 0);
            let entry = Entry::scored(&file.name, State::Unchanged, old.score.clone());
            return Ok(Update::Settled(entry));
        }

        // An upload that has only begun must not cost the earlier results.
        ensure!(
            file.len > 0 || !is_named_zip(&path),
            "{} is empty, so it is no whole zip",
            file.name
        );
        let listing = list()?;
        source.parts = listing.as_ref().map(data_set::digest);
        let scored = match listing {
            Some(listing) => self.score_parts(file, listing, job, known),
            None => self.score_alone(file, &path, job, known),
        };
        let (files, mut score, is_provisional) = scored?;
        score.microseconds = started.elapsed().as_micros() as u64;
        // A failed copy often leaves an empty file, and nothing else would tell of it.
        if had_rows && score.totals.get("rows") == 0 {
            let warning = format!(
                "{}: it had rows when it was last scored, and has none",
                file.name
            );
            score.warnings.push(warning);
        }

        // A file that changed during scoring may not match its hash, and is redone next time.
        let is_as_hashed = fingerprint::version(&path).is_ok_and(|now| now == version);
        let outputs: Result<_, _> = files.iter().map(|file| Written::of(file.path())).collect();
        let record = FileRecord {
            source: (is_as_hashed && !is_provisional).then_some(source),
            outputs: outputs.context("cannot read back the results")?,
            score,
        };
        let name = file.name.clone();
        Ok(Update::Fresh(Fresh {
            name,
            files,
            record,
        }))
    }

    fn score_alone(
        &self,
        file: &FoundFile,
        path: &Path,
        job: Option<&JobEntry>,
        known: &BadRowMarks,
    ) -> Result<Scored> {
        let encoding = job.and_then(|job| job.invocation.overrides.encoding);
        let mut document = Document::open(path, &file.name, encoding)?;
        let Some(job @ JobEntry { invocation, .. }) = job else {
            let recognised = recognise(&document, &Overrides::default(), &ScoreOptions::default());
            let (invocation, plan) = recognised.map_err(|unclaimed| unclaimed.cause)?;
            return self.score(file, &invocation, known, |pipeline| {
                pipeline.add(document, &plan)
            });
        };
        search_log(&mut document, &*invocation.task.job)?;
        FilePlan::of(&document, &invocation.task, &invocation.overrides)
            .and_then(|plan| {
                self.score(file, invocation, known, |pipeline| {
                    pipeline.add(document, &plan)
                })
            })
            .map_err(|error| job.blame(error))
    }

    fn score_parts(
        &self,
        file: &FoundFile,
        listing: Listing,
        job: Option<&JobEntry>,
        known: &BadRowMarks,
    ) -> Result<Scored> {
        self.progress
            .resize(file.len, listing.total_size().unwrap_or(file.len));
        let score = |invocation: &Invocation, listing: Listing| {
            self.score(file, invocation, known, |pipeline| {
                let parts = InputSet::new(listing, &invocation.task, &invocation.overrides);
                pipeline.add_all(parts, None)
            })
        };
        match job {
            Some(job) => score(&job.invocation, listing).map_err(|error| job.blame(error)),
            None => score(&data_set::recognise_parts(&listing.files)?, listing),
        }
    }

    /// Stages the outputs of the rows that `add` gives to the pipeline.
    fn score(
        &self,
        file: &FoundFile,
        invocation: &Invocation,
        known: &BadRowMarks,
        add: impl FnOnce(&mut Pipeline) -> Result<()>,
    ) -> Result<Scored> {
        let [results_path, totals_path] = &file.outputs;
        if let Some(folder) = results_path.parent() {
            let created = fs::create_dir_all(folder);
            created.with_context(|| format!("cannot create {}", folder.display()))?;
        }
        let mut sink = Sink::open_unattended(results_path)?;
        let totals_sink = Sink::open_unattended(totals_path)?;
        let mut options = invocation.output;
        options.follows_trends = true;
        let mut pipeline = Pipeline::new(options, self.progress, self.request.cancel, &mut sink)?;
        pipeline.tell_news_since(known);
        add(&mut pipeline)?;
        let summary = pipeline.finish(&invocation.task)?;
        let results = sink.close()?;
        let totals = totals_sink.stage(&totals::to_bytes(&summary.totals, None))?;
        let score = FileScore::new(invocation.command, &file.name, &summary, Duration::ZERO);
        let files = results.into_iter().chain(totals).collect();
        Ok((files, score, summary.is_provisional))
    }
}
