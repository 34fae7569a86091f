//! Finds the files to score, and says why the others are not.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use walkdir::{DirEntry, WalkDir};

use super::config::{self, Config};
use super::{Entry, Request, State};
use crate::pipeline::Compression;

const EXTENSIONS: [&str; 6] = ["csv", "tsv", "txt", "data", "json", "kakuro"];

/// A file to bring up to date.
pub struct Input {
    /// The path below the input folder, and the same as text.
    pub relative: PathBuf,
    pub name: String,
    pub len: u64,
    /// Its results and its totals.
    pub outputs: [PathBuf; 2],
    is_young: bool,
}

/// The results and totals files for the input at `relative`.
pub fn output_paths(outputs: &Path, relative: &Path) -> [PathBuf; 2] {
    let plain = Compression::strip_extension(relative);
    ["results.csv", "totals.csv"].map(|ending| outputs.join(plain.with_extension(ending)))
}

/// The files to score, and entries for those that are ignored, waiting or already failed.
pub fn inputs(request: &Request, config: &Config) -> (Vec<Input>, Vec<Entry>) {
    let identity = |found: Metadata| (found.dev(), found.ino());
    let outputs = request.outputs.metadata().ok().map(identity);
    let is_visible = |found: &DirEntry| {
        let is_outputs =
            found.file_type().is_dir() && found.path().metadata().ok().map(identity) == outputs;
        found.depth() == 0 || !(is_hidden(found.path()) || is_outputs)
    };
    let walk = WalkDir::new(request.inputs)
        .follow_links(true)
        .sort_by_file_name();
    let (mut files, mut entries) = (Vec::new(), Vec::new());
    for found in walk.into_iter().filter_entry(is_visible) {
        let path = found
            .as_ref()
            .map_or_else(|error| error.path(), |found| Some(found.path()));
        let path = path.unwrap_or(request.inputs).to_owned();
        let relative = path
            .strip_prefix(request.inputs)
            .unwrap_or(&path)
            .to_owned();
        let name = relative.to_string_lossy().into_owned();
        let is_wanted = is_scorable(&relative) && !config.excludes(&relative);
        let cause = |error: walkdir::Error| {
            error
                .io_error()
                .map_or("it links to a folder above it".into(), ToString::to_string)
        };
        match found
            .map_err(cause)
            .and_then(|_| path.metadata().map_err(|error| error.to_string()))
        {
            Ok(found) if found.is_dir() || relative == Path::new(config::FILE_NAME) => {}
            // A pipe or a device could keep a scheduled run waiting for ever.
            Ok(found) if !found.is_file() || !is_wanted => {
                entries.push(Entry::new(&name, State::Ignored))
            }
            Ok(found) => files.push(Input {
                outputs: output_paths(request.outputs, &relative),
                len: found.len(),
                is_young: is_young(&found, request),
                relative,
                name,
            }),
            Err(_) if is_hidden(&path) => {}
            Err(_) if config.excludes(&relative) || !(is_wanted || path.is_dir()) => {
                entries.push(Entry::new(&name, State::Ignored));
            }
            Err(cause) => {
                entries.push(Entry::failed(
                    &name,
                    &anyhow!("cannot read {}: {cause}", path.display()),
                ));
            }
        }
    }
    (set_aside_clashing_and_young(files, &mut entries), entries)
}

fn set_aside_clashing_and_young(files: Vec<Input>, entries: &mut Vec<Entry>) -> Vec<Input> {
    let mut claims = BTreeMap::<PathBuf, Vec<Input>>::new();
    for file in files {
        claims
            .entry(file.outputs[0].clone())
            .or_default()
            .push(file);
    }
    let mut ready = Vec::new();
    for (results, mut rivals) in claims {
        match &rivals[..] {
            [only] if only.is_young => entries.push(Entry::new(&only.name, State::Waiting)),
            [_] => ready.append(&mut rivals),
            _ => {
                let names: Vec<&str> = rivals.iter().map(|file| &*file.name).collect();
                let (all, results) = (names.join(" and "), results.display());
                let error = anyhow!("{all} would share the output {results}; rename one");
                entries.extend(names.iter().map(|name| Entry::failed(name, &error)));
            }
        }
    }
    ready
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_scorable(path: &Path) -> bool {
    let path = Compression::strip_extension(path);
    let extension = path.extension().unwrap_or_default();
    let is_readme = path
        .file_stem()
        .is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
    !is_readme
        && EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
}

/// A file dated in the future is as far from now as one in the past, or it could wait for years.
fn is_young(found: &Metadata, request: &Request) -> bool {
    let age = found
        .modified()
        .map(|time| time.elapsed().unwrap_or_else(|ahead| ahead.duration()));
    age.is_ok_and(|age| age < request.min_age)
}
