//! Plans a job on a sample: which columns are read, which are compared with results, and which
//! columns the results have.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::audit::Check;
use super::{Expectation, Job, Plan};
use crate::table::{Column, Kind, RESULT_PREFIX, Role, Sample, same_name};

/// The options that every job has.
#[derive(Clone, Default)]
pub struct ScoreOptions {
    /// Lists of the columns that are only copied, whatever they hold.
    pub ignored_columns: Vec<String>,
    pub expectations: Vec<Expectation>,
    pub skip_incomplete: bool,
    pub strict: bool,
}

/// A job with the options that every job has.
#[derive(Clone)]
pub struct Task {
    pub job: Arc<dyn Job>,
    pub options: ScoreOptions,
}

/// A task that is planned for the rows of one sample. Threads share it.
pub struct Scorer {
    pub task: Task,
    /// The sample, with the roles and guards that planning gave its columns.
    pub sample: Sample,
    pub plan: Box<dyn Plan>,
    /// The plan's columns, `match` for an audit, and `error`, under names that no input column has.
    pub columns: Vec<Column>,
    pub checks: Vec<Check>,
}

impl Task {
    /// Leaves the columns' roles and any warnings in the `sample`.
    pub fn plan(&self, sample: &mut Sample) -> Result<Scorer> {
        // An empty file has no column for an option to name.
        let (options, has_columns) = (&self.options, sample.width() > 0);
        for list in options.ignored_columns.iter().filter(|_| has_columns) {
            let columns = sample.select(list).context("--ignore-column")?;
            sample.assign(&columns, Role::Ignored)?;
        }
        let expectations = options.expectations.iter().filter(|_| has_columns);
        let labels = expectations.clone().map(|each| each.take_label(sample));
        let labels: Vec<usize> = labels.collect::<Result<_>>()?;

        let plan = self.job.plan(sample)?;
        let mut columns = plan.columns();
        let checks = expectations.zip(labels);
        let checks = checks.map(|(each, label)| each.check(&columns, label));
        let checks = checks.collect::<Result<_>>()?;
        if !options.expectations.is_empty() {
            columns.push(Column::new("match", Kind::Boolean));
        }
        columns.push(Column::new("error", Kind::Text));
        set_names_apart(&mut columns, &sample.names);
        Ok(Scorer {
            task: self.clone(),
            sample: sample.clone(),
            plan,
            columns,
            checks,
        })
    }
}

/// Renames the result columns whose names clash with an input column's or with each other.
fn set_names_apart(results: &mut [Column], input: &[String]) {
    let mut taken = input.to_vec();
    for Column { name, .. } in results {
        while taken.iter().any(|other| same_name(other, name)) {
            name.insert_str(0, RESULT_PREFIX);
        }
        taken.push(name.clone());
    }
}
