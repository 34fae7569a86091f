//! The command line: arguments in; messages and an exit code out.

mod args;
mod console;
mod exit;
mod manual;
mod options;
mod run;
mod score;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::folder::Busy;
use crate::pipeline::input::Stream;
use crate::pipeline::output::{ClosedPipe, Sink, staged};
use crate::pipeline::{Totals, signals};
use args::{Cli, Subcommand};
use exit::Exit;
#[cfg(any(test, fuzzing))]
pub use run::parse_job;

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
        } => on_workers(threads.count, || {
            let mut sink = Sink::open(output.as_deref())?;
            what.write_to(&mut sink)?;
            staged::publish(sink.close()?)
        })?,
        Subcommand::Merge { totals, output } => merge(&totals, output.as_deref())?,
        Subcommand::Completions { shell } => write_whole(None, &manual::completions(shell))?,
        Subcommand::Man => write_whole(None, &manual::page()?)?,
    }
    Ok(Exit::Success)
}

/// Runs `work` on a rayon pool of which this thread is one worker.
fn on_workers<T>(threads: Option<NonZeroUsize>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    let started = pool.use_current_thread().build_global();
    started.context("cannot start the workers; try fewer with --threads")?;
    work()
}

fn merge(paths: &[PathBuf], output: Option<&Path>) -> Result<()> {
    let mut totals = Totals::default();
    for path in paths {
        let stream = Stream::open(path, &score::name_of(path), None)?;
        totals.merge(&Totals::read(&stream)?)?;
    }
    write_whole(output, &totals.format_for(output))
}

fn write_whole(output: Option<&Path>, bytes: &[u8]) -> Result<()> {
    staged::publish(Sink::stage(output, bytes)?)
}
