//! Makes puzzles that have exactly one solution.
//!
//! Both kinds start from a [`pattern`] of white cells and a [`grid`] of digits, whose sums become
//! the clues once [`tighten`] has left them one solution. Effort is counted in steps, never in
//! time, so a seed always gives the same puzzle.

mod classic;
mod cryptic;
mod grid;
mod pattern;
mod tighten;

pub(crate) use classic::ClassicSpec;
pub(crate) use cryptic::cryptic;
