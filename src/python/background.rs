//! Works on a pool of its own while the calling thread stays free for Python's signals and for progress.
//!
//! The pool ends with its work, so a process that forks after a call can score again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use pyo3::prelude::*;

use super::messages::raised;
use crate::cli::Threads;
use crate::engine::progress::{Progress, ProgressMode};
use crate::formats::catch_panic;

const TICK: Duration = Duration::from_millis(50);

/// Runs `work`, and at each tick calls `show` with the progress towards `total`. An exception, as from
/// Ctrl-C, is raised at once, and the workers stop after their current blocks.
pub fn in_background<T: Send + 'static>(
    threads: rayon::ThreadPoolBuilder,
    total: usize,
    show: &Bound<PyAny>,
    work: impl FnOnce(&Progress, &AtomicBool) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let progress = Progress::start(ProgressMode::Hidden, Some(total as u64));
    let shared = Arc::new((progress, AtomicBool::new(false)));
    let (sender, mut receiver) = mpsc::channel();
    let pool = threads
        .build()
        .context(Threads::CANNOT_START)
        .map_err(raised)?;
    let workers_side = shared.clone();
    pool.spawn(move || {
        let outcome = catch_panic(|| work(&workers_side.0, &workers_side.1));
        let _nobody_waits = sender.send(outcome.unwrap_or_else(|panic| Err(panic.into())));
    });
    let ((progress, cancel), py) = (&*shared, show.py());
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(TICK)) {
            Ok(outcome) => return outcome.map_err(raised),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(raised(anyhow!("the workers are gone")));
            }
            Err(RecvTimeoutError::Timeout) => {
                let shown = py
                    .check_signals()
                    .and_then(|()| show.call1(progress.status()));
                shown.inspect_err(|_| cancel.store(true, Relaxed))?;
            }
        }
    }
}
