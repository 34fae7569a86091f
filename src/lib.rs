//! Fast, exact rules and solvers for [poker], [mahjong] and [kakuro].
//!
//! The three games are the whole public API. They know nothing of files or threads; the `croupier`
//! program, which runs them over bulk files, is described in the README.

pub mod kakuro;
pub mod mahjong;
pub mod poker;

mod cli;
mod folder;
mod jobs;
mod pipeline;
#[cfg(any(test, fuzzing))]
pub mod properties;

/// The program's entry point, for the binary of this package alone.
#[doc(hidden)]
pub use cli::main as __main;
