//! `run`: scores the files of a folder that have changed, and reports on all of them.

mod config;
mod entry;
mod find;
mod fingerprint;
mod journal;
mod lock;
mod publish;
mod report;
mod request;
mod score;
mod state;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::pipeline::output::{Sink, staged};
use crate::pipeline::progress::Progress;
use config::Config;
pub use entry::{Entry, State, count_states};
pub use lock::Busy;
use publish::Publisher;
pub use request::Request;
use state::Records;

pub const REPORT: &str = "report.html";
const SUMMARY: &str = "summary.csv";

/// Brings the output folder up to date, and gives an entry for each file, in order of name.
pub fn run(request: &Request) -> Result<Vec<Entry>> {
    let Request {
        inputs, outputs, ..
    } = *request;
    let readable = fs::read_dir(inputs);
    readable.with_context(|| format!("cannot read the folder {}", inputs.display()))?;
    let config = Config::load(inputs, request.parse_job)?;
    fs::create_dir_all(outputs).with_context(|| format!("cannot create {}", outputs.display()))?;
    ensure!(
        inputs.canonicalize()? != outputs.canonicalize()?,
        "the results need a folder of their own, not {}",
        inputs.display()
    );
    let _lock = lock::hold(outputs)?;
    journal::recover(outputs)?;

    let old = Records::load(outputs);
    let (files, mut entries) = find::inputs(request, &config);
    let progress = Progress::start(
        request.progress,
        Some(files.iter().map(|file| file.len).sum()),
    );
    let mut publisher = Publisher::new(outputs, old.clone());
    let (sender, receiver) = sync_channel(publish::BATCH);
    std::thread::scope(|scope| {
        let publishing =
            std::thread::Builder::new().spawn_scoped(scope, || publisher.serve(receiver));
        publishing.context("cannot start a thread")?;
        files
            .par_iter()
            .with_max_len(1)
            .for_each_with(sender, |sender, file| {
                let update = score::update(file, request, &config, old.get(&file.name), &progress);
                sender
                    .send(update)
                    .expect("the publisher outlives the workers");
            });
        anyhow::Ok(())
    })?;
    let (updated, mut records) = publisher.finish();
    entries.extend(updated);
    entries.extend(removed(request, &entries, &files, &mut records));
    entries.sort_by(|left, right| left.file.cmp(&right.file));

    let mut pages = Vec::new();
    if records != old {
        pages.extend(records.stage(outputs)?);
    }
    pages.extend(Sink::stage(
        Some(&outputs.join(SUMMARY)),
        &entry::summary(&entries),
    )?);
    pages.extend(Sink::stage(
        Some(&outputs.join(REPORT)),
        report::page(&entries).as_bytes(),
    )?);
    staged::publish(pages)?;
    progress.finish();
    Ok(entries)
}

/// Entries for the inputs that are gone while their outputs remain. The others are forgotten.
fn removed(
    request: &Request,
    present: &[Entry],
    files: &[find::Input],
    records: &mut Records,
) -> Vec<Entry> {
    let present: BTreeSet<&str> = present.iter().map(|entry| &*entry.file).collect();
    let claimed: BTreeSet<&Path> = files.iter().map(|file| &*file.outputs[0]).collect();
    let mut entries = Vec::new();
    records.retain(|name, record| {
        // A file in a folder that cannot be read is not known to be gone.
        if present.contains(name) || request.inputs.join(name).try_exists().is_err() {
            return true;
        }
        let outputs = find::output_paths(request.outputs, Path::new(name));
        let remains = !claimed.contains(&*outputs[0]) && outputs.iter().any(|path| path.exists());
        if remains {
            entries.push(Entry::scored(name, State::Removed, record.score.clone()));
        }
        remains
    });
    entries
}
