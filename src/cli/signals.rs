//! Ends the process cleanly on SIGINT, SIGTERM and SIGHUP, and should it ever panic.

use std::io::Read;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::WithOrigin;
use signal_hook::low_level::siginfo::{Cause, Origin};
use signal_hook::low_level::{emulate_default_handler, exit};

use super::Exit;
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
            let _no_new_files = staged::remove_all();
            exit(Exit::Failure as i32);
        }
    }));
    let (wakes, waker) = UnixStream::pair().context(FAILED)?;
    wakes
        .set_read_timeout(Some(Duration::from_secs(1)))
        .context(FAILED)?;
    let hang_up = (is_ignored(SIGHUP) == Some(false)).then_some(SIGHUP);
    let watched = [SIGINT, SIGTERM].into_iter().chain(hang_up);
    let mut signals =
        SignalDelivery::with_pipe(wakes, waker, WithOrigin::default(), watched).context(FAILED)?;
    let answer = move || {
        loop {
            let _woken_or_not = signals.get_read_mut().read(&mut [0]);
            match signals.pending().next() {
                Some(origin) => end(&origin),
                None => each_second(),
            }
        }
    };
    std::thread::Builder::new().spawn(answer).context(FAILED)?;
    Ok(())
}

fn end(origin: &Origin) -> ! {
    let _no_new_files = staged::remove_all();
    // macOS gives no cause, but a sender.
    let has_sender = origin.process.is_some_and(|sender| sender.pid != 0);
    let is_sent = has_sender || matches!(origin.cause, Cause::Sent(_));
    // A shell stops its loop at Ctrl-C only if the command died by it. A container's first process cannot.
    if origin.signal == SIGINT && !is_sent && std::process::id() != 1 {
        let _ = emulate_default_handler(SIGINT);
    }
    exit(128 + origin.signal)
}

/// Whether the parent asked for this, as `nohup` does. `None` where the system has no `/proc` to tell.
fn is_ignored(signal: i32) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}
