//! `croupier.toml`: which files to leave out, and which command and options the others get.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use toml::Spanned;

use crate::jobs::Task;

pub const FILE_NAME: &str = "croupier.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    exclude: Vec<Spanned<String>>,
    #[serde(default)]
    job: Vec<WrittenJob>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenJob {
    files: Spanned<String>,
    args: Spanned<Vec<String>>,
}

#[derive(Default)]
pub struct Config {
    excluded: Vec<GlobMatcher>,
    jobs: Vec<Job>,
}

pub struct Job {
    files: GlobMatcher,
    pub args: Vec<String>,
    pub task: Task,
}

impl Config {
    /// Reads the folder's file, if it has one. Any fault in it stops the run, with its line.
    pub fn load(inputs: &Path, parse_job: fn(&[String]) -> Result<Task>) -> Result<Self> {
        let path = inputs.join(FILE_NAME);
        let text = match std::fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let place = |span: Range<usize>| {
            let line = text
                .bytes()
                .take(span.start)
                .filter(|&byte| byte == b'\n')
                .count()
                + 1;
            format!("{}:{line}", path.display())
        };
        let written: Written = toml::from_str(&text).map_err(|error| {
            anyhow!(
                "{}: {}",
                place(error.span().unwrap_or(0..0)),
                error.message()
            )
        })?;

        let glob = |pattern: &Spanned<String>| {
            let mut builder = GlobBuilder::new(
                pattern
                    .get_ref()
                    .trim_start_matches("./")
                    .trim_end_matches('/'),
            );
            let built = builder.literal_separator(true).build();
            anyhow::Ok(
                built
                    .with_context(|| place(pattern.span()))?
                    .compile_matcher(),
            )
        };
        let job = |job: WrittenJob| {
            anyhow::Ok(Job {
                files: glob(&job.files)?,
                task: parse_job(job.args.get_ref()).with_context(|| place(job.args.span()))?,
                args: job.args.into_inner(),
            })
        };
        Ok(Self {
            excluded: written.exclude.iter().map(glob).collect::<Result<_>>()?,
            jobs: written.job.into_iter().map(job).collect::<Result<_>>()?,
        })
    }

    /// Whether a pattern matches the file, or a folder that it is in.
    pub fn excludes(&self, file: &Path) -> bool {
        let mut paths = file.ancestors().filter(|path| *path != "");
        paths.any(|path| self.excluded.iter().any(|pattern| pattern.is_match(path)))
    }

    /// The first job that takes the file.
    pub fn job(&self, file: &Path) -> Option<&Job> {
        self.jobs.iter().find(|job| job.files.is_match(file))
    }
}
