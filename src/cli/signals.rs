//! Ends the process cleanly on SIGINT and SIGTERM, and should it ever panic.

use std::sync::Arc;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use crate::files::staged;

/// Starts a thread that answers the signals. It needs nothing from the workers, so it answers at
/// once even while they wait on a pipe or are deep in one slow row.
pub fn install() -> Result<()> {
    const FAILED: &str = "cannot watch for signals";
    // With a handler, a write past the file-size limit fails like any other instead of killing us.
    signal_hook::flag::register(SIGXFSZ, Arc::default()).context(FAILED)?;
    // Unwinding one worker would leave the others waiting for its block, for ever.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        exit(2);
    }));
    let mut signals = Signals::new([SIGINT, SIGTERM]).context(FAILED)?;
    let answer = move || {
        if let Some(signal) = signals.forever().next() {
            exit(128 + signal);
        }
    };
    std::thread::Builder::new().spawn(answer).context(FAILED)?;
    Ok(())
}

fn exit(code: i32) -> ! {
    let _no_new_files = staged::remove_all();
    signal_hook::low_level::exit(code)
}
