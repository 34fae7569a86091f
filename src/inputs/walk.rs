//! Finds the parts of one folder or zip.

use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rustix::io::Errno;
use walkdir::WalkDir;

use super::names::{reason_against, reason_against_all};
use super::order::natural;
use super::{InputFile, Pattern};
use crate::files::{Identity, identity};
use crate::formats::archive::{self, ListedMember};
use crate::formats::sniff;

/// How many files are probed in parallel before the results are collected.
const PROBED_AT_ONCE: usize = 4096;
const READ_ALREADY: &str = "a link to what is read under another name";
const LOOP: &str = "a loop of links";
const NO_FILE: &str = "a pipe or a device";

/// A file's name, and why the file is passed over.
pub type PassedFile = (String, &'static str);

pub struct Walk<'a> {
    root: &'a Path,
    excluded: &'a [Pattern],
    pub parts: Vec<InputFile>,
    pub passed: Vec<PassedFile>,
    /// The folders and the files on disk that are read.
    pub seen: HashSet<Identity>,
}

impl<'a> Walk<'a> {
    /// `None` if `root` is neither a folder nor a zip of parts.
    pub fn of(root: &'a Path, found: &Metadata, excluded: &'a [Pattern]) -> Result<Option<Self>> {
        let mut walk = Self {
            root,
            excluded,
            parts: Vec::new(),
            passed: Vec::new(),
            seen: HashSet::new(),
        };
        if found.is_dir() {
            walk.add_all()?;
        } else if found.is_file()
            && probe(root)?.1
            && let Some(members) = members_of(root)?
        {
            walk.seen.insert(identity(found));
            walk.add_members(root, members)?;
        } else {
            return Ok(None);
        }
        Ok(Some(walk))
    }

    /// Links are followed last, so that a file with two names is read under its own.
    fn add_all(&mut self) -> Result<()> {
        let mut links = self.add_tree(self.root, false)?;
        while !links.is_empty() {
            sort(&mut links);
            for link in std::mem::take(&mut links) {
                links.extend(self.follow(link)?);
            }
        }
        let parts = &mut self.parts;
        parts.sort_by(|left, right| natural(&left.name, &right.name));
        Ok(())
    }

    /// Adds or passes over the target of a link. Gives the links that a linked folder holds.
    fn follow(&mut self, link: PathBuf) -> Result<Vec<PathBuf>> {
        let (relative, found) = (self.relative(&link), fs::metadata(&link));
        let is_above = |folder: PathBuf| {
            let mut ours = link.ancestors().skip(1).take(relative.components().count());
            ours.any(|ours| {
                ours.canonicalize()
                    .is_ok_and(|real| real.starts_with(&folder))
            })
        };
        let by_name = match &found {
            Ok(found) if found.is_dir() => reason_against_all(relative, self.excluded),
            _ => reason_against(relative, self.excluded),
        };
        let reason = match found {
            _ if let Some(reason) = by_name => reason,
            Err(error) if Errno::from_io_error(&error) == Some(Errno::LOOP) => LOOP,
            Err(error) => return Err(error).with_context(|| cannot_read(&link)),
            Ok(found) if found.is_dir() && link.canonicalize().is_ok_and(is_above) => LOOP,
            Ok(found) if self.seen.contains(&identity(&found)) => READ_ALREADY,
            Ok(found) if found.is_dir() => return self.add_tree(&link, true),
            Ok(found) if found.is_file() => {
                return self.add_files(vec![link], true).map(|()| vec![]);
            }
            Ok(_) => NO_FILE,
        };
        self.pass(&link, reason);
        Ok(Vec::new())
    }

    /// Adds everything below a folder except the links, which are returned.
    fn add_tree(&mut self, top: &Path, is_linked: bool) -> Result<Vec<PathBuf>> {
        let (mut files, mut links) = (Vec::new(), Vec::new());
        let mut entries = WalkDir::new(top).into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(top).to_owned();
                    let reason = reason_against_all(self.relative(&path), self.excluded);
                    let cause = error.io_error().map_or(LOOP.into(), ToString::to_string);
                    let failure = || format!("{}: {cause}", cannot_read(&path));
                    self.pass(&path, reason.with_context(failure)?);
                    continue;
                }
            };
            let (kind, path) = (entry.file_type(), entry.path());
            if kind.is_dir() || entry.depth() == 0 {
                if reason_against_all(self.relative(path), self.excluded).is_some() {
                    continue;
                }
                let found = fs::metadata(path).with_context(|| cannot_read(path))?;
                if !self.seen.insert(identity(&found)) && is_linked {
                    self.pass(path, READ_ALREADY);
                    entries.skip_current_dir();
                }
            } else if kind.is_symlink() {
                links.push(entry.into_path());
            } else if let Some(reason) = reason_against(self.relative(path), self.excluded) {
                self.pass(path, reason);
            } else if kind.is_file() {
                files.push(path.to_owned());
            } else {
                self.pass(path, NO_FILE);
            }
        }
        sort(&mut files);
        self.add_files(files, is_linked)?;
        Ok(links)
    }

    fn add_files(&mut self, paths: Vec<PathBuf>, is_linked: bool) -> Result<()> {
        self.parts.reserve(paths.len());
        let mut paths = paths.into_iter();
        while paths.len() > 0 {
            let some = Vec::from_iter(paths.by_ref().take(PROBED_AT_ONCE));
            let looks: Vec<_> = some.par_iter().map(|path| probe(path)).collect();
            for (path, look) in some.into_iter().zip(looks) {
                let (found, is_zip) = look?;
                if !self.seen.insert(identity(&found)) && is_linked {
                    self.pass(&path, READ_ALREADY);
                } else if is_zip && let Some(members) = members_of(&path)? {
                    self.add_members(&path, members)?;
                } else {
                    self.parts.push(InputFile::in_folder(path, found.len()));
                }
            }
        }
        Ok(())
    }

    fn add_members(&mut self, zip: &Path, mut members: Vec<ListedMember>) -> Result<()> {
        members.par_sort_unstable_by(|l, r| natural(&l.name, &r.name));
        let (zip_name, relative) = (zip.to_string_lossy(), self.relative(zip));
        let (zip, first) = (Arc::new(zip.to_owned()), self.parts.len());
        self.parts.reserve(members.len());
        for listed in members {
            let name = [&*zip_name, &listed.name].join("/");
            let by_name = reason_against(&relative.join(&listed.name), self.excluded);
            if let Some(reason) = by_name.or(listed.is_link.then_some("a link in a zip")) {
                self.passed.push((name, reason));
                continue;
            }
            listed
                .check_readable()
                .with_context(|| format!("cannot read {name}"))?;
            ensure!(
                self.parts[first..]
                    .last()
                    .is_none_or(|last| last.name != name),
                "{name} is in its zip twice; unzip the one that counts, or leave both out with --exclude"
            );
            self.parts.push(InputFile::in_zip(
                zip.clone(),
                listed.member,
                name,
                listed.len,
            ));
        }
        Ok(())
    }

    fn relative<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.root).unwrap_or(path)
    }

    fn pass(&mut self, path: &Path, reason: &'static str) {
        self.passed.push((path.to_string_lossy().into(), reason));
    }
}

fn sort(paths: &mut [PathBuf]) {
    paths.par_sort_unstable_by(|left, right| natural(left, right));
}

/// The metadata of a regular file, and whether the file starts like a zip.
fn probe(path: &Path) -> Result<(Metadata, bool)> {
    let look = || {
        let (file, mut start) = (File::open(path)?, [0; 4]);
        file.read_at(&mut start, 0)?;
        std::io::Result::Ok((file.metadata()?, sniff::is_zip(&start)))
    };
    look().with_context(|| cannot_read(path))
}

fn members_of(zip: &Path) -> Result<Option<Vec<ListedMember>>> {
    let list = || archive::members(File::open(zip)?);
    list().with_context(|| cannot_read(zip))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
