//! `croupier.toml`: which files to leave out, and which command and options the others get.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use toml::Spanned;

use super::Task;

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
    args: Spanned<Vec<Spanned<String>>>,
}

#[derive(Default)]
pub struct Config {
    excluded: Vec<GlobMatcher>,
    jobs: Vec<Job>,
}

pub struct Job {
    files: GlobMatcher,
    /// `FILE:LINE` of its `args`.
    pub place: String,
    pub args: Vec<String>,
    pub task: Task,
}

impl Config {
    /// Reads the folder's file, if it has one. Any fault in it stops the run, with its line.
    pub fn load(inputs: &Path, parse_job: fn(&[String]) -> Result<Task>) -> Result<Self> {
        let path = inputs.join(FILE_NAME);
        if path
            .symlink_metadata()
            .is_err_and(|error| error.kind() == ErrorKind::NotFound)
        {
            return Ok(Self::default());
        }
        ensure!(
            path.is_file(),
            "{} is not a file that can be read",
            path.display()
        );
        let text = std::fs::read_to_string(&path)
            .with_context(|| format!("cannot read {}", path.display()))?;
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
                    .trim_start_matches('/')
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
            let words = job.args.get_ref();
            let args: Vec<String> = words.iter().map(|word| word.get_ref().clone()).collect();
            let task = parse_job(&args).map_err(|error| {
                // The list may span lines, and the error quotes the word at fault.
                let cause = error.to_string();
                let word = words
                    .iter()
                    .find(|word| cause.contains(&format!("'{}'", word.get_ref())));
                error.context(place(word.map_or(job.args.span(), Spanned::span)))
            })?;
            anyhow::Ok(Job {
                files: glob(&job.files)?,
                place: place(job.args.span()),
                args,
                task,
            })
        };
        Ok(Self {
            excluded: written.exclude.iter().map(glob).collect::<Result<_>>()?,
            jobs: written.job.into_iter().map(job).collect::<Result<_>>()?,
        })
    }

    pub fn excludes(&self, file: &Path) -> bool {
        self.excluded.iter().any(|pattern| covers(pattern, file))
    }

    /// The first job that takes the file.
    pub fn job(&self, file: &Path) -> Option<&Job> {
        // `*` alone must not take the files below a folder by matching the folder.
        let takes = |job: &&Job| {
            if job.files.glob().glob().contains('*') {
                job.files.is_match(file)
            } else {
                covers(&job.files, file)
            }
        };
        self.jobs.iter().find(takes)
    }
}

/// Whether a pattern matches the file, or a folder that it is in.
fn covers(pattern: &GlobMatcher, file: &Path) -> bool {
    file.ancestors()
        .any(|path| path != "" && pattern.is_match(path))
}
