//! Finds the files to score, and says why the others are not.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail};
use walkdir::{DirEntry, WalkDir};

use super::config::Config;
use super::names::{self, REPORT, STATE, SUMMARY, is_scorable};
use super::request::{LEADS_OUT, RunRequest};
use crate::files::{Identity, identity};
use crate::inputs::CONFIG_FILE;
use crate::report::{Entry, State};

/// A file to bring up to date.
pub struct FoundFile {
    /// The path below the input folder.
    pub relative: PathBuf,
    /// `relative` as text.
    pub name: String,
    pub len: u64,
    /// Where the file's results and totals go.
    pub outputs: [PathBuf; 2],
    pub identity: Identity,
    is_young: bool,
}

/// The files to score, and entries for those that are ignored, waiting or already failed.
pub fn inputs(request: &RunRequest, config: &Config) -> Result<(Vec<FoundFile>, Vec<Entry>)> {
    let inputs = request.inputs.canonicalize()?;
    let outputs = request.outputs.canonicalize()?;
    let output_folder = identity(&outputs.metadata()?);
    let is_below_outputs = inputs.starts_with(&outputs);
    // Finding a real path takes time quadratic in its depth, so it is done only for links.
    let is_output = |found: &DirEntry| {
        if found.path_is_symlink() {
            return fs::canonicalize(found.path()).is_ok_and(|real| real.starts_with(&outputs));
        }
        let is_the_folder = |folder| identity(&folder) == output_folder;
        found.file_type().is_dir() && found.path().metadata().is_ok_and(is_the_folder)
    };
    let is_visible = |found: &DirEntry| {
        found.depth() == 0 || !is_hidden(found.path()) && (is_below_outputs || !is_output(found))
    };
    let walk = WalkDir::new(request.inputs).follow_links(true);
    // Results mirror the input's folders, and must not land on a reserved path.
    let mut reserved = vec![Path::new(REPORT), Path::new(SUMMARY)];
    reserved.extend(inputs.strip_prefix(&outputs));

    let (mut files, mut entries) = (Vec::new(), Vec::new());
    let mut walk = walk
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_visible);
    while let Some(found) = walk.next() {
        let may_be_link = found.as_ref().map_or(true, DirEntry::path_is_symlink);
        let is_entered = found.as_ref().is_ok_and(|found| found.file_type().is_dir());
        let (path, found) = inspect(found, request.inputs);
        let is_forbidden = may_be_link && request.forbids(&path);
        if is_forbidden && is_entered {
            walk.skip_current_dir();
        }
        let relative = path.strip_prefix(request.inputs).unwrap_or(&path);
        let name = names::to_text(relative);
        let is_wanted = is_scorable(relative) && !config.excludes(relative);
        let failed = |cause: String| Entry::failed(&name, &anyhow!(cause));
        let folder = relative.parent().unwrap_or("".as_ref());
        let in_the_way = reserved.iter().find(|&taken| folder.starts_with(taken));
        let is_wanted_folder = || path.is_dir() && !config.excludes(&relative.join("*"));
        entries.push(match found {
            Err(_) if is_hidden(&path) => continue,
            _ if is_forbidden && (is_wanted || is_wanted_folder()) => {
                Entry::ignored(&name, LEADS_OUT)
            }
            _ if is_forbidden => Entry::new(&name, State::Ignored),
            Ok(found) if found.is_dir() || relative == CONFIG_FILE => continue,
            // A pipe or a device could keep a scheduled run waiting for ever.
            Ok(found) if !found.is_file() || !is_wanted => Entry::new(&name, State::Ignored),
            Ok(_) if let Some(taken) = in_the_way => {
                let taken = request.outputs.join(taken);
                failed(format!(
                    "the results of {name} would land in {}; rename its folder",
                    taken.display()
                ))
            }
            Ok(found) => {
                let format = config.format(relative);
                files.push(FoundFile {
                    outputs: names::output_paths(request.outputs, relative, format),
                    len: found.len(),
                    identity: identity(&found),
                    is_young: is_young(&found, request),
                    relative: relative.to_owned(),
                    name,
                });
                continue;
            }
            Err(cause) if is_wanted || is_wanted_folder() => {
                failed(format!("cannot read {}: {cause}", path.display()))
            }
            Err(_) => Entry::new(&name, State::Ignored),
        });
    }
    set_aside_destructive(request, &mut files, &mut entries)?;
    Ok((set_aside_clashing_and_young(files, &mut entries), entries))
}

/// Fails both files when one input's output is a link to another input, which may hold only earlier
/// results. If the report, the summary or the state file is such a link, the whole run fails.
fn set_aside_destructive(
    request: &RunRequest,
    files: &mut Vec<FoundFile>,
    entries: &mut Vec<Entry>,
) -> Result<()> {
    let path_of = |file: &FoundFile| request.inputs.join(&file.relative);
    let identities = files.iter().map(|file| (file.identity, path_of(file)));
    let mut inputs: HashMap<Identity, PathBuf> = identities.collect();
    let config = request.inputs.join(CONFIG_FILE);
    if let Ok(found) = config.metadata() {
        inputs.insert(identity(&found), config);
    }
    let destroyed_by = |output: &Path| {
        let input = inputs.get(&identity(&output.metadata().ok()?))?;
        // A hard link loses nothing when its twin is replaced.
        (input.canonicalize().ok() == output.canonicalize().ok()).then(|| {
            let (from, to) = (output.display(), input.display());
            let cause = format!("{from} leads to the input {to}; remove the link");
            (input, cause)
        })
    };
    for name in [REPORT, SUMMARY, STATE] {
        if let Some((_, cause)) = destroyed_by(&request.outputs.join(name)) {
            bail!(cause);
        }
    }
    let mut causes = HashMap::new();
    for file in files.iter() {
        for (input, cause) in file.outputs.iter().filter_map(|path| destroyed_by(path)) {
            let (target, linked) = (input.display(), &file.name);
            let doubt = format!(
                "{target} may hold only the results of {linked}, whose output leads to it; remove the link"
            );
            causes.entry(input.clone()).or_insert(doubt);
            causes.insert(path_of(file), cause);
        }
    }
    files.retain(|file| {
        let cause = causes.remove(&path_of(file));
        let failed = cause.map(|cause| Entry::failed(&file.name, &anyhow!(cause)));
        failed.map(|entry| entries.push(entry)).is_none()
    });
    Ok(())
}

/// The path of an entry of the walk, and its metadata or the reason why it has none.
fn inspect(
    found: Result<DirEntry, walkdir::Error>,
    root: &Path,
) -> (PathBuf, Result<Metadata, String>) {
    match found {
        Ok(found) => {
            let metadata = found.path().metadata().map_err(|error| error.to_string());
            (found.into_path(), metadata)
        }
        Err(error) => {
            let cause = error
                .io_error()
                .map_or("it links to a folder above it".into(), ToString::to_string);
            (error.path().unwrap_or(root).to_owned(), Err(cause))
        }
    }
}

/// Fails the files that would share an output, and leaves the young ones waiting. Gives the others.
fn set_aside_clashing_and_young(files: Vec<FoundFile>, entries: &mut Vec<Entry>) -> Vec<FoundFile> {
    let mut claims = BTreeMap::<PathBuf, Vec<FoundFile>>::new();
    for file in files {
        let totals = file.outputs[1].clone();
        claims.entry(totals).or_default().push(file);
    }
    let mut ready = Vec::new();
    for mut rivals in claims.into_values() {
        match &rivals[..] {
            [only] if only.is_young => entries.push(Entry::new(&only.name, State::Waiting)),
            [_] => ready.append(&mut rivals),
            _ => {
                let names: Vec<&str> = rivals.iter().map(|file| &*file.name).collect();
                let results = rivals[0].outputs[0].display();
                for name in &names {
                    let others = names.iter().copied().filter(|other| other != name);
                    let others = Vec::from_iter(others).join(" and ");
                    let error = anyhow!(
                        "{name} would share the output {results} with {others}; rename one"
                    );
                    entries.push(Entry::failed(name, &error));
                }
            }
        }
    }
    ready
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether the file changed within `--min-age` of now, in either direction. A file dated in the
/// future could otherwise wait for years.
fn is_young(found: &Metadata, request: &RunRequest) -> bool {
    let age = |time: SystemTime| time.elapsed().unwrap_or_else(|ahead| ahead.duration());
    found
        .modified()
        .map(age)
        .is_ok_and(|age| age < request.min_age)
}
