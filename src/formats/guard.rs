//! Turns a library's panic at a damaged file into an error.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread will be caught, and so must not end the process.
pub fn is_guarded() -> bool {
    IS_GUARDED.get()
}

/// Runs `read`, whose state must not be used again once it has failed.
pub fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    let before = IS_GUARDED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(before);
    outcome.unwrap_or_else(|_| Err(anyhow!("its parts do not fit together")))
}
