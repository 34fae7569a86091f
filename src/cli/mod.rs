//! The command line: arguments in; messages and an exit code out. Nothing else touches signals or
//! ends the process.

mod args;
mod console;
mod exit;
mod export;
mod generate;
mod generator_flags;
mod inputs;
mod inspect;
mod job_args;
mod manual;
mod merge;
mod options;
mod overview;
mod program;
mod report;
mod run;
mod running;
mod score;
mod scoring;
mod signals;

use exit::Exit;
#[cfg(any(test, fuzzing))]
pub use job_args::parse_job;
pub use program::main;
#[cfg(feature = "python")]
pub use {
    console::{bad_row_lines, printable},
    program::hide_guarded_panics,
    running::Threads,
    score::SideOutputs,
    scoring::ScoringCommand,
};
