//! How one file is to be scored, settled once from its first rows.

use anyhow::{Context, Result};

use super::Expectation;
use super::audit::Check;
use crate::formats::csv::Style;
use crate::formats::{Detector, Overrides, Shard, Stream, Structure};
use crate::table::{Command, Plan};

/// How files are read and rows written, whatever the game.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub overrides: Overrides,
    pub shard: Option<Shard>,
    pub style: Style,
    pub omit_header: bool,
    pub expectations: Vec<Expectation>,
    pub skip_incomplete: bool,
    pub strict: bool,
}

pub struct Reading {
    pub structure: Structure,
    pub plan: Plan,
    pub checks: Vec<Check>,
}

impl Reading {
    /// `None` for an empty file, which has no columns to choose from.
    pub fn of(stream: &Stream, command: &dyn Command, settings: &Settings) -> Result<Option<Self>> {
        let structure = Detector::new(stream, settings.overrides).detect(command)?;
        let reading = (!structure.is_empty).then(|| Self::new(structure, command, settings));
        reading.transpose().context(stream.name().to_owned())
    }

    pub fn new(
        mut structure: Structure,
        command: &dyn Command,
        settings: &Settings,
    ) -> Result<Self> {
        let (table, expectations) = (&mut structure.table, settings.expectations.iter());
        let labels = expectations.clone().map(|each| each.label_column(table));
        let labels: Vec<usize> = labels.collect::<Result<_>>()?;
        table.taken.extend(&labels);
        let plan = command.plan(table)?;
        let checks = expectations.zip(labels);
        let checks = checks.map(|(each, label)| each.check(&plan.columns, label));
        Ok(Self {
            checks: checks.collect::<Result<_>>()?,
            structure,
            plan,
        })
    }
}
