//! Where an output's path really leads.

use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

const MOST_LINKS: usize = 40;

/// The regular file, present or not, that `path` leads to. `None` is something to write in place.
pub(super) fn replaceable_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        // These stand for descriptors that are already open, even when a file is behind them.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return Ok(None);
        }
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_symlink() => path = path.with_file_name(fs::read_link(&path)?),
            Ok(found) => return Ok(found.is_file().then_some(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Some(path)),
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether a path is the regular file that standard output goes to.
pub fn is_standard_output(path: &Path) -> bool {
    let identity = |found: fs::Metadata| found.is_file().then(|| (found.dev(), found.ino()));
    let output = io::stdout().as_fd().try_clone_to_owned();
    let output = output.and_then(|own| fs::File::from(own).metadata());
    let output = output.ok().and_then(identity);
    output.is_some() && output == fs::metadata(path).ok().and_then(identity)
}

/// Whether writing `output` would replace the file that `other` is, or will be.
pub fn would_replace(output: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let target = std::path::absolute(replaceable_target(path).ok()??).ok()?;
        Some(
            target
                .parent()?
                .canonicalize()
                .ok()?
                .join(target.file_name()?),
        )
    };
    let identity = |path: &Path| {
        fs::metadata(path)
            .ok()
            .map(|found| (found.dev(), found.ino()))
    };
    let is_same_file = identity(output).is_some() && identity(output) == identity(other);
    place(output).is_some_and(|ours| is_same_file || Some(ours) == place(other))
}
