//! Cleans up on SIGINT, SIGTERM and SIGHUP, and then ends the process by that signal.

use std::io::Read;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use signal_hook::low_level::{emulate_default_handler, exit};

use crate::files::staged;

/// The command line cancels no run, since a signal ends the process without waiting for the workers.
pub static NEVER_CANCELLED: AtomicBool = AtomicBool::new(false);

/// Starts a thread that handles the signals. The thread needs nothing from the workers, so it acts
/// at once even while they wait on a pipe or on one slow row. While no signal comes it calls
/// `each_second`, which must not block.
pub fn install(each_second: fn()) -> Result<()> {
    let install = || {
        // With a handler, a write past the file-size limit fails like any other instead of killing us.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        let (wakes, waker) = UnixStream::pair()?;
        wakes.set_read_timeout(Some(Duration::from_secs(1)))?;
        let mut signals = SignalDelivery::with_pipe(wakes, waker, SignalOnly, watched())?;
        std::thread::Builder::new().spawn(move || {
            loop {
                let _woken_or_not = signals.get_read_mut().read(&mut [0]);
                match signals.pending().next() {
                    Some(signal) => end_by(signal),
                    None => each_second(),
                }
            }
        })
    };
    install().map(drop).context("cannot watch for signals")
}

/// A shell stops its loop, and systemd counts a clean stop, only if the process died by the signal.
fn end_by(signal: i32) -> ! {
    let _no_new_files = staged::remove_all();
    // The first process of a container cannot be killed by its own signal.
    if std::process::id() != 1 {
        let _ = emulate_default_handler(signal);
    }
    exit(128 + signal)
}

/// The signals that the parent did not set to be ignored, as `nohup` does. Only `/proc` tells which
/// are ignored; without it, SIGHUP is assumed to be.
fn watched() -> impl Iterator<Item = i32> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let bit = |signal: i32| 1 << (signal - 1);
    let ignored = ignored.unwrap_or(bit(SIGHUP));
    [SIGINT, SIGTERM, SIGHUP]
        .into_iter()
        .filter(move |&signal| ignored & bit(signal) == 0)
}
