//! Kakuro puzzles, classic and cryptic, and a solver that proves a solution unique.
//!
//! Each white cell takes a digit from 1 to 9. A run of white cells, across or down, repeats no
//! digit and adds up to its clue. In a cryptic puzzle the letters A to J stand for the digits 0
//! to 9, one each; the letters encode the sums and fill some white cells.
//!
//! ```
//! use croupier::kakuro::{Outcome, Puzzle};
//! use std::time::Duration;
//!
//! let puzzle: Puzzle = "3,X,(v17),(v8),(h16),O,O,(h9),O,O".parse()?;
//! let Outcome::Unique(solution) = puzzle.solve(Duration::from_secs(10)) else {
//!     panic!("this puzzle has one solution");
//! };
//! assert_eq!(solution.to_string(), ".../.97/.81");
//! # Ok::<(), croupier::kakuro::ParsePuzzleError>(())
//! ```

mod cell;
mod contradiction;
mod drawing;
mod error;
pub(crate) mod formats;
pub(crate) mod generate;
mod key;
mod outcome;
mod puzzle;
mod solver;
mod svg;
#[cfg(test)]
mod tests;

pub(crate) use cell::CellPlace;
pub use contradiction::Contradiction;
pub use error::{CellFault, ParsePuzzleError};
pub use key::Key;
pub use outcome::{Outcome, Solution};
pub use puzzle::Puzzle;
pub use solver::Solver;
pub(crate) use solver::grading::{Difficulty, Grade};
