//! `--report`: the page of `run` for a scoring command, with all its input as one entry.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::options::FileOptions;
use crate::engine::RunSummary;
use crate::files::means_standard_output;
use crate::formats::check_ending;
use crate::inputs::name_of;
use crate::jobs::{Command, SideTable};
use crate::report::{self, Entry, FileScore, State};

/// An entry names this many of its inputs, and counts the others.
const INPUTS_NAMED: usize = 3;

/// Refuses a path whose ending names another format, and a page that would share standard output.
pub fn check_path(path: &Path, options: &FileOptions, table: Option<&SideTable>) -> Result<()> {
    check_ending(Some(path), "a page of HTML", &["html", "htm"])?;
    let results = options.output.as_deref().unwrap_or("-".as_ref());
    let beside = [options.totals.as_deref(), table.map(|table| &*table.path)];
    let mut others = beside.into_iter().flatten().chain([results]);
    ensure!(
        !means_standard_output(path) || !others.any(means_standard_output),
        "--report cannot share standard output; give the other outputs files, as with -o FILE"
    );
    Ok(())
}

pub fn page(
    command: &Command,
    options: &FileOptions,
    summary: &RunSummary,
    elapsed: Duration,
) -> String {
    let mut name = inputs_in_words(options);
    let mut score = FileScore::new(command, &name, summary, elapsed);
    if let Some(shard) = options.shard {
        name += &format!(", shard {shard}");
        // Exhibits come from the start of the input, which may be in another shard.
        score.exhibits.clear();
    }
    report::page(&[Entry::scored(&name, State::Done, score)], &[])
}

fn inputs_in_words(options: &FileOptions) -> String {
    let named = options.files.iter().take(INPUTS_NAMED);
    let named = Vec::from_iter(named.map(|path| name_of(path))).join(", ");
    match options.files.len() {
        0 => name_of("-".as_ref()),
        1..=INPUTS_NAMED => named,
        all => format!("{named} and {} more", all - INPUTS_NAMED),
    }
}
