//! The scoring commands of the registry, as the command line has them.

use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};

use super::options::{FileOptions, TableOptions};
use crate::folder::Invocation;
use crate::jobs::{self, COMMANDS, Command, Configured, SideTable, Typed};
use crate::scorer::Task;

/// One of the registry's commands, with its arguments.
pub struct ScoringCommand {
    pub command: &'static Command,
    pub matches: ArgMatches,
    pub options: FileOptions,
    table: TableOptions,
}

impl ScoringCommand {
    /// The parser of a command's name and its arguments, apart from the rest of the command line.
    pub fn parser() -> clap::Command {
        let parser = clap::Command::new("args").no_binary_name(true);
        Self::augment_subcommands(
            parser
                .subcommand_required(true)
                .disable_help_subcommand(true),
        )
    }

    /// Its errors are one line each, without clap's usage.
    pub fn parse(args: Vec<impl Into<OsString> + Clone>) -> Result<Self> {
        let matches = Self::parser().try_get_matches_from(args);
        let parsed = matches.and_then(|matches| Self::from_arg_matches(&matches));
        parsed.map_err(|error| {
            let message = error.to_string();
            let paragraph = message.split("\n\n").next().unwrap_or_default();
            let cause = paragraph.trim_start_matches("error: ");
            if error.use_stderr() {
                anyhow!(cause.split_whitespace().collect::<Vec<_>>().join(" "))
            } else {
                anyhow!("a job cannot ask for help")
            }
        })
    }

    /// How to answer the typed item, if there is one.
    pub fn typed(&self) -> Option<&Typed> {
        let typed = self.command.typed.as_ref();
        typed.filter(|typed| self.matches.contains_id(typed.flag))
    }

    pub fn invocation(&self) -> Result<(Invocation, Option<SideTable>)> {
        let Configured { job, side_table } = (self.command.configure)(&self.matches)?;
        let options = self.options.score_options(&self.table);
        let invocation = Invocation {
            command: self.command,
            task: Task { job, options },
            overrides: self.options.overrides(&self.table),
            excluded: self.options.reading.exclude.clone(),
            output: self.options.pipeline_options()?,
        };
        Ok((invocation, side_table))
    }
}

impl Subcommand for ScoringCommand {
    fn augment_subcommands(parent: clap::Command) -> clap::Command {
        parent.subcommands(COMMANDS.iter().map(|command| {
            let example = |args| format!("\n  croupier {} {args}", command.name);
            let examples = command.examples.map(example).concat();
            clap::Command::new(command.name)
                .about(command.summary)
                .after_help(format!("Examples:{examples}"))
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

fn add_flags(parser: clap::Command) -> clap::Command {
    let command = jobs::named(parser.get_name()).expect("it came from the registry");
    let mut parser = (command.add_flags)(parser);
    if command.reads_tables {
        parser = TableOptions::augment_args(parser);
    }
    // The flags' structs leave their own doc comments there.
    let parser = FileOptions::augment_args(parser)
        .about(command.summary)
        .long_about(None);
    let typed_flag = command.typed.as_ref().map(|typed| typed.flag);
    // Unlike `mut_arg`, this keeps the flags in their order.
    parser.mut_args(|flag| match typed_flag {
        Some(id) if flag.get_id() == id => {
            flag.conflicts_with_all(["files", "totals", "report", "output_format"])
        }
        _ => flag,
    })
}

impl FromArgMatches for ScoringCommand {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (name, matches) = matches.subcommand().expect("a command is required");
        let command = jobs::named(name).expect("it came from the registry");
        let table = command
            .reads_tables
            .then(|| TableOptions::from_arg_matches(matches));
        Ok(Self {
            command,
            table: table.transpose()?.unwrap_or_default(),
            options: FileOptions::from_arg_matches(matches)?,
            matches: matches.clone(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}
