//! Brings an output folder up to date.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::config::Config;
use super::names::{self, REPORT, SUMMARY};
use super::publish::{self, Publisher};
use super::request::LEADS_OUT;
use super::score::Updater;
use super::state::{self, FileRecords};
use super::{RunRequest, find, journal, lock};
use crate::engine::Cancelled;
use crate::engine::progress::Progress;
use crate::files::Sink;
use crate::formats::OutputFormat;
use crate::inputs::CONFIG_FILE;
use crate::report::{self, Entry, State};

/// What a run has to tell.
pub struct FolderSummary {
    /// One for each file, in order of name.
    pub entries: Vec<Entry>,
    /// Warnings about the configuration. The warnings about a file are in its entry.
    pub warnings: Vec<String>,
    /// Why the state, the summary or the report could not be written.
    pub failures: Vec<anyhow::Error>,
}

/// Brings the output folder up to date.
pub fn run(request: &RunRequest) -> Result<FolderSummary> {
    let (inputs, outputs) = (request.inputs, request.outputs);
    let readable = fs::read_dir(inputs);
    readable.with_context(|| format!("cannot read the folder {}", inputs.display()))?;
    // Ignoring the configuration would score the files by other rules, so the run fails instead.
    let config = inputs.join(CONFIG_FILE);
    ensure!(
        !request.forbids(&config),
        "{}: {LEADS_OUT}",
        config.display()
    );
    let config = Config::load(inputs, request.parse_job)?;
    fs::create_dir_all(outputs).with_context(|| format!("cannot create {}", outputs.display()))?;
    ensure!(
        inputs.canonicalize()? != outputs.canonicalize()?,
        "the results need a folder of their own, not {}",
        inputs.display()
    );
    let _lock = lock::hold(outputs)?;
    journal::recover(inputs, outputs)?;

    let old = state::load(outputs);
    let (files, entries) = find::inputs(request, &config)?;
    let total_bytes = files.iter().map(|file| file.len).sum();
    let progress = Progress::start(request.progress, Some(total_bytes));
    let updater = Updater {
        request,
        config: &config,
        progress: &progress,
    };
    let mut publisher = Publisher {
        outputs,
        records: old.clone(),
        entries,
    };
    let batch_size = publish::batch_size();
    let (sender, receiver) = sync_channel(batch_size);
    thread::scope(|scope| {
        let publish = || publisher.serve(receiver, batch_size);
        let publishing = thread::Builder::new().spawn_scoped(scope, publish);
        publishing.context("cannot start a thread")?;
        let one_by_one = files.par_iter().with_max_len(1);
        let wanted = one_by_one.filter(|_| !request.cancel.load(Relaxed));
        wanted.for_each_with(sender, |sender, file| {
            let sent = sender.send(updater.update(file, old.get(&file.name)));
            sent.expect("the publisher outlives the workers");
        });
        anyhow::Ok(())
    })?;
    ensure!(!request.cancel.load(Relaxed), Cancelled);
    let (mut entries, mut records) = (publisher.entries, publisher.records);
    let present = entries.iter().map(|entry| names::to_path(&entry.file));
    let warnings = config.idle_jobs(&Vec::from_iter(present));

    entries.extend(removed(request, &entries, &files, &mut records));
    entries.sort_by(|left, right| left.file.cmp(&right.file));

    // The likeliest failure is a full disk, so each file is tried even if another fails.
    let publish = |name, bytes: &[u8]| Sink::open_unattended(&outputs.join(name))?.publish(bytes);
    let save_if_changed = || (records != old).then(|| state::save(&records, outputs));
    let written = [
        publish(SUMMARY, &report::summary(&entries)),
        save_if_changed().unwrap_or(Ok(())),
        publish(REPORT, report::page(&entries, &warnings).as_bytes()),
    ];
    progress.finish();
    let failures = written.into_iter().filter_map(Result::err).collect();
    Ok(FolderSummary {
        entries,
        warnings,
        failures,
    })
}

/// Entries for the inputs that are gone while their outputs remain. The record of an input whose
/// outputs are gone too is dropped.
fn removed(
    request: &RunRequest,
    present: &[Entry],
    files: &[find::FoundFile],
    records: &mut FileRecords,
) -> Vec<Entry> {
    let present: HashSet<&str> = present.iter().map(|entry| &*entry.file).collect();
    let is_scored = |file: &&find::FoundFile| records.contains_key(&file.name);
    let scored = files.iter().filter(is_scored);
    let claimed: HashSet<&Path> = scored.map(|file| &*file.outputs[1]).collect();
    let mut entries = Vec::new();
    records.retain(|name, record| {
        let relative = names::to_path(name);
        // A file in a folder that is not read, or cannot be, is not known to be gone.
        let is_listed = relative
            .ancestors()
            .any(|path| present.contains(&*names::to_text(path)));
        if is_listed || request.inputs.join(&relative).try_exists().is_err() {
            return true;
        }
        let outputs =
            OutputFormat::ALL.map(|format| names::output_paths(request.outputs, &relative, format));
        let remains = !claimed.contains(&*outputs[0][1])
            && outputs.iter().flatten().any(|path| path.exists());
        if remains {
            entries.push(Entry::scored(name, State::Removed, record.score.clone()));
        }
        remains
    });
    entries
}
