//! The command line: arguments in; messages and an exit code out.

mod args;
mod console;
mod exit;
mod export;
mod generate;
mod inputs;
mod inspect;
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

use crate::engine::progress;
use crate::files::{ClosedPipe, Sink};
use crate::folder::Busy;
use crate::formats::{Document, totals};
use crate::table::Totals;
use args::{Cli, Subcommand};
use exit::Exit;
use options::Threads;
#[cfg(any(test, fuzzing))]
pub use scoring::parse_job;

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let exit = start().unwrap_or_else(|error| {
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

fn start() -> Result<Exit> {
    // Its thread settles while the arguments are read. If it starts along with the workers, one of
    // them is often left on this thread's core for a millisecond or more.
    signals::install(progress::start_printing)?;
    match Cli::try_parse() {
        Ok(cli) => dispatch(cli.command),
        Err(error) => Ok(console::usage_error(&error)),
    }
}

fn dispatch(command: Subcommand) -> Result<Exit> {
    command.threads().map(Threads::start).transpose()?;
    match command {
        Subcommand::Score(command) => return score::score(&command),
        Subcommand::Run(options) => return run::run(&options),
        Subcommand::Inspect(options) => return inspect::inspect(&options),
        Subcommand::Export(options) => return export::export(&options),
        Subcommand::Generate(options) => generate::generate(&options)?,
        Subcommand::Merge { totals, output } => merge(&totals, output.as_deref())?,
        Subcommand::Completions { shell } => {
            Sink::open(None)?.publish(&manual::completions(shell))?
        }
        Subcommand::Man => Sink::open(None)?.publish(&manual::page()?)?,
    }
    Ok(Exit::Success)
}

fn merge(paths: &[PathBuf], output: Option<&Path>) -> Result<()> {
    let mut sum = Totals::default();
    for path in paths {
        let document = Document::open(path, &inputs::input_at(path)?.name, None)?;
        sum.merge(&totals::read(&document)?)?;
    }
    Sink::open(output)?.publish(&totals::to_bytes(&sum, output))
}
