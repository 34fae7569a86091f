//! `croupier.toml`: which files to leave out, and which command and options the others get.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use toml::Spanned;

use super::Task;
use super::names::optional_ending;
use crate::files::Compression;
use crate::formats::Format;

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
    /// The same in any letter case, and with every `**` crossing folders.
    loose_files: Option<GlobMatcher>,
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
            let files = glob(&job.files)?;
            anyhow::Ok(Job {
                loose_files: loosened(&files),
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
        self.excluded.iter().any(|pattern| covers(pattern, file))
    }

    /// Takes [`job`](Self::job) out of the configuration.
    pub fn into_job(mut self, file: &Path) -> Option<Job> {
        let at = self.jobs.element_offset(self.job(file)?)?;
        Some(self.jobs.swap_remove(at))
    }

    /// The first job that takes the file; failing that, the first that nearly does.
    pub fn job(&self, file: &Path) -> Option<&Job> {
        let exact = self.jobs.iter().find(|job| takes(&job.files, file));
        exact.or_else(|| self.jobs.iter().find(|job| job.nearly_takes(file)))
    }

    /// The format of a file's results.
    pub fn format(&self, file: &Path) -> Format {
        self.job(file)
            .map(|job| job.task.settings.format)
            .unwrap_or_default()
    }

    /// A warning for each job that matches none of the `files`.
    pub fn idle_jobs(&self, files: &[PathBuf]) -> Vec<String> {
        let is_idle = |job: &&Job| {
            !files
                .iter()
                .any(|file| takes(&job.files, file) || job.nearly_takes(file))
        };
        let warn = |job: &Job| {
            format!(
                "{}: no file matches the job's files = {:?}; patterns start below the input \
                 folder, and only ** crosses folders",
                job.place,
                job.files.glob().glob()
            )
        };
        self.jobs.iter().filter(is_idle).map(warn).collect()
    }
}

impl Job {
    /// Whether its pattern has this ending, in any letter case.
    pub fn names_ending(&self, ending: &str) -> bool {
        let pattern = self.files.glob().glob().to_ascii_lowercase();
        let name = pattern.rsplit('/').next().unwrap_or_default();
        name.split(['.', '{', ',', '}'])
            .skip(1)
            .any(|part| part == ending)
    }

    fn nearly_takes(&self, file: &Path) -> bool {
        let names = [file, &Compression::strip_extension(file)];
        let mut patterns = self.loose_files.iter();
        patterns.any(|pattern| names.iter().any(|name| takes(pattern, name)))
    }
}

/// Whether a file is scored only if it holds items.
pub fn is_optional(file: &Path, job: Option<&Job>) -> bool {
    optional_ending(file).is_some_and(|ending| !job.is_some_and(|job| job.names_ending(ending)))
}

fn loosened(pattern: &GlobMatcher) -> Option<GlobMatcher> {
    // As part of a name, `**` would be a single `*`.
    let loosen = |part: &str| match part {
        "**" => part.to_owned(),
        _ => part.replace("**", "{*,*/**/*}"),
    };
    let parts: Vec<String> = pattern.glob().glob().split('/').map(loosen).collect();
    let loose = GlobBuilder::new(&parts.join("/"))
        .literal_separator(true)
        .case_insensitive(true)
        .build();
    Some(loose.ok()?.compile_matcher())
}

fn takes(pattern: &GlobMatcher, file: &Path) -> bool {
    // `*` alone must not take the files below a folder by matching the folder.
    if pattern.glob().glob().contains('*') {
        pattern.is_match(file)
    } else {
        covers(pattern, file)
    }
}

/// Whether a pattern matches the file, or a folder that it is in.
fn covers(pattern: &GlobMatcher, file: &Path) -> bool {
    file.ancestors()
        .any(|path| path != "" && pattern.is_match(path))
}
