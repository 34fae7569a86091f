//! The kakuro command, and how files hold its puzzles.

mod files;
mod sample;
mod solve;

pub use solve::Puzzles;
