//! Brings one file's outputs up to date, short of publishing them.

use std::fs;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};

use super::config::{Config, Job, is_optional};
use super::entry::Score;
use super::find::Input;
use super::fingerprint::{self, Written};
use super::recognise::{holds_items, recognise};
use super::state::{Record, Source};
use super::{Entry, Request, State, Task};
use crate::engine::progress::Progress;
use crate::engine::{Batch, Reading, Settings};
use crate::files::Sink;
use crate::files::staged::Staged;
use crate::formats::{Document, totals};

pub enum Update {
    /// There is nothing to publish.
    Settled(Entry),
    Fresh(Fresh),
}

/// New outputs that wait to be published together.
pub struct Fresh {
    pub name: String,
    pub files: Vec<Staged>,
    pub record: Record,
}

pub fn update(
    file: &Input,
    request: &Request,
    config: &Config,
    old: Option<&Record>,
    progress: &Progress,
) -> Update {
    try_update(
        file,
        request,
        config,
        old.filter(|_| !request.force),
        progress,
    )
    .unwrap_or_else(|error| Update::Settled(Entry::failed(&file.name, &error)))
}

fn try_update(
    file: &Input,
    request: &Request,
    config: &Config,
    old: Option<&Record>,
    progress: &Progress,
) -> Result<Update> {
    let (started, path) = (Instant::now(), request.inputs.join(&file.relative));
    let cannot_read = || format!("cannot read {}", file.name);
    let job = config.job(&file.relative);
    let version = fingerprint::version(&path).with_context(cannot_read)?;
    let source = Source {
        digest: fingerprint::digest(&path).with_context(cannot_read)?,
        args: job.map(|job| job.args.clone()).unwrap_or_default(),
        program: env!("CARGO_PKG_VERSION").to_owned(),
    };
    if let Some(old) = old
        && old.source.as_ref() == Some(&source)
        && old.outputs.len() == file.outputs.len()
        && old
            .outputs
            .iter()
            .zip(&file.outputs)
            .all(|(written, path)| written.is_at(path))
    {
        progress.advance(file.len, 0);
        return Ok(Update::Settled(Entry::scored(
            &file.name,
            State::Unchanged,
            old.score.clone(),
        )));
    }

    let encoding = job.and_then(|job| job.task.settings.overrides.encoding);
    let document = Document::open(&path, &file.name, encoding)?;
    if is_optional(&file.relative, job) && !holds_items(&document, job.map(|job| &job.task)) {
        progress.advance(file.len, 0);
        return Ok(Update::Settled(Entry::new(&file.name, State::Ignored)));
    }
    let (files, mut score) = match job {
        Some(Job { task, place, .. }) => Reading::of(&document, &*task.command, &task.settings)
            .and_then(|reading| score(task, document, reading, file, progress))
            .map_err(|error| anyhow!("{error:#} (the job at {place})"))?,
        None => {
            let (task, reading) =
                recognise(&document, Settings::default()).map_err(|file| file.cause)?;
            score(&task, document, reading, file, progress)?
        }
    };
    score.microseconds = started.elapsed().as_micros() as u64;

    // More time might settle a puzzle, and a file that changed may not be what was hashed.
    let is_final = score.totals.get("status:timeout") == 0
        && fingerprint::version(&path).is_ok_and(|now| now == version);
    let outputs = files.iter().map(|file| Written::of(file.path()));
    let record = Record {
        source: is_final.then_some(source),
        outputs: outputs
            .collect::<Result<_, _>>()
            .context("cannot read back the results")?,
        score,
    };
    let name = file.name.clone();
    Ok(Update::Fresh(Fresh {
        name,
        files,
        record,
    }))
}

fn score(
    task: &Task,
    document: Document,
    reading: Reading,
    file: &Input,
    progress: &Progress,
) -> Result<(Vec<Staged>, Score)> {
    let [results_path, totals_path] = &file.outputs;
    if let Some(folder) = results_path.parent() {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
    }
    let mut sink = Sink::open_unattended(results_path)?;
    let totals_sink = Sink::open_unattended(totals_path)?;
    let settings = Settings {
        follows_trends: true,
        ..task.settings.clone()
    };
    let mut batch = Batch::new(&*task.command, &settings, progress, &mut sink)?;
    batch.add(document, &reading)?;
    let outcome = batch.finish()?;
    let results = sink.close()?;
    let totals = totals_sink.stage(&totals::to_bytes(&outcome.totals, None))?;
    let score = Score {
        command: task.command.name().to_owned(),
        totals: outcome.totals,
        microseconds: 0,
        notes: outcome.notes.into_iter().map(|(_, note)| note).collect(),
        warnings: outcome.warnings,
        columns_read: outcome.columns_read.concat(),
        trends: outcome.trends,
        exhibits: reading.plan.job.exhibits(&reading.structure.sample),
        chance: reading.plan.job.chance(),
    };
    Ok((results.into_iter().chain(totals).collect(), score))
}
