//! Reads the `args` of a job in `croupier.toml`, which are those of a scoring command.

use anyhow::{Result, anyhow, bail, ensure};
use clap::Parser;

use super::scoring::ScoringCommand;
use crate::folder::Invocation;
use crate::jobs::SideTable;

#[derive(Parser)]
#[command(name = "args", no_binary_name = true, disable_help_subcommand = true)]
struct JobArgs {
    #[command(subcommand)]
    command: ScoringCommand,
}

pub fn parse_job(args: &[String]) -> Result<Invocation> {
    ensure!(
        !args.is_empty(),
        "args must start with a scoring command, such as \"poker\""
    );
    let parsed = JobArgs::try_parse_from(migrated(args)).map_err(|error| {
        let message = error.to_string();
        let cause = message
            .split("\n\n")
            .next()
            .unwrap_or_default()
            .trim_start_matches("error: ");
        if error.use_stderr() {
            anyhow!(cause.split_whitespace().collect::<Vec<_>>().join(" "))
        } else {
            anyhow!("a job cannot ask for help")
        }
    })?;
    let (command, options) = (&parsed.command, &parsed.command.options);
    ensure!(
        options.files.is_empty()
            && options.output.is_none()
            && options.totals.is_none()
            && options.shard.is_none()
            && options.running.is_default()
            && command.typed().is_none(),
        "a job takes no files, typed items, --output, --totals, --shard, --threads, --progress or \
         --quiet; `run` decides those"
    );
    let (invocation, side_table) = command.invocation()?;
    if let Some(SideTable { flag, .. }) = side_table {
        bail!("a job takes no {flag}; `run` decides which files are written");
    }
    Ok(invocation)
}

/// Flags that did nothing for a command and that it no longer takes, each with its number of values.
/// A `croupier.toml` that was stored with them must still open.
const RETIRED_FLAGS: [(&str, &str, usize); 9] = [
    ("poker", "--single-deck", 0),
    ("equity", "--single-deck", 0),
    ("equity", "--explain", 0),
    ("shanten", "--explain", 0),
    ("discard", "--explain", 0),
    ("history", "--delimiter", 1),
    ("history", "--input-header", 1),
    ("history", "--add-key", 1),
    ("history", "--ignore-column", 1),
];

fn migrated(args: &[String]) -> Vec<&String> {
    let (mut kept, mut words) = (Vec::new(), args.iter());
    while let Some(word) = words.next() {
        let (flag, has_value) = word
            .split_once('=')
            .map_or((&**word, false), |(flag, _)| (flag, true));
        match RETIRED_FLAGS
            .iter()
            .find(|retired| (retired.0, retired.1) == (&args[0], flag))
        {
            Some(&(.., values)) if !has_value => words.by_ref().take(values).for_each(drop),
            Some(_) => {}
            None => kept.push(word),
        }
    }
    kept
}
