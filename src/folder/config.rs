//! `croupier.toml`: which files to leave out, and which command and options the others get.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::Task;
use super::names::optional_ending;
use super::pattern::Pattern;
use crate::files::Compression;
use crate::formats::OutputFormat;
use crate::table::excerpt;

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
    excluded: Vec<Pattern>,
    jobs: Vec<Job>,
}

pub struct Job {
    files: Pattern,
    loose_files: Option<Pattern>,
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

        let glob = |text: &Spanned<String>| {
            Pattern::new(text.get_ref()).with_context(|| place(text.span()))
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
            let files = glob(&job.files)?;
            anyhow::Ok(Job {
                loose_files: files.loosened(),
                files,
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
        self.excluded.iter().any(|pattern| pattern.covers(file))
    }

    /// Takes [`job`](Self::job) out of the configuration.
    pub fn into_job(mut self, file: &Path) -> Option<Job> {
        let at = self.jobs.element_offset(self.job(file)?)?;
        Some(self.jobs.swap_remove(at))
    }

    /// The first job that takes the file; failing that, the first that nearly does.
    pub fn job(&self, file: &Path) -> Option<&Job> {
        let exact = self.jobs.iter().find(|job| job.files.takes(file));
        exact.or_else(|| self.jobs.iter().find(|job| job.nearly_takes(file)))
    }

    /// The format of a file's results.
    pub fn format(&self, file: &Path) -> OutputFormat {
        self.job(file)
            .map(|job| job.task.settings.format)
            .unwrap_or_default()
    }

    /// A warning for each job that matches none of the `files`.
    pub fn idle_jobs(&self, files: &[PathBuf]) -> Vec<String> {
        let is_idle = |job: &&Job| {
            !files
                .iter()
                .any(|file| job.files.takes(file) || job.nearly_takes(file))
        };
        let warn = |job: &Job| {
            format!(
                "{}: no file matches the job's files = {:?}; patterns start below the input \
                 folder, and only ** crosses folders",
                job.place,
                excerpt(job.files.text())
            )
        };
        self.jobs.iter().filter(is_idle).map(warn).collect()
    }
}

impl Job {
    /// Whether its pattern has this ending, in any letter case.
    pub fn names_ending(&self, ending: &str) -> bool {
        let pattern = self.files.text().to_ascii_lowercase();
        let name = pattern.rsplit('/').next().unwrap_or_default();
        name.split(['.', '{', ',', '}'])
            .skip(1)
            .any(|part| part == ending)
    }

    fn nearly_takes(&self, file: &Path) -> bool {
        let names = [file, &Compression::strip_extension(file)];
        let mut patterns = self.loose_files.iter();
        patterns.any(|pattern| names.iter().any(|name| pattern.takes(name)))
    }
}

/// Whether a file is scored only if it holds items.
pub fn is_optional(file: &Path, job: Option<&Job>) -> bool {
    optional_ending(file).is_some_and(|ending| !job.is_some_and(|job| job.names_ending(ending)))
}
