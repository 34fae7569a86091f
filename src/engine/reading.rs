//! How one file is to be scored, settled once from its first rows.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

use super::Expectation;
use super::audit::Check;
use crate::formats::csv::Style;
use crate::formats::{Detector, Document, OutputFormat, Overrides, Shard, Structure};
use crate::table::{Command, Plan, Role};

/// How files are read and rows written, whatever the game.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub overrides: Overrides,
    /// Lists of the columns that are only copied, whatever they hold.
    pub ignored_columns: Vec<String>,
    pub shard: Option<Shard>,
    pub format: OutputFormat,
    pub style: Style,
    pub omit_header: bool,
    pub expectations: Vec<Expectation>,
    pub skip_incomplete: bool,
    pub strict: bool,
    /// Whether the trends of a job that has any are wanted.
    pub follows_trends: bool,
}

/// What every line and column of a file is taken for, and the job that follows from it.
pub struct Reading {
    pub structure: Structure,
    pub plan: Plan,
    pub checks: Vec<Check>,
}

impl Reading {
    pub fn of(document: &Document, command: &dyn Command, settings: &Settings) -> Result<Self> {
        Self::among(document, command, settings, &[], &BTreeMap::new())
    }

    /// That of a file which has these columns and seats in common with others.
    pub(super) fn among(
        document: &Document,
        command: &dyn Command,
        settings: &Settings,
        names: &[String],
        seats: &BTreeMap<usize, String>,
    ) -> Result<Self> {
        let mut detector = Detector::new(document, &settings.overrides).after(names);
        let mut structure = detector.detect(command)?;
        structure.sample.shared_items = seats.clone();
        Self::new(document.name(), structure, command, settings)
    }

    pub fn new(
        file: &str,
        structure: Structure,
        command: &dyn Command,
        settings: &Settings,
    ) -> Result<Self> {
        if let Some(fault) = &structure.fault {
            bail!(fault.placed(file, 0));
        }
        if let Some(refusal) = &structure.refusal {
            bail!("{file}: {refusal}");
        }
        Self::plan(structure, command, settings).context(file.to_owned())
    }

    fn plan(mut structure: Structure, command: &dyn Command, settings: &Settings) -> Result<Self> {
        // An empty file has no column for an option to name.
        let (sample, has_columns) = (&mut structure.sample, !structure.is_empty);
        for list in settings.ignored_columns.iter().filter(|_| has_columns) {
            let columns = sample.select(list).context("--ignore-column")?;
            sample.assign(&columns, Role::Ignored)?;
        }
        let expectations = settings.expectations.iter().filter(|_| has_columns);
        let labels = expectations.clone().map(|each| each.take_label(sample));
        let labels: Vec<usize> = labels.collect::<Result<_>>()?;
        let plan = command.plan(sample)?;
        let checks = expectations.zip(labels);
        let checks = checks.map(|(each, label)| each.check(&plan.columns, label));
        Ok(Self {
            checks: checks.collect::<Result<_>>()?,
            structure,
            plan,
        })
    }
}
