//! Expands paths into the files to read, and keeps outputs away from those files.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

use super::walk::{PassedFile, Walk};
use super::{InputFile, Pattern};
use crate::files::{Identity, identity, is_same_file, is_standard_output, places_of};
use crate::formats::Shard;

#[derive(Default)]
pub struct Listing {
    /// In reading order. A part may still be passed over when it is opened.
    pub files: Vec<InputFile>,
    pub passed: Vec<PassedFile>,
    /// Whether any path is a folder or a zip.
    pub is_data_set: bool,
    /// For each folder or zip, its name and the files and folders on disk that belong to it.
    sets: Vec<(String, HashSet<Identity>)>,
}

impl Listing {
    /// A missing file, a broken zip and a set without parts fail here, before any output.
    pub fn of(
        paths: &[PathBuf],
        excluded: &[Pattern],
        encoding: Option<&'static Encoding>,
    ) -> Result<Self> {
        let mut listing = Self::default();
        for path in paths {
            let first = listing.files.len();
            listing.add(path, excluded)?;
            let mut added = listing.files[first..].iter();
            ensure!(
                added.any(|file| !file.is_passed_over(encoding)),
                "{} holds no file to read; `croupier inspect` lists what is passed over",
                path.display()
            );
        }
        listing.keep_out("standard output", "/dev/stdout".as_ref())?;
        Ok(listing)
    }

    /// Lists texts in memory as parts. Each is named by its index.
    #[cfg(feature = "python")]
    pub fn of_texts(texts: Vec<String>) -> Self {
        let part = |(at, text): (usize, _)| InputFile::in_memory(at.to_string(), text);
        Self {
            files: texts.into_iter().enumerate().map(part).collect(),
            ..Self::default()
        }
    }

    /// Adds a file, or the parts of a folder or a zip, if it has any.
    pub fn add(&mut self, path: &Path, excluded: &[Pattern]) -> Result<()> {
        let (name, found) = name_and_metadata(path)?;
        if let Some(found) = found.as_ref().filter(|_| path != "-")
            && let Some(walk) = Walk::of(path, found, excluded)?
        {
            append(&mut self.files, walk.parts);
            append(&mut self.passed, walk.passed);
            self.sets.push((name, walk.seen));
            self.is_data_set = true;
        } else {
            let size = found.filter(Metadata::is_file).map(|found| found.len());
            self.files.push(InputFile::named(path, name, size));
        }
        Ok(())
    }

    /// `None` if any file is a pipe.
    pub fn total_size(&self) -> Option<u64> {
        size_of(&self.files)
    }

    /// The indexes of a shard's files. `None` if the shard is a byte range of the only file.
    pub fn files_of(&self, shard: Shard) -> Option<Range<usize>> {
        let sizes = self.files.iter().map(|file| file.size.unwrap_or(0));
        (self.is_data_set || self.files.len() > 1).then(|| shard.files(sizes))
    }

    /// The bytes that a run reads, if they are known. Fails for a shard of a pipe.
    pub fn size_of(&self, shard: Option<Shard>) -> Result<Option<u64>> {
        let Some(shard) = shard else {
            return Ok(self.total_size());
        };
        if let Some(InputFile { name, .. }) = self.files.iter().find(|file| file.is_pipe()) {
            bail!("{name}: --shard needs a plain file, a folder or a zip, and this is a pipe");
        }
        Ok(match self.files_of(shard) {
            Some(own) => size_of(&self.files[own]),
            None => self.total_size().map(|bytes| shard.share(bytes)),
        })
    }

    /// Refuses an output in a folder that is read, or in the place of a part or a zip.
    pub fn keep_out(&self, flag: &str, output: &Path) -> Result<()> {
        if !self.is_data_set || output == "-" {
            return Ok(());
        }
        let places = places_of(output);
        let around = places.iter().flat_map(|place| place.ancestors());
        for found in around
            .chain([output])
            .filter_map(|path| path.metadata().ok())
        {
            if let Some((name, _)) = self
                .sets
                .iter()
                .find(|set| set.1.contains(&identity(&found)))
            {
                bail!(
                    "{flag} would land in the data set {name}, and be read the next time; write outside it"
                );
            }
        }
        Ok(())
    }
}

impl InputFile {
    /// Whether `output` is this file under any name. Always false for a part.
    pub fn is_at(&self, output: Option<&Path>) -> bool {
        let both = self.named_path().zip(output);
        both.is_some_and(|(path, output)| output != "-" && is_same_file(output, on_disk(path)))
    }
}

/// What messages call a path on the command line.
pub fn name_of(path: &Path) -> String {
    if path == "-" {
        "stdin".to_owned()
    } else {
        path.display().to_string()
    }
}

/// The [name](name_of) and the metadata of an input. Refuses an input that is also standard output.
pub fn name_and_metadata(path: &Path) -> Result<(String, Option<Metadata>)> {
    let (name, found) = (name_of(path), fs::metadata(on_disk(path)));
    let found = if path == "-" {
        found.ok()
    } else {
        Some(found.with_context(|| format!("cannot read {name}"))?)
    };
    ensure!(
        !is_standard_output(on_disk(path)),
        "{name} is both an input and standard output; write to another file"
    );
    Ok((name, found))
}

fn size_of(files: &[InputFile]) -> Option<u64> {
    let add = |sum: u64, file: &InputFile| Some(sum.saturating_add(file.size?));
    files.iter().try_fold(0, add)
}

/// The path that gives an input's metadata.
fn on_disk(path: &Path) -> &Path {
    let stdin = Path::new("/dev/stdin");
    if path == "-" { stdin } else { path }
}

/// Avoids copying the first list, which may be very long.
fn append<T>(all: &mut Vec<T>, more: Vec<T>) {
    if all.is_empty() {
        *all = more;
    } else {
        all.extend(more);
    }
}
