//! Keeps two runs out of one output folder.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files::open_without_waiting;

const LOCK: &str = ".croupier-lock";

#[derive(Debug, thiserror::Error)]
#[error("another run is writing to {}", .0.display())]
pub struct Busy(PathBuf);

/// Locks the folder until the file is dropped or the process dies, however it dies. The file is
/// never removed, since a run that had already opened it would then lock a file nobody else sees.
pub fn hold(outputs: &Path) -> Result<File> {
    let path = outputs.join(LOCK);
    let cannot_lock = || format!("cannot lock {}", path.display());
    let file = open_without_waiting(&path, File::options().append(true).create(true))
        .with_context(cannot_lock)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Busy(outputs.to_owned()).into()),
        Err(TryLockError::Error(error)) => Err(error).with_context(cannot_lock),
    }
}
