//! Reads the arguments, runs their command, and turns its outcome into an exit code.

use std::ffi::OsString;
use std::panic;

use anyhow::Result;
use clap::Parser;

use super::args::{Cli, CliCommand};
use super::running::Threads;
use super::{
    Exit, console, export, generate, inspect, manual, merge, overview, run, score, signals,
};
use crate::engine::progress;
use crate::files::{ClosedPipe, Sink};
use crate::folder::Busy;
use crate::formats::{catch_panic, is_guarded};

/// Runs the program on `args`, of which the first is its name, and gives its exit code.
pub fn main(args: Vec<OsString>) -> u8 {
    hide_guarded_panics();
    let outcome = catch_panic(|| start(args)).unwrap_or_else(|panic| Err(panic.into()));
    let exit = outcome.unwrap_or_else(|error| {
        if error.is::<ClosedPipe>() {
            return Exit::Success;
        }
        console::error(&error);
        let is_busy = error.is::<Busy>();
        if is_busy { Exit::Busy } else { Exit::Failure }
    });
    exit as u8
}

/// Silences the panics of libraries on damaged files, which are caught and reported as errors.
pub fn hide_guarded_panics() {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !is_guarded() {
            report_panic(panic);
        }
    }));
}

fn start(args: Vec<OsString>) -> Result<Exit> {
    // The signal thread starts first. If it starts along with the workers, one of them often shares
    // this thread's core for a millisecond or more.
    signals::install(progress::start_printing)?;
    match Cli::try_parse_from(&args) {
        Ok(cli) => dispatch(cli.command),
        Err(error) => Ok(console::usage_error(overview::regrouped(error, &args))),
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
