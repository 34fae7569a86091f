//! The flags of `generate` that apply only to some kinds of input.

use anyhow::{Result, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, FromArgMatches};

use crate::jobs::{COMMANDS, Command, Recipe};

/// The flags of all the commands' generators. Several commands may share a flag.
pub struct GeneratorFlags(ArgMatches);

fn flags_of(command: &Command) -> Vec<Arg> {
    let command = (command.generator.add_flags)(clap::Command::new(command.name));
    command.get_arguments().cloned().collect()
}

impl Args for GeneratorFlags {
    fn augment_args(mut command: clap::Command) -> clap::Command {
        for flag in COMMANDS.iter().copied().flat_map(flags_of) {
            let is_new = |other: &Arg| other.get_id() != flag.get_id();
            if command.get_arguments().all(is_new) {
                command = command.arg(flag.display_order(None));
            }
        }
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for GeneratorFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}

impl GeneratorFlags {
    /// Refuses a flag that only other commands have.
    pub fn recipe(&self, command: &Command) -> Result<Recipe> {
        let own = flags_of(command);
        for flag in COMMANDS.iter().copied().flat_map(flags_of) {
            let is_given =
                self.0.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
            let applies = own.iter().any(|own| own.get_id() == flag.get_id());
            let name = flag.get_long().unwrap_or_default();
            ensure!(
                applies || !is_given,
                "--{name} does not apply to this kind of input"
            );
        }
        (command.generator.recipe)(&self.0)
    }
}
