//! Where a path really leads.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::OFlags;

const MOST_LINKS: usize = 40;

/// A device and an inode, which all the names of one file share.
pub type Identity = (u64, u64);

pub fn identity(found: &Metadata) -> Identity {
    (found.dev(), found.ino())
}

fn regular_identity(found: io::Result<Metadata>) -> Option<Identity> {
    found.ok().filter(Metadata::is_file).as_ref().map(identity)
}

/// The regular file, present or not, that `path` leads to. `None` for a device, a pipe or an open
/// descriptor, which must be written in place.
pub(super) fn replaceable_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        // These paths stand for descriptors that are already open, even if a file is behind them.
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

/// A duplicate of standard output, since `io::Stdout` searches every write for line ends.
pub(super) fn standard_output() -> io::Result<File> {
    io::stdout().as_fd().try_clone_to_owned().map(File::from)
}

/// Whether a path is the regular file that standard output goes to.
pub fn is_standard_output(path: &Path) -> bool {
    let output = regular_identity(standard_output().and_then(|file| file.metadata()));
    output.is_some() && output == regular_identity(path.metadata())
}

/// Whether two paths lead to one regular file.
pub fn is_same_file(left: &Path, right: &Path) -> bool {
    regular_identity(left.metadata())
        .is_some_and(|left| Some(left) == regular_identity(right.metadata()))
}

/// Whether writing `output` would replace the file that `other` is, or will be.
pub fn would_replace(output: &Path, other: &Path) -> bool {
    let place = |path: &Path| in_real_folder(&replaceable_target(path).ok()??);
    place(output).is_some_and(|ours| is_same_file(output, other) || Some(ours) == place(other))
}

/// The canonical paths that `output` has or will have: its own name, and the target of any links.
pub fn places_of(output: &Path) -> Vec<PathBuf> {
    let target = replaceable_target(output).ok().flatten();
    // A path such as `/dev/fd/3` may lead to a file too.
    let target = target.or_else(|| output.canonicalize().ok());
    let paths = [Some(output.to_owned()), target].into_iter().flatten();
    paths.filter_map(|path| in_real_folder(&path)).collect()
}

fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// Opens a file so that nothing done with it can wait for another program, as a pipe or a terminal would.
pub fn open_without_waiting(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|found| found.file_type().is_fifo()) {
        return Err(io::Error::other("it is a pipe"));
    }
    let flags = OFlags::NONBLOCK | OFlags::NOCTTY;
    options.custom_flags(flags.bits().cast_signed()).open(path)
}

/// Reads no more than the file's stated length, which is 0 for a device. `/dev/zero` would never end.
pub fn read_regular(path: &Path) -> io::Result<io::Take<File>> {
    let file = open_without_waiting(path, File::options().read(true))?;
    let len = file.metadata()?.len();
    Ok(file.take(len))
}
