//! Turns panics into errors.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// A bug in this program, with the message of its panic.
#[derive(Debug, thiserror::Error)]
#[error("internal error: {0}")]
pub struct Panic(String);

/// Runs `work`, whose state must not be used again once it has panicked.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        Panic(message.unwrap_or("a panic").to_owned())
    })
}

/// Runs a library that may panic at a damaged file, which is no bug of this program's.
pub fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    let before = IS_GUARDED.replace(true);
    let outcome = catch_panic(read);
    IS_GUARDED.set(before);
    outcome.unwrap_or_else(|_| Err(anyhow!("its parts do not fit together")))
}

/// Whether this thread is in [`guarded`], so that the panic hook should print nothing.
pub fn is_guarded() -> bool {
    IS_GUARDED.get()
}
