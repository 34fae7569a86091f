//! A command's claim to the files that `run` finds.

use std::sync::Arc;

use crate::scorer::Job;
use crate::table::{Reject, Row, Sample};

pub struct Claim {
    /// Commands are asked from the lowest turn up, and the first that fits well gets the file.
    pub turn: u8,
    /// The command with its default options.
    pub job: fn() -> Arc<dyn Job>,
    /// The file endings of the command's own notations, which `run` takes besides the endings of
    /// tables.
    pub endings: &'static [Ending],
    pub fit: fn(&Sample) -> Fit,
    pub vet: Vet,
    pub refusal: Refusal,
}

impl Claim {
    /// The usual claim: the job reads only tables, rows are vetted by scoring them, and a refusal
    /// is [`Refusal::Stands`].
    pub const fn of<J: Job + Default + 'static>(turn: u8, fit: fn(&Sample) -> Fit) -> Self {
        Self {
            turn,
            job: || Arc::new(J::default()),
            endings: &[],
            fit,
            vet: |_, _| None,
            refusal: Refusal::Stands,
        }
    }
}

/// Says whether a row of a planned sample is an item, where scoring would be too slow or too
/// lenient. `None` leaves the row to scoring. A row that is not an item gets `ErrorKind::Syntax` or
/// `TooMany`.
type Vet = fn(&Sample, Row) -> Option<Result<(), Reject>>;

/// The ending of a file's name.
#[derive(Clone, Copy)]
pub enum Ending {
    /// `NAME.ENDING` gets the output `NAME.results.csv`.
    Dropped(&'static str),
    /// `NAME.ENDING` gets the output `NAME.ENDING.results.csv`.
    Kept(&'static str),
}

/// How well a command fits a file.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    No,
    /// A few rows resemble the command's items, or only the header has the command's names.
    Weak,
    Good,
}

impl Fit {
    pub fn good_if(fits: bool) -> Self {
        if fits { Self::Good } else { Self::No }
    }
}

/// What it means when a command fits a file but cannot find its columns.
#[derive(Clone, Copy)]
pub enum Refusal {
    /// Later commands are asked if the error is [`NoItems`](super::NoItems). Any other error fails
    /// the file.
    Passes,
    /// The file fails for this cause, unless a later command fits it well.
    Stands,
    /// The file fails.
    IsFinal,
}
