//! Plans a job on one sample, scores batches of rows in memory, and adds up totals. It opens no
//! file, prints nothing and starts no thread, so any caller can bring rows from anywhere.
//!
//! [`Task::plan`] gives the [`Scorer`] for a sample. Each thread makes a [`BatchScorer`] of it,
//! takes a [`Batch`] of results at a time, and at the end adds what it counted to a [`Tally`].

mod audit;
mod batch;
mod job;
mod labels;
mod late;
mod plan;
mod tally;

pub use audit::Expectation;
pub use batch::{Batch, BatchScorer, Verdict};
pub use job::{Illustration, Job, Plan, Worker, score_with_fast_path};
pub use labels::{same_list, same_value};
pub use plan::{ScoreOptions, Scorer, Task};
pub use tally::Tally;
