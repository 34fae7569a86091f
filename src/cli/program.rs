//! Reads the arguments, runs their command, and turns its outcome into an exit code.

use std::panic;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use super::args::{Cli, CliCommand};
use super::running::Threads;
use super::{Exit, console, export, generate, inspect, manual, merge, run, score, signals};
use crate::engine::progress;
use crate::files::{ClosedPipe, Sink};
use crate::folder::Busy;
use crate::formats::{catch_panic, is_guarded};

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !is_guarded() {
            report_panic(panic);
        }
    }));
    let outcome = catch_panic(start).unwrap_or_else(|panic| Err(panic.into()));
    let exit = outcome.unwrap_or_else(|error| {
        if error.is::<ClosedPipe>() {
            return Exit::Success;
        }
        console::error(&error);
        let is_busy = error.is::<Busy>();
        if is_busy { Exit::Busy } else { Exit::Failure }
    });
    ExitCode::from(exit as u8)
}

fn start() -> Result<Exit> {
    // The signals' thread settles while the arguments are read. If it starts along with the workers, one of
    // them is often left on this thread's core for a millisecond or more.
    signals::install(progress::start_printing)?;
    match Cli::try_parse() {
        Ok(cli) => dispatch(cli.command),
        Err(error) => Ok(console::usage_error(&error)),
    }
}

fn dispatch(command: CliCommand) -> Result<Exit> {
    command.threads().map(Threads::start).transpose()?;
    match command {
        CliCommand::Score(command) => return score::score(&command),
        CliCommand::Run(options) => return run::run(&options),
        CliCommand::Inspect(options) => return inspect::inspect(&options),
        CliCommand::Export(options) => return export::export(&options),
        CliCommand::Generate(options) => generate::generate(&options)?,
        CliCommand::Merge { totals, output } => merge::merge(&totals, output.as_deref())?,
        CliCommand::Completions { shell } => {
            Sink::open(None)?.publish(&manual::completions(shell))?
        }
        CliCommand::Man => Sink::open(None)?.publish(&manual::page()?)?,
    }
    Ok(Exit::Success)
}
