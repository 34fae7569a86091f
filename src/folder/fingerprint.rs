//! Tells whether a file is still what it was.

use std::fs;
use std::io::{self, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::files::read_regular;

const READ_BYTES: u64 = 128 << 10;

/// A hash of a file's content.
pub fn digest(path: &Path) -> io::Result<String> {
    let file = read_regular(path)?;
    let mut file = BufReader::with_capacity(file.limit().clamp(1, READ_BYTES) as usize, file);
    let mut hasher = Xxh3Default::new();
    io::copy(&mut file, &mut hasher)?;
    Ok(format!("{:032x}", hasher.digest128()))
}

/// Changes whenever the file is written or replaced, even if its date is then set back.
pub fn version(path: &Path) -> io::Result<impl PartialEq + use<>> {
    let found = fs::metadata(path)?;
    let changed = (found.ctime(), found.ctime_nsec());
    Ok((found.ino(), found.len(), found.modified()?, changed))
}

/// An output as it was written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Written {
    len: u64,
    modified: (i64, i64),
    digest: String,
}

impl Written {
    pub fn of(path: &Path) -> io::Result<Self> {
        let found = fs::metadata(path)?;
        Ok(Self {
            len: found.len(),
            modified: (found.mtime(), found.mtime_nsec()),
            digest: digest(path)?,
        })
    }

    /// Whether the file at `path` is still as written. The content is hashed only if the date has
    /// changed, as it does when the folder is copied.
    pub fn is_at(&self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|found| {
            let has_its_date = (found.mtime(), found.mtime_nsec()) == self.modified;
            found.len() == self.len
                && (has_its_date || digest(path).is_ok_and(|now| now == self.digest))
        })
    }
}
