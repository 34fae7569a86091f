//! Brings one file's outputs up to date, short of publishing them.

use std::fs;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};

use super::config::{Config, JobEntry};
use super::find::FoundFile;
use super::fingerprint::{self, Written};
use super::recognise::recognise;
use super::state::{FileRecord, Provenance};
use super::{Invocation, RunRequest};
use crate::engine::progress::Progress;
use crate::engine::{Pipeline, PipelineOptions};
use crate::files::Sink;
use crate::files::staged::Staged;
use crate::formats::{Document, Overrides, catch_panic, totals};
use crate::inputs::FilePlan;
use crate::report::{Entry, FileScore, State};
use crate::scorer::{Illustration, ScoreOptions};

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

pub fn update(
    file: &FoundFile,
    request: &RunRequest,
    config: &Config,
    old: Option<&FileRecord>,
    progress: &Progress,
) -> Update {
    let old = old.filter(|_| !request.force);
    let tried = catch_panic(|| try_update(file, request, config, old, progress));
    let update = tried.unwrap_or_else(|panic| Err(anyhow!("{}: {panic}", file.name)));
    update.unwrap_or_else(|error| Update::Settled(Entry::failed(&file.name, &error)))
}

fn try_update(
    file: &FoundFile,
    request: &RunRequest,
    config: &Config,
    old: Option<&FileRecord>,
    progress: &Progress,
) -> Result<Update> {
    let (started, path) = (Instant::now(), request.inputs.join(&file.relative));
    let cannot_read = || format!("cannot read {}", file.name);
    let job = config.job(&file.relative);
    let version = fingerprint::version(&path).with_context(cannot_read)?;
    let source = Provenance {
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

    let encoding = job.and_then(|job| job.invocation.overrides.encoding);
    let document = Document::open(&path, &file.name, encoding)?;
    let Scored {
        files,
        mut score,
        is_provisional,
    } = match job {
        Some(JobEntry {
            invocation, place, ..
        }) => FilePlan::of(&document, &invocation.task, &invocation.overrides)
            .and_then(|plan| score(invocation, document, &plan, file, progress))
            .map_err(|error| anyhow!("{error:#} (the job at {place})"))?,
        None => {
            let recognised = recognise(&document, &Overrides::default(), &ScoreOptions::default());
            let (invocation, plan) = recognised.map_err(|unclaimed| unclaimed.cause)?;
            score(&invocation, document, &plan, file, progress)?
        }
    };
    score.microseconds = started.elapsed().as_micros() as u64;

    // A file that changed may not be what was hashed.
    let is_final = !is_provisional && fingerprint::version(&path).is_ok_and(|now| now == version);
    let outputs = files.iter().map(|file| Written::of(file.path()));
    let record = FileRecord {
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

/// A file's new outputs, and what the report shows of them.
struct Scored {
    files: Vec<Staged>,
    score: FileScore,
    /// Whether another try may score an item that was rejected.
    is_provisional: bool,
}

fn score(
    invocation: &Invocation,
    document: Document,
    plan: &FilePlan,
    file: &FoundFile,
    progress: &Progress,
) -> Result<Scored> {
    let [results_path, totals_path] = &file.outputs;
    if let Some(folder) = results_path.parent() {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
    }
    let mut sink = Sink::open_unattended(results_path)?;
    let totals_sink = Sink::open_unattended(totals_path)?;
    let options = PipelineOptions {
        follows_trends: true,
        ..invocation.output
    };
    let never_cancelled = AtomicBool::new(false);
    let mut pipeline = Pipeline::new(options, progress, &never_cancelled, &mut sink)?;
    pipeline.add(document, plan)?;
    let summary = pipeline.finish(&invocation.task)?;
    let results = sink.close()?;
    let totals = totals_sink.stage(&totals::to_bytes(&summary.totals, None))?;
    let Illustration { chance, exhibits } = plan.scorer.plan.illustration(&plan.structure.sample);
    Ok(Scored {
        files: results.into_iter().chain(totals).collect(),
        score: FileScore {
            command: invocation.command.name.to_owned(),
            totals: summary.totals,
            microseconds: 0,
            notes: summary.bad_rows.into_iter().map(|(_, note)| note).collect(),
            warnings: summary.warnings,
            columns_read: summary.columns_read.concat(),
            trends: summary.trends,
            exhibits,
            chance,
        },
        is_provisional: summary.is_provisional,
    })
}
