//! The kakuro command, `export`, and how files hold their puzzles.

mod book;
mod export;
mod files;
mod outcome;
mod sample;
mod solve;

pub use export::{Converted, Export, ExportFlags};
pub use solve::KAKURO;
