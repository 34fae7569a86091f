//! What the user asked of `run`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::engine::Settings;
use crate::engine::progress::Display;
use crate::table::Command;

/// A command with all its options.
pub struct Task {
    pub command: Box<dyn Command>,
    pub settings: Settings,
}

pub struct Request<'a> {
    pub inputs: &'a Path,
    pub outputs: &'a Path,
    pub force: bool,
    pub min_age: Duration,
    pub progress: Display,
    /// Reads the `args` of a job in `croupier.toml`.
    pub parse_job: fn(&[String]) -> Result<Task>,
}
