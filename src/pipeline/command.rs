//! How a scoring command turns the start of a file into a job.

use super::input::{Framing, Recogniser};
use super::scorer::AnyJob;
use super::{Job, Table};

/// A scoring command with its options, before it has seen a file.
pub trait Command: Send + Sync {
    fn recogniser(&self) -> Recogniser;

    /// How a file that starts with `head` holds its items.
    fn framing(&self, _head: &str) -> Framing {
        Framing::Table
    }

    /// Chooses the columns to read from the first rows of a file.
    fn plan(&self, table: &Table) -> anyhow::Result<Plan>;
}

/// A job that is ready to run on one file.
pub struct Plan {
    pub(super) job: Box<dyn AnyJob>,
    pub(super) columns: Vec<String>,
    pub(super) block_bytes: usize,
    pub(super) sorted: bool,
    pub(super) warnings: Vec<String>,
    pub(super) chance: Option<Chance>,
}

/// Works out the share of rows that each metric would count if the items were random.
pub type Chance = Box<dyn Fn() -> Vec<(String, f64)> + Send + Sync>;

impl Plan {
    pub fn new<J: Job>(job: J) -> Self {
        Self {
            columns: job.columns(),
            job: Box::new(job),
            block_bytes: J::BLOCK_BYTES,
            sorted: false,
            warnings: Vec::new(),
            chance: None,
        }
    }

    /// Orders the output by the key that the job gives each row.
    pub fn sorted(self, sorted: bool) -> Self {
        Self { sorted, ..self }
    }

    pub fn chance(self, chance: Option<Chance>) -> Self {
        Self { chance, ..self }
    }

    pub fn warning(mut self, warning: Option<String>) -> Self {
        self.warnings.extend(warning);
        self
    }
}
