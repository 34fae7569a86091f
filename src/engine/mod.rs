//! Runs a job over files: workers score blocks, and results are written in input order. It knows
//! no game and no command.
//!
//! A [`Reading`] says how one file is scored, and a [`Batch`] scores files into one output.

mod audit;
mod batch;
mod groups;
mod inputs;
pub mod progress;
mod reading;
mod scorer;
mod sorter;
mod texts;
mod trends;
mod workers;

pub use audit::Expectation;
pub use batch::Batch;
pub use inputs::{Input, Inputs};
pub use reading::{Reading, Settings};
pub use texts::for_each_text;
pub use trends::Trend;
