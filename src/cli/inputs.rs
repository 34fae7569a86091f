//! The files that a command is given, and keeping its outputs off them.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::console;
use super::options::Running;
use crate::engine::Input;
use crate::files::{is_standard_output, would_replace};

/// The files that were named, or else standard input.
pub fn inputs_of(files: &[PathBuf], running: &Running) -> Result<Vec<Input>> {
    if files.is_empty() && io::stdin().is_terminal() && !running.quiet {
        console::say([
            "Reading rows from the keyboard; Ctrl-D ends them. See --help for files.".into(),
        ]);
    }
    let input = |path: PathBuf| {
        let (name, size) = (name_of(&path), size_of_file(&path)?);
        ensure!(
            !is_standard_output(on_disk(&path)),
            "{name} is both an input and standard output; write to another file, or use -o"
        );
        Ok(Input { path, name, size })
    };
    let standard_input = files.is_empty().then(|| "-".into());
    files
        .iter()
        .cloned()
        .chain(standard_input)
        .map(input)
        .collect()
}

/// `None` if any is a pipe.
pub fn total_size(inputs: &[Input]) -> Option<u64> {
    inputs.iter().map(|input| input.size).sum()
}

pub fn would_replace_input(output: &Path, inputs: &[Input]) -> bool {
    let replaces = |input: &Input| would_replace(output, on_disk(&input.path));
    output != "-" && inputs.iter().any(replaces)
}

/// How messages and results name an input.
pub fn name_of(path: &Path) -> String {
    if path == "-" {
        "stdin".to_owned()
    } else {
        path.display().to_string()
    }
}

/// `None` for a pipe. A missing file fails here, before any output.
pub fn size_of_file(path: &Path) -> Result<Option<u64>> {
    let found = if path == "-" {
        fs::metadata("/dev/stdin").ok()
    } else {
        Some(fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?)
    };
    let is_folder = found.as_ref().is_some_and(fs::Metadata::is_dir);
    ensure!(
        !is_folder,
        "{} is a folder; `croupier run` scores folders",
        path.display()
    );
    Ok(found.filter(fs::Metadata::is_file).map(|found| found.len()))
}

/// Where an input can be looked at.
fn on_disk(path: &Path) -> &Path {
    if path == "-" {
        "/dev/stdin".as_ref()
    } else {
        path
    }
}
