//! The kakuro commands, and how files hold their puzzles.

mod commands;
mod files;
mod flags;
mod generate;
mod outcome;
mod recognise;
mod resemblance;

pub use commands::export::{Converted, Export, ExportFlags};
pub use commands::kakuro::KAKURO;
