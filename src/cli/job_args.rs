//! Reads the `args` of a job in `croupier.toml`, which are those of a scoring command.

use anyhow::{Result, bail, ensure};

use super::scoring::ScoringCommand;
use crate::folder::Invocation;
use crate::jobs::SideTable;

pub fn parse_job(args: &[String]) -> Result<Invocation> {
    ensure!(
        !args.is_empty(),
        "args must start with a scoring command, such as \"poker\""
    );
    let command = ScoringCommand::parse(migrated(args))?;
    let options = &command.options;
    ensure!(
        options.files.is_empty()
            && options.output.is_none()
            && options.totals.is_none()
            && options.report.is_none()
            && options.shard.is_none()
            && options.running.is_default()
            && command.typed().is_none(),
        "a job takes no files, typed items, --output, --totals, --report, --shard, --threads, \
         --progress or --quiet; `run` decides those"
    );
    let (invocation, side_table) = command.invocation()?;
    if let Some(SideTable { flag, .. }) = side_table {
        bail!("a job takes no {flag}; `run` decides which files are written");
    }
    Ok(invocation)
}

/// Drops the flags that earlier releases accepted and ignored, since a stored `croupier.toml` must
/// keep working.
fn migrated(args: &[String]) -> Vec<&String> {
    let (retired, takes_value): (&[&str], _) = match &*args[0] {
        "poker" => (&["--single-deck"], false),
        "equity" => (&["--single-deck", "--explain"], false),
        "shanten" | "discard" | "kakuro" => (&["--explain"], false),
        "history" => (
            &[
                "--delimiter",
                "--input-header",
                "--add-key",
                "--ignore-column",
            ],
            true,
        ),
        _ => (&[], false),
    };
    let (mut kept, mut words) = (Vec::new(), args.iter());
    while let Some(word) = words.next() {
        if !retired.contains(&word.split('=').next().unwrap_or_default()) {
            kept.push(word);
        } else if takes_value && !word.contains('=') {
            words.next();
        }
    }
    kept
}
