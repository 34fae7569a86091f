//! Publishes finished outputs in batches, since waiting for the disk once per file would take far
//! longer than scoring a small one.

use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::journal;
use super::score::{Fresh, Update};
use super::state::{self, FileRecords};
use crate::files::staged;
use crate::report::{Entry, State};

const LARGEST_BATCH: u64 = 256;
/// From this many inputs on, one flush of the file system beats flushing each file.
const LEAST_FOR_SYNCFS: usize = 8;
/// How long a finished file waits for others to join its batch.
const BATCH_WAIT: Duration = Duration::from_millis(200);
/// How much work a killed run may have to redo.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// How many inputs a batch holds, and as many may queue for the next. Each keeps two files open,
/// and some systems allow a process only 256.
pub fn batch_size() -> usize {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Nofile);
    let for_workers = 16 + 4 * rayon::current_num_threads() as u64;
    let allowed = limit.current.unwrap_or(u64::MAX);
    let spare = allowed.saturating_sub(for_workers);
    (spare / 4).clamp(1, LARGEST_BATCH) as usize
}

pub struct Publisher<'a> {
    pub outputs: &'a Path,
    pub records: FileRecords,
    pub entries: Vec<Entry>,
}

impl Publisher<'_> {
    /// Takes updates until the workers are done.
    pub fn serve(&mut self, updates: Receiver<Update>, batch_size: usize) {
        let mut saved_at = Instant::now();
        while let Ok(first) = updates.recv() {
            let (mut batch, deadline) = (Vec::new(), Instant::now() + BATCH_WAIT);
            let mut next = Some(first);
            while let Some(update) = next.take() {
                match update {
                    Update::Settled(entry) => self.entries.push(entry),
                    Update::Fresh(fresh) => batch.push(fresh),
                }
                if batch.len() < batch_size {
                    let patience = deadline.saturating_duration_since(Instant::now());
                    next = updates.recv_timeout(patience).ok();
                }
            }
            if batch.is_empty() {
                continue;
            }
            self.publish(batch);
            if saved_at.elapsed() > SAVE_INTERVAL {
                // The save at the end of the run reports any failure.
                let _ = state::save(&self.records, self.outputs);
                saved_at = Instant::now();
            }
        }
    }

    fn publish(&mut self, mut batch: Vec<Fresh>) {
        if batch.len() < LEAST_FOR_SYNCFS || !flush_file_system(self.outputs, &batch) {
            self.keep_if(&mut batch, |fresh| staged::flush(&fresh.files));
        }
        let files = batch.iter().flat_map(|fresh| &fresh.files);
        if let Err(error) = journal::begin(self.outputs, files) {
            let failed =
                |Fresh { name, .. }: &Fresh| Entry::failed(name, &anyhow!("{name}: {error:#}"));
            return self.entries.extend(batch.iter().map(failed));
        }
        self.keep_if(&mut batch, |fresh| staged::rename(&fresh.files));
        staged::flush_folders(batch.iter().flat_map(|fresh| &fresh.files));
        journal::end(self.outputs);
        for Fresh { name, record, .. } in batch {
            self.entries
                .push(Entry::scored(&name, State::Done, record.score.clone()));
            self.records.insert(name, record);
        }
    }

    /// Fails the inputs for which `step` fails, and no others.
    fn keep_if(&mut self, batch: &mut Vec<Fresh>, step: impl Fn(&Fresh) -> Result<()>) {
        batch.retain(|fresh| {
            let fail = |error| self.entries.push(Entry::failed(&fresh.name, &error));
            step(fresh).map_err(fail).is_ok()
        });
    }
}

/// Flushes the whole batch at once, and says whether that worked.
#[cfg(target_os = "linux")]
fn flush_file_system(outputs: &Path, batch: &[Fresh]) -> bool {
    use std::os::unix::fs::MetadataExt;
    let device = |path: &Path| path.metadata().map(|found| found.dev()).ok();
    let (home, mut files) = (device(outputs), batch.iter().flat_map(|fresh| &fresh.files));
    files.all(|file| device(file.path()) == home)
        && std::fs::File::open(outputs).is_ok_and(|folder| rustix::fs::syncfs(folder).is_ok())
}

#[cfg(not(target_os = "linux"))]
fn flush_file_system(_: &Path, _: &[Fresh]) -> bool {
    false
}
