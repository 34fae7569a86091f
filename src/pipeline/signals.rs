//! Ends the process cleanly on SIGINT and SIGTERM.

use std::sync::Arc;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::output::staged;

/// Starts a thread that answers the signals. It needs nothing from the workers, so it answers at
/// once even while they wait on a pipe or are deep in one slow row.
pub fn install() -> Result<()> {
    const FAILED: &str = "cannot watch for signals";
    // With a handler, a write past the file-size limit fails like any other instead of killing us.
    signal_hook::flag::register(SIGXFSZ, Arc::default()).context(FAILED)?;
    let mut signals = Signals::new([SIGINT, SIGTERM]).context(FAILED)?;
    let answer = move || {
        if let Some(signal) = signals.forever().next() {
            let _no_new_files = staged::remove_all();
            signal_hook::low_level::exit(128 + signal);
        }
    };
    std::thread::Builder::new().spawn(answer).context(FAILED)?;
    Ok(())
}
