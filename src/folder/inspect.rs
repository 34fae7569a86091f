//! What `run` would make of one file, found without scoring it.

use std::path::Path;

use anyhow::{Context, Error, Result};

use super::Task;
use super::config::{self, Config, Job, is_optional};
use super::find::is_hidden;
use super::names::is_scorable;
use super::recognise::{Unclaimed, holds_items, recognise};
use crate::engine::{Reading, Settings};
use crate::formats::{Detector, Document, Overrides, Structure};

#[derive(Default)]
pub struct Inspection {
    /// Neither is known of a file in no known format.
    pub document: Option<Document>,
    pub structure: Option<Structure>,
    /// The command and its flags; none if no command fits.
    pub args: Vec<String>,
    /// `FILE:LINE` of the job that gives them.
    pub job_place: Option<String>,
    /// Why the file would fail.
    pub refusal: Option<Error>,
    /// Why `run` would pass it over, whatever it holds.
    pub ignored: Option<&'static str>,
}

/// Looks at a file under the nearest `croupier.toml` above it, and with what `settings` overrule.
pub fn inspect(
    path: &Path,
    name: &str,
    settings: &Settings,
    parse_job: fn(&[String]) -> Result<Task>,
) -> Result<Inspection> {
    let mut found = Inspection::default();
    let mut job = None;
    if path != "-" {
        let whole = std::path::absolute(path).with_context(|| format!("cannot read {name}"))?;
        // The path as it was given comes first, so that messages are as short.
        let mut folders = path.ancestors().skip(1).map(|folder| (folder, path));
        let mut above = whole.ancestors().skip(1).map(|folder| (folder, &*whole));
        let has_config = |(folder, _): &(&Path, _)| folder.join(config::FILE_NAME).exists();
        if let Some((folder, file)) = folders.find(has_config).or_else(|| above.find(has_config)) {
            let (config, relative) = (Config::load(folder, parse_job)?, file.strip_prefix(folder)?);
            found.ignored = config
                .excludes(relative)
                .then_some("croupier.toml excludes it");
            job = config.into_job(relative);
        }
        if path.is_file() && (!is_scorable(path) || is_hidden(path)) {
            found.ignored = Some("its name is not that of an input");
        }
    }
    if let Some(Job {
        task, args, place, ..
    }) = &mut job
    {
        overrule(&mut task.settings, settings);
        (found.args, found.job_place) = (args.clone(), Some(place.clone()));
    }
    let settings = job.as_ref().map_or(settings, |job| &job.task.settings);
    match Document::open(path, name, settings.overrides.encoding) {
        Ok(document) => {
            found.read(&document, job.as_ref(), settings);
            let task = job.as_ref().map(|job| &job.task);
            if is_optional(path, job.as_ref()) && !holds_items(&document, task) {
                found.ignored = found.ignored.or(Some("it holds no items"));
            }
            found.document = Some(document);
        }
        Err(error) if error.downcast_ref::<std::io::Error>().is_some() => return Err(error),
        Err(refusal) => found.refusal = Some(refusal),
    }
    Ok(found)
}

impl Inspection {
    fn read(&mut self, document: &Document, job: Option<&Job>, settings: &Settings) {
        let reading = match job {
            Some(Job { task, .. }) => read_as(task, document),
            None => recognise(document, settings.clone()).map(|(task, reading)| {
                self.args = vec![task.command.name().to_owned()];
                reading
            }),
        };
        (self.structure, self.refusal) = match reading {
            Ok(reading) => (Some(reading.structure), None),
            Err(Unclaimed {
                cause, structure, ..
            }) => (structure.map(|boxed| *boxed), Some(cause)),
        };
    }
}

fn read_as(Task { command, settings }: &Task, document: &Document) -> Result<Reading, Unclaimed> {
    let structure = Detector::new(document, &settings.overrides).detect(&**command)?;
    let reading = Reading::new(document.name(), structure.clone(), &**command, settings);
    reading.map_err(|cause| Unclaimed {
        cause,
        structure: Some(Box::new(structure)),
        is_foreign: false,
    })
}

fn overrule(settings: &mut Settings, by: &Settings) {
    let (ours, theirs) = (settings.overrides.clone(), by.overrides.clone());
    settings.overrides = Overrides {
        delimiter: theirs.delimiter.or(ours.delimiter),
        encoding: theirs.encoding.or(ours.encoding),
        header: theirs.header.or(ours.header),
        sheet: theirs.sheet.or(ours.sheet),
        added_keys: [ours.added_keys, theirs.added_keys].concat(),
    };
    settings
        .ignored_columns
        .extend_from_slice(&by.ignored_columns);
}
