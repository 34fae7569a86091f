//! Brings files and a job together: finds each file's structure as the job sees it, and has the
//! scorer plan on its sample. It knows no game.

mod detector;
mod file_plan;
mod set;
#[cfg(feature = "workbooks")]
mod sheets;
mod text;

pub use detector::Detector;
pub use file_plan::FilePlan;
pub use set::{InputFile, InputSet};
