//! Runs a scorer over files: workers score blocks, and results are written in input order. This
//! module knows no game.
//!
//! A [`Pipeline`] scores any number of files into one output.

mod agreement;
mod block;
mod bunches;
mod data_set;
#[cfg(feature = "python")]
mod frame;
mod groups;
mod hashes;
mod held;
mod model;
mod news;
mod notes;
mod options;
mod pipeline;
pub mod progress;
mod repeats;
mod replacing;
mod run_notes;
mod sorter;
mod summary;
mod texts;
mod timeline;
mod trends;
mod workers;

pub use data_set::FILE_COUNTS;
#[cfg(feature = "python")]
pub use frame::{FRAME, score_frame};
pub use news::BadRowMarks;
pub use options::PipelineOptions;
pub use pipeline::Pipeline;
pub use summary::RunSummary;
pub use texts::for_each_text;
pub use trends::{PartSums, Trend};
pub use workers::Cancelled;
