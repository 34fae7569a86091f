//! The files that a command is given, and keeping its outputs off them.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::console;
use super::options::ReadingOptions;
use super::running::Running;
use crate::inputs::{InputFile, Listing};

pub const OWN_FILE: &str = "give it a file of its own";

/// The files, folders and zips that were named, or else standard input.
pub fn inputs_of(
    paths: &[PathBuf],
    reading: &ReadingOptions,
    running: &Running,
) -> Result<Listing> {
    if paths.is_empty() && io::stdin().is_terminal() && !running.quiet {
        console::say([
            "Reading rows from the keyboard; Ctrl-D ends them. See --help for files.".into(),
        ]);
    }
    let stdin = ["-".into()];
    let paths = if paths.is_empty() { &stdin } else { paths };
    Listing::of(paths, &reading.exclude, reading.encoding)
}

/// Refuses an output that would overwrite an input, or land in an input folder.
pub fn keep_off(inputs: &Listing, flag: &str, output: Option<&Path>) -> Result<()> {
    match inputs.files.iter().find(|input| input.is_at(output)) {
        Some(InputFile { name, .. }) => bail!("{flag} would overwrite {name}; {OWN_FILE}"),
        None => output.map_or(Ok(()), |output| inputs.keep_out(flag, output)),
    }
}
