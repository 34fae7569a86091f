//! The scoring commands, on the command line and in `croupier.toml`.

use anyhow::{Result, anyhow, bail, ensure};
use clap::{ArgMatches, Args, FromArgMatches, Parser};

use super::options::{FileOptions, ReadingOptions};
use crate::folder::Task;
use crate::jobs::{self, COMMANDS, Listed};
use crate::table::{Digest, Framing};

/// One of the registry's commands, with its arguments.
pub struct ScoringCommand {
    pub listed: &'static Listed,
    pub matches: ArgMatches,
    pub options: FileOptions,
}

impl ScoringCommand {
    pub fn has_typed_item(&self) -> bool {
        self.listed
            .about
            .typed_flag
            .is_some_and(|flag| self.matches.contains_id(flag))
    }

    pub fn task(&self) -> Result<Task> {
        (self.listed.review)(&self.matches)?;
        Ok(Task {
            command: (self.listed.with_flags)(&self.matches),
            settings: self.options.settings()?,
        })
    }
}

impl clap::Subcommand for ScoringCommand {
    fn augment_subcommands(parent: clap::Command) -> clap::Command {
        parent.subcommands(COMMANDS.iter().map(|Listed { about, .. }| {
            let examples = about
                .examples
                .map(|args| format!("\n  croupier {} {args}", about.name));
            clap::Command::new(about.name)
                .about(about.summary)
                .after_help(format!("Examples:{}", examples.concat()))
                // A run builds only its own command's flags.
                .defer(add_flags)
        }))
    }

    fn augment_subcommands_for_update(parent: clap::Command) -> clap::Command {
        Self::augment_subcommands(parent)
    }

    fn has_subcommand(name: &str) -> bool {
        jobs::named(name).is_some()
    }
}

fn add_flags(command: clap::Command) -> clap::Command {
    let listed = jobs::named(command.get_name()).expect("it came from the registry");
    let command = FileOptions::augment_args((listed.add_flags)(command));
    // The flags' structs leave their own doc comments there.
    let command = command.about(listed.about.summary).long_about(None);
    let reads_logs = matches!((listed.with_defaults)().framing(""), Framing::Log(_));
    command.mut_args(|flag| {
        let id = flag.get_id().as_str();
        if Some(id) == listed.about.typed_flag {
            flag.conflicts_with_all(["files", "totals", "output_format"])
        } else if reads_logs && ReadingOptions::OF_TABLES.contains(&id) {
            flag.hide(true)
        } else {
            flag
        }
    })
}

impl FromArgMatches for ScoringCommand {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (name, matches) = matches.subcommand().expect("a command is required");
        Ok(Self {
            listed: jobs::named(name).expect("it came from the registry"),
            options: FileOptions::from_arg_matches(matches)?,
            matches: matches.clone(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

/// The `args` of a job in `croupier.toml`.
#[derive(Parser)]
#[command(name = "args", no_binary_name = true, disable_help_subcommand = true)]
struct JobArgs {
    #[command(subcommand)]
    command: ScoringCommand,
}

pub fn parse_job(args: &[String]) -> Result<Task> {
    ensure!(
        !args.is_empty(),
        "args must start with a scoring command, such as \"poker\""
    );
    let parsed = JobArgs::try_parse_from(args).map_err(|error| {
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
            && !command.has_typed_item(),
        "a job takes no files, typed items, --output, --totals, --shard, --threads, --progress or \
         --quiet; `run` decides those"
    );
    let task = command.task()?;
    if let Some((flag, _)) = task.command.digest().map(Digest::target) {
        bail!("a job takes no {flag}; `run` decides which files are written");
    }
    Ok(task)
}
