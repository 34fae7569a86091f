//! The files that a command is given, and keeping its outputs off them.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::console;
use super::running::Running;

use crate::files::{is_same_file, is_standard_output};
use crate::inputs::InputFile;

pub const OWN_FILE: &str = "give it a file of its own";

/// The files that were named, or else standard input.
pub fn inputs_of(files: &[PathBuf], running: &Running) -> Result<Vec<InputFile>> {
    if !files.is_empty() {
        return files.iter().map(|path| input_at(path)).collect();
    }
    if io::stdin().is_terminal() && !running.quiet {
        console::say([
            "Reading rows from the keyboard; Ctrl-D ends them. See --help for files.".into(),
        ]);
    }
    Ok(vec![input_at("-".as_ref())?])
}

/// A missing file fails here, before any output.
pub fn input_at(path: &Path) -> Result<InputFile> {
    let found = fs::metadata(on_disk(path));
    let (name, found) = if path == "-" {
        ("stdin".to_owned(), found.ok())
    } else {
        let name = path.display().to_string();
        let found = found.with_context(|| format!("cannot read {name}"))?;
        (name, Some(found))
    };
    ensure!(
        !found.as_ref().is_some_and(fs::Metadata::is_dir),
        "{name} is a folder; `croupier run` scores folders"
    );
    ensure!(
        !is_standard_output(on_disk(path)),
        "{name} is both an input and standard output; write to another file"
    );
    Ok(InputFile {
        path: path.to_owned(),
        name,
        size: found.filter(fs::Metadata::is_file).map(|found| found.len()),
    })
}

/// `None` if any is a pipe.
pub fn total_size(inputs: &[InputFile]) -> Option<u64> {
    inputs.iter().map(|input| input.size).sum()
}

/// Whether `output` is that input's file, under any name.
pub fn is_output(input: &InputFile, output: Option<&Path>) -> bool {
    output.is_some_and(|output| output != "-" && is_same_file(output, on_disk(&input.path)))
}

/// Refuses an output that holds nothing of the inputs, if it is one of them.
pub fn keep_off(inputs: &[InputFile], flag: &str, output: Option<&Path>) -> Result<()> {
    match inputs.iter().find(|input| is_output(input, output)) {
        Some(InputFile { name, .. }) => bail!("{flag} would overwrite {name}; {OWN_FILE}"),
        None => Ok(()),
    }
}

/// Where an input can be looked at.
fn on_disk(path: &Path) -> &Path {
    let stdin = Path::new("/dev/stdin");
    if path == "-" { stdin } else { path }
}
