//! `run`: scores the files of a folder that have changed, and reports on all of them.

mod config;
mod data_set;
mod find;
mod fingerprint;
mod inspect;
mod journal;
mod lock;
mod names;
mod publish;
mod recognise;
mod request;
mod run;
mod score;
mod state;
mod vet;

pub use data_set::leading_part;
pub use inspect::{Inspection, inspect};
pub use lock::Busy;
pub use names::{REPORT, SUMMARY};
#[cfg(any(test, fuzzing))]
pub use recognise::recognise;
pub use request::{Invocation, RunRequest};
pub use run::run;
