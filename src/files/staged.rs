//! Files that are written beside their target and renamed over it when whole.
//!
//! A temporary file has a predictable name and is locked by its writer, so the next writer of the
//! same target can tell a killed run's leftover from a live run's file, and remove it.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use super::identity;

const SUFFIX: &str = ".croupier-tmp";
/// A temporary name keeps at most this much of its target's name, so that it fits in 255 bytes.
const LONGEST_NAME: usize = 230;
/// How many runs may write one target at the same time.
const MOST_WRITERS: usize = 1000;

/// The temporary files that a signal must remove.
static UNPUBLISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn unpublished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNPUBLISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary file, which is removed unless it is published.
pub struct Staged {
    path: PathBuf,
    target: PathBuf,
    /// Holds the lock.
    file: File,
}

impl Staged {
    /// Creates the temporary file, and gives a handle to write to. The file takes the permissions of
    /// an existing target, or else those that the umask allows.
    pub fn create(target: PathBuf) -> io::Result<(File, Self)> {
        let old = fs::metadata(&target).ok();
        let mode = old.as_ref().map_or(0o666, |old| old.mode() & 0o777);
        for writer in 0..MOST_WRITERS {
            let path = temporary_path(&target, writer);
            let Some(file) = claim(&path, mode)? else {
                continue;
            };
            let staged = Self { path, target, file };
            // A killed run may have left the next name behind, if it ran beside another writer.
            remove_if_abandoned(&temporary_path(&staged.target, writer + 1));
            if let Some(old) = old {
                // Two calls, since any member of the group may set it, but only root may set the owner.
                let _ = fchown(&staged.file, None, Some(old.gid()));
                let _ = fchown(&staged.file, Some(old.uid()), None);
                staged.file.set_permissions(old.permissions())?;
            }
            return Ok((staged.file.try_clone()?, staged));
        }
        Err(io::Error::other("too many temporary files beside it"))
    }

    /// Where the content is until it is published.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn folder(&self) -> &Path {
        let parent = self.target.parent();
        parent.filter(|path| *path != "").unwrap_or(Path::new("."))
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.target.display())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let mut unpublished = unpublished();
        if is_at(&self.file, &self.path) {
            let _ = fs::remove_file(&self.path);
        }
        unpublished.remove(&self.path);
    }
}

/// Flushes the files to disk, then renames them in order.
pub fn publish(files: impl IntoIterator<Item = Staged>) -> Result<()> {
    let files: Vec<Staged> = files.into_iter().collect();
    flush(&files)?;
    rename(&files)?;
    flush_folders(&files);
    Ok(())
}

pub fn flush(files: &[Staged]) -> Result<()> {
    let mut files = files.iter();
    files.try_for_each(|file| file.file.sync_all().with_context(|| file.cannot_write()))
}

/// Renames files that have been flushed. No signal comes between two of them.
pub fn rename(files: &[Staged]) -> Result<()> {
    let mut unpublished = unpublished();
    for file in files {
        fs::rename(&file.path, &file.target).with_context(|| file.cannot_write())?;
        unpublished.remove(&file.path);
    }
    Ok(())
}

/// Syncs the files' folders, so that the renames survive a crash.
pub fn flush_folders<'a>(files: impl IntoIterator<Item = &'a Staged>) {
    for folder in HashSet::<&Path>::from_iter(files.into_iter().map(Staged::folder)) {
        // Some file systems cannot flush a folder; the files are whole either way.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}

/// Removes every temporary file of this process. While the returned guard lives, no other thread can
/// create or publish a file.
pub fn remove_all() -> impl Sized {
    let unpublished = unpublished();
    for path in unpublished.iter() {
        let _ = fs::remove_file(path);
    }
    unpublished
}

pub fn is_temporary(path: &Path) -> bool {
    path.as_os_str()
        .as_encoded_bytes()
        .ends_with(SUFFIX.as_bytes())
}

/// Removes the file at `path` if it is a temporary one whose writer is dead.
pub fn remove_if_abandoned(path: &Path) {
    // NFS locks only a file that is open for writing. Other file systems lock a read-only file too.
    let open_for_writing = || File::options().write(true).open(path);
    if is_temporary(path)
        && fs::symlink_metadata(path).is_ok_and(|found| found.is_file())
        && let Ok(file) = open_for_writing().or_else(|_| File::open(path))
        && file.try_lock().is_ok()
        && is_at(&file, path)
    {
        let _ = fs::remove_file(path);
    }
}

fn temporary_path(target: &Path, writer: usize) -> PathBuf {
    let name = target.file_name().unwrap_or_default();
    let mut temporary = OsString::from(".");
    if name.len() <= LONGEST_NAME {
        temporary.push(name);
    } else {
        let name = name.to_string_lossy();
        temporary.push(&name[name.ceil_char_boundary(name.len() - LONGEST_NAME)..]);
    }
    temporary.push(format!(".{writer}{SUFFIX}"));
    target.with_file_name(temporary)
}

/// Creates and locks a file at `path`, unless a live writer has one there.
fn claim(path: &Path, mode: u32) -> io::Result<Option<File>> {
    remove_if_abandoned(path);
    let mut unpublished = unpublished();
    let mut options = File::options();
    let file = match options.write(true).create_new(true).mode(mode).open(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(None),
        created => created?,
    };
    // Before the lock is taken, another writer may mistake the new file for a leftover and remove it.
    if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) || !is_at(&file, path) {
        return Ok(None);
    }
    unpublished.insert(path.to_owned());
    Ok(Some(file))
}

/// Whether `path` still names the open `file`.
fn is_at(file: &File, path: &Path) -> bool {
    match (file.metadata(), fs::symlink_metadata(path)) {
        (Ok(open), Ok(named)) => identity(&open) == identity(&named),
        _ => false,
    }
}
