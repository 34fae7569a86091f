//! Brings files and a job together: lists folders and zips, finds each file's structure as the job
//! sees it, and plans the scorer on its sample. This module knows no game.

mod detector;
mod file;
mod file_plan;
mod listing;
mod logs;
mod names;
mod order;
mod pattern;
mod planner;
mod set;
#[cfg(feature = "workbooks")]
mod sheets;
mod text;
mod walk;

pub use detector::Detector;
pub use file::{InputFile, Opened};
pub use file_plan::FilePlan;
pub use listing::{Listing, name_and_metadata, name_of};
pub use logs::{companion_kind, search_log};
pub use names::CONFIG_FILE;
pub use order::natural;
pub use pattern::Pattern;
pub use planner::Planner;
pub use set::InputSet;
