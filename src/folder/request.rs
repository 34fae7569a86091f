//! What the user asks of `run`, and of each file.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;

use crate::engine::PipelineOptions;
use crate::engine::progress::ProgressMode;
use crate::formats::Overrides;
use crate::jobs::Command;
use crate::scorer::Task;

pub struct RunRequest<'a> {
    pub inputs: &'a Path,
    pub outputs: &'a Path,
    pub force: bool,
    pub min_age: Duration,
    pub progress: ProgressMode,
    /// Setting this, from any thread, fails the run. The files that are done by then stay published.
    pub cancel: &'a AtomicBool,
    pub parse_job: ParseJob,
}

/// Reads the `args` of a job in `croupier.toml`.
pub type ParseJob = fn(&[String]) -> Result<Invocation>;

/// A command with all its options.
pub struct Invocation {
    pub command: &'static Command,
    pub task: Task,
    pub overrides: Overrides,
    pub output: PipelineOptions,
}
