//! Ends the process cleanly on SIGINT and SIGTERM, and should it ever panic.

use std::io::Read;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use crate::files::staged;
use crate::formats::is_guarded;

/// Starts a thread that answers the signals. It needs nothing from the workers, so it answers at
/// once even while they wait on a pipe or are deep in one slow row. While none comes it
/// does `each_second`, which must not block.
pub fn install(each_second: fn()) -> Result<()> {
    const FAILED: &str = "cannot watch for signals";
    // With a handler, a write past the file-size limit fails like any other instead of killing us.
    signal_hook::flag::register(SIGXFSZ, Arc::default()).context(FAILED)?;
    // Unwinding one worker would leave the others waiting for its block, for ever.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !is_guarded() {
            report(panic);
            exit(2);
        }
    }));
    let (wakes, waker) = UnixStream::pair().context(FAILED)?;
    wakes
        .set_read_timeout(Some(Duration::from_secs(1)))
        .context(FAILED)?;
    let mut signals =
        SignalDelivery::with_pipe(wakes, waker, SignalOnly, [SIGINT, SIGTERM]).context(FAILED)?;
    let answer = move || {
        loop {
            let _woken_or_not = signals.get_read_mut().read(&mut [0]);
            match signals.pending().next() {
                Some(signal) => exit(128 + signal),
                None => each_second(),
            }
        }
    };
    std::thread::Builder::new().spawn(answer).context(FAILED)?;
    Ok(())
}

fn exit(code: i32) -> ! {
    let _no_new_files = staged::remove_all();
    signal_hook::low_level::exit(code)
}
