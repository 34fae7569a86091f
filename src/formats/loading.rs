//! Tells the progress display how far a large workbook has been loaded. A workbook is loaded whole
//! before its first row, wherever and however often a run opens it, so the watcher is global.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, Weak};

/// A smaller file loads too soon to be watched.
const WATCHED_BYTES: u64 = 1 << 20;

/// Is given the share that has been loaded, and `None` at the end.
pub type LoadWatcher = dyn Fn(Option<f64>) + Send + Sync;

static WATCHER: Mutex<Option<Weak<LoadWatcher>>> = Mutex::new(None);

/// Has `watcher` told of every load, for as long as it lives and no other takes its place.
pub fn watch_loads(watcher: &Arc<LoadWatcher>) {
    *WATCHER.lock().expect("nothing panics under it") = Some(Arc::downgrade(watcher));
}

/// The loading of one file, which may take several passes over it.
pub struct Load {
    file: File,
    len: u64,
    share: Cell<f64>,
    watcher: Option<Arc<LoadWatcher>>,
}

impl Load {
    pub fn start(file: File) -> io::Result<Self> {
        let len = file.metadata()?.len();
        let watcher = WATCHER.lock().expect("nothing panics under it").clone();
        let watcher = watcher.filter(|_| len >= WATCHED_BYTES);
        Ok(Self {
            file,
            len,
            share: Cell::new(0.0),
            watcher: watcher.and_then(|watcher| watcher.upgrade()),
        })
    }

    /// A reader for a pass that takes this `share` of the whole load. All passes have one offset.
    pub fn pass(&self, share: f64) -> LoadPass<'_> {
        LoadPass { load: self, share }
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        if let Some(watcher) = &self.watcher {
            watcher(None);
        }
    }
}

#[derive(Clone, Copy)]
pub struct LoadPass<'a> {
    load: &'a Load,
    share: f64,
}

impl Read for LoadPass<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (load, len) = (self.load, (&self.load.file).read(buffer)?);
        if let Some(watcher) = &load.watcher {
            let step = self.share * len as f64 / load.len as f64;
            load.share.update(|share| (share + step).min(1.0));
            watcher(Some(load.share.get()));
        }
        Ok(len)
    }
}

impl Seek for LoadPass<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        (&self.load.file).seek(to)
    }
}
