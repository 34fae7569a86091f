//! What the user asked of `run`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::jobs::Task;
use crate::pipeline::progress::Display;

pub struct Request<'a> {
    pub inputs: &'a Path,
    pub outputs: &'a Path,
    pub force: bool,
    pub min_age: Duration,
    pub progress: Display,
    /// Reads the `args` of a job in `croupier.toml`.
    pub parse_job: fn(&[String]) -> Result<Task>,
}
