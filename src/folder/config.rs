//! `croupier.toml`: which files to leave out, and which command and options the others get.

use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::request::{Invocation, ParseJob};
use crate::formats::OutputFormat;
use crate::inputs::{CONFIG_FILE, Pattern};
use crate::table::excerpt;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConfigFile {
    #[serde(default)]
    exclude: Vec<Spanned<String>>,
    #[serde(default)]
    job: Vec<JobTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JobTable {
    files: Spanned<String>,
    args: Spanned<Vec<Spanned<String>>>,
}

#[derive(Default)]
pub struct Config {
    excluded: Vec<Pattern>,
    jobs: Vec<JobEntry>,
}

/// One `[[job]]`.
pub struct JobEntry {
    files: Pattern,
    /// `FILE:LINE` of the job's `args`.
    pub place: String,
    pub args: Vec<String>,
    pub invocation: Invocation,
}

impl JobEntry {
    /// Adds the job's place to the error of a file that it takes.
    pub fn blame(&self, error: Error) -> Error {
        anyhow!("{error:#} (the job at {})", self.place)
    }
}

impl Config {
    /// Reads the folder's `croupier.toml`, if there is one. Any fault stops the run and names its
    /// line.
    pub fn load(inputs: &Path, parse_job: ParseJob) -> Result<Self> {
        let path = inputs.join(CONFIG_FILE);
        if fs::symlink_metadata(&path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return Ok(Self::default());
        }
        let name = path.display();
        ensure!(path.is_file(), "{name} is not a file that can be read");
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {name}"))?;
        let place = |span: Range<usize>| {
            let above = text.bytes().take(span.start).filter(|&byte| byte == b'\n');
            format!("{name}:{}", above.count() + 1)
        };
        let written: ConfigFile = toml::from_str(&text).map_err(|error| {
            let place = place(error.span().unwrap_or(0..0));
            anyhow!("{place}: {}", error.message())
        })?;

        let glob = |text: &Spanned<String>| {
            Pattern::new(text.get_ref()).with_context(|| place(text.span()))
        };
        let job = |job: JobTable| {
            let words = job.args.get_ref();
            let args: Vec<String> = words.iter().map(|word| word.get_ref().clone()).collect();
            let invocation = parse_job(&args).map_err(|error| {
                // The list may span lines, and the error quotes the word at fault.
                let cause = error.to_string();
                let is_quoted =
                    |word: &&Spanned<_>| cause.contains(&format!("'{}'", word.get_ref()));
                let word = words.iter().find(is_quoted);
                error.context(place(word.map_or(job.args.span(), Spanned::span)))
            })?;
            anyhow::Ok(JobEntry {
                files: glob(&job.files)?,
                place: place(job.args.span()),
                args,
                invocation,
            })
        };
        Ok(Self {
            excluded: written.exclude.iter().map(glob).collect::<Result<_>>()?,
            jobs: written.job.into_iter().map(job).collect::<Result<_>>()?,
        })
    }

    pub fn excludes(&self, file: &Path) -> bool {
        self.excluded.iter().any(|pattern| pattern.matches(file))
    }

    /// The patterns that exclude members of a zip: the folder's `exclude`, and the `--exclude` of
    /// the zip's job.
    pub fn excluded_in(&self, zip: &Path) -> Vec<Pattern> {
        let of_job = self
            .job(zip)
            .into_iter()
            .flat_map(|job| &job.invocation.excluded);
        let of_folder = self.excluded.iter().map(|pattern| pattern.inside(zip));
        of_folder.chain(of_job.cloned()).collect()
    }

    /// Takes [`job`](Self::job) out of the configuration.
    pub fn into_job(mut self, file: &Path) -> Option<JobEntry> {
        let at = self.jobs.element_offset(self.job(file)?)?;
        Some(self.jobs.swap_remove(at))
    }

    /// The first job that takes the file.
    pub fn job(&self, file: &Path) -> Option<&JobEntry> {
        self.jobs.iter().find(|job| job.files.matches(file))
    }

    /// The format of a file's results.
    pub fn format(&self, file: &Path) -> OutputFormat {
        let format = self.job(file).map(|job| job.invocation.output.format);
        format.unwrap_or_default()
    }

    /// A warning for each job that matches none of the `files`.
    pub fn idle_jobs(&self, files: &[PathBuf]) -> Vec<String> {
        let is_idle = |job: &&JobEntry| !files.iter().any(|file| job.files.matches(file));
        let warn = |job: &JobEntry| {
            format!(
                "{}: no file matches the job's files = {:?}; patterns start below the input \
                 folder, and only ** crosses folders",
                job.place,
                excerpt(&job.files.text)
            )
        };
        self.jobs.iter().filter(is_idle).map(warn).collect()
    }
}
