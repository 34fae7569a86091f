//! What the user asks of `run`, and of each file.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;

use crate::engine::PipelineOptions;
use crate::engine::progress::ProgressMode;
use crate::formats::Overrides;
use crate::inputs::Pattern;
use crate::jobs::Command;
use crate::scorer::Task;

pub const LEADS_OUT: &str =
    "it is a link that leads out of the input folder; --follow-links reads it";

pub struct RunRequest<'a> {
    pub inputs: &'a Path,
    pub outputs: &'a Path,
    pub force: bool,
    pub follows_links: bool,
    pub min_age: Duration,
    pub progress: ProgressMode,
    /// Setting this, from any thread, fails the run. The files that are done by then stay published.
    pub cancel: &'a AtomicBool,
    pub parse_job: ParseJob,
}

impl RunRequest<'_> {
    /// Whether a path leads out of the input folder without `--follow-links`. Whoever can put a
    /// link among the inputs may have no right to read its target, which the results would copy.
    pub(super) fn forbids(&self, path: &Path) -> bool {
        let is_inside = |real: &Path| {
            self.inputs
                .canonicalize()
                .is_ok_and(|all| real.starts_with(all))
        };
        !self.follows_links && path.canonicalize().is_ok_and(|real| !is_inside(&real))
    }
}

/// Reads the `args` of a job in `croupier.toml`.
pub type ParseJob = fn(&[String]) -> Result<Invocation>;

/// A command with all its options.
pub struct Invocation {
    pub command: &'static Command,
    pub task: Task,
    pub overrides: Overrides,
    /// The files of a folder or a zip to pass over.
    pub excluded: Vec<Pattern>,
    pub output: PipelineOptions,
}
