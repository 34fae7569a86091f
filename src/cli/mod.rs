//! The command line: arguments in; messages and an exit code out.

mod args;
mod console;
mod exit;
mod manual;
mod options;
mod run;
mod score;
mod scoring;
mod signals;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::files::{ClosedPipe, Sink, staged};
use crate::folder::Busy;
use crate::pipeline::Totals;
use crate::pipeline::input::Stream;
use args::{Cli, Subcommand};
use exit::Exit;
#[cfg(any(test, fuzzing))]
pub use scoring::parse_job;

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let exit = dispatch(Cli::parse().command).unwrap_or_else(|error| {
        if error.is::<ClosedPipe>() {
            return Exit::Success;
        }
        console::error(&error);
        if error.is::<Busy>() {
            Exit::Busy
        } else {
            Exit::Failure
        }
    });
    exit.into()
}

fn dispatch(command: Subcommand) -> Result<Exit> {
    signals::install()?;
    match command {
        Subcommand::Score(command) => {
            let (task, options) = command.resolve();
            return score::score(&task, &options);
        }
        Subcommand::Run(options) => return run::run(&options),
        Subcommand::Generate {
            what,
            output,
            threads,
        } => {
            threads.start()?;
            let mut sink = Sink::open(output.as_deref())?;
            what.write_to(&mut sink)?;
            staged::publish(sink.close()?)?;
        }
        Subcommand::Merge { totals, output } => merge(&totals, output.as_deref())?,
        Subcommand::Completions { shell } => Sink::publish(None, &manual::completions(shell))?,
        Subcommand::Man => Sink::publish(None, &manual::page()?)?,
    }
    Ok(Exit::Success)
}

fn merge(paths: &[PathBuf], output: Option<&Path>) -> Result<()> {
    let mut totals = Totals::default();
    for path in paths {
        let stream = Stream::open(path, &score::name_of(path), None)?;
        totals.merge(&Totals::read(&stream)?)?;
    }
    Sink::publish(output, &totals.format_for(output))
}
