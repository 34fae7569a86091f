//! What `run` would make of one file, found without scoring it.

use std::path::Path;

use anyhow::{Context, Error, Result};

use super::config::Config;
use super::find::is_hidden;
use super::names::is_scorable;
use super::recognise::{Unclaimed, recognise};
use super::request::{Invocation, ParseJob};
use crate::formats::{Document, Overrides, Structure};
use crate::inputs::{CONFIG_FILE, Detector, FilePlan, InputFile};
use crate::scorer::ScoreOptions;

#[derive(Default)]
pub struct Inspection {
    /// `document` and `structure` are `None` for a file in no known format.
    pub document: Option<Document>,
    pub structure: Option<Structure>,
    /// The command and its flags; none if no command fits.
    pub args: Vec<String>,
    /// `FILE:LINE` of the job that gives the `args`.
    pub job_place: Option<String>,
    /// Why the file would fail.
    pub refusal: Option<Error>,
    /// Why `run` would ignore the file, whatever it holds.
    pub ignored: Option<&'static str>,
}

/// Inspects a file under the nearest `croupier.toml` above it. `overrides` and `options` add to the
/// job's own, and win in a conflict.
pub fn inspect(
    file: &InputFile,
    overrides: &Overrides,
    options: &ScoreOptions,
    parse_job: ParseJob,
) -> Result<Inspection> {
    let (path, name) = (file.path(), &file.name);
    let mut found = Inspection::default();
    let mut job = None;
    if path != "-" {
        let whole = std::path::absolute(path).with_context(|| format!("cannot read {name}"))?;
        // The path as given is tried first, so that messages show it and not the absolute one.
        let mut folders = path.ancestors().skip(1).map(|folder| (folder, path));
        let mut above = whole.ancestors().skip(1).map(|folder| (folder, &*whole));
        let has_config = |(folder, _): &(&Path, _)| folder.join(CONFIG_FILE).exists();
        if let Some((folder, file)) = folders.find(has_config).or_else(|| above.find(has_config)) {
            let (config, relative) = (Config::load(folder, parse_job)?, file.strip_prefix(folder)?);
            let is_excluded = config.excludes(relative);
            found.ignored = is_excluded.then_some("croupier.toml excludes it");
            job = config.into_job(relative);
        }
        if path.is_file() && (!is_scorable(path) || is_hidden(path)) {
            found.ignored = Some("its name is not that of an input");
        }
    }
    let invocation = job.map(|job| {
        (found.args, found.job_place) = (job.args, Some(job.place));
        overruled(job.invocation, overrides, options)
    });
    let overrides = invocation.as_ref().map_or(overrides, |job| &job.overrides);
    let document = match file.document(overrides.encoding) {
        Ok(document) => found.document.insert(document),
        Err(error) if error.downcast_ref::<std::io::Error>().is_some() => return Err(error),
        Err(refusal) => {
            found.refusal = Some(refusal);
            return Ok(found);
        }
    };
    let plan = match &invocation {
        Some(invocation) => plan_as(invocation, document),
        None => recognise(document, overrides, options).map(|(invocation, plan)| {
            found.args = vec![invocation.command.name.to_owned()];
            plan
        }),
    };
    (found.structure, found.refusal) = match plan {
        Ok(plan) => (Some(plan.structure), None),
        Err(Unclaimed { cause, structure }) => (structure.map(|boxed| *boxed), Some(cause)),
    };
    Ok(found)
}

fn plan_as(job: &Invocation, document: &Document) -> Result<FilePlan, Unclaimed> {
    let structure = Detector::new(document, &job.overrides).detect(&*job.task.job)?;
    let plan = FilePlan::new(document.name(), structure.clone(), &job.task);
    plan.map_err(|cause| Unclaimed::new(cause, &structure))
}

fn overruled(mut job: Invocation, overrides: &Overrides, options: &ScoreOptions) -> Invocation {
    let (ours, theirs) = (job.overrides, overrides.clone());
    job.overrides = Overrides {
        delimiter: theirs.delimiter.or(ours.delimiter),
        encoding: theirs.encoding.or(ours.encoding),
        header: theirs.header.or(ours.header),
        sheet: theirs.sheet.or(ours.sheet),
        added_keys: [ours.added_keys, theirs.added_keys].concat(),
        file_column: ours.file_column,
    };
    let ignored = &mut job.task.options.ignored_columns;
    ignored.extend_from_slice(&options.ignored_columns);
    job
}
