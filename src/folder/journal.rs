//! Finishes what a killed run began.
//!
//! Results and totals are two renames, and a crash may come between them. So the renames are
//! written down first, once their files are on the disk, and the next run makes any that remain.

use std::ffi::OsStr;
use std::fs;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, absolute};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use crate::files::staged::{self, Staged};
use crate::files::{Sink, read_regular};

/// The journal holds pairs of paths, from and to, each ended by a zero byte.
const FILE_NAME: &str = ".croupier-journal";

pub fn begin<'a>(outputs: &Path, files: impl Iterator<Item = &'a Staged>) -> Result<()> {
    let mut text = Vec::new();
    for path in files.flat_map(|file| [file.path(), file.target()]) {
        // Paths are relative where possible, so that the output folder may be moved.
        let path = path
            .strip_prefix(outputs)
            .map_or_else(|_| absolute(path), |below| Ok(below.into()))?;
        text.extend(path.as_os_str().as_bytes());
        text.push(0);
    }
    Sink::open_unattended(&outputs.join(FILE_NAME))?.publish(&text)
}

pub fn end(outputs: &Path) {
    // A failure is harmless: a leftover journal names only temporary files that are gone.
    let _ = fs::remove_file(outputs.join(FILE_NAME));
}

/// Makes the renames that are still due, then removes all other temporary files.
pub fn recover(inputs: &Path, outputs: &Path) -> Result<()> {
    let mut text = Vec::new();
    let _missing_is_empty =
        read_regular(&outputs.join(FILE_NAME)).and_then(|mut file| file.read_to_end(&mut text));
    let paths = text
        .split(|&byte| byte == 0)
        .map(|path| outputs.join(OsStr::from_bytes(path)));
    for [from, to] in paths.collect::<Vec<_>>().as_chunks().0 {
        if staged::is_temporary(from) && from.is_file() && from.parent() == to.parent() {
            fs::rename(from, to).with_context(|| format!("cannot write {}", to.display()))?;
        }
    }
    end(outputs);
    // A link may lead anywhere, so it is followed only if it mirrors a folder of inputs.
    let is_ours =
        |found: &DirEntry| !found.path_is_symlink() || inputs.join(found.relative_path()).is_dir();
    let walk = WalkDir::new(outputs).follow_links(true).into_iter();
    for found in walk.filter_entry(is_ours).flatten() {
        staged::remove_if_abandoned(found.path());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_between_results_and_totals_is_made_good() {
        let folder = tempfile::tempdir().unwrap();
        let targets =
            ["a.results.csv", "a.totals.csv", "unlisted.csv"].map(|name| folder.path().join(name));
        let files = targets.each_ref().map(|target| {
            fs::write(target, "old").unwrap();
            Sink::open(Some(target))
                .unwrap()
                .stage(b"new")
                .unwrap()
                .unwrap()
        });
        begin(folder.path(), files[..2].iter()).unwrap();
        staged::rename(&files[..1]).unwrap();
        // What a killed process leaves: the files, without their locks.
        let leftovers = [1, 2].map(|at| files[at].path().to_owned());
        drop(files);
        leftovers
            .iter()
            .for_each(|path| fs::write(path, "new").unwrap());

        recover(folder.path(), folder.path()).unwrap();
        assert_eq!(
            targets.map(|path| fs::read_to_string(path).unwrap()),
            ["new", "new", "old"]
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
