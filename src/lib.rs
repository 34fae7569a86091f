//! Fast, exact rules and solvers for [poker], [mahjong] and [kakuro].
//!
//! The three games are the whole public API. They know nothing of files or threads; the `croupier`
//! program, which runs them over bulk files, is described in the README.
//!
//! # Bytes in and out
//!
//! Cards, tiles, hands and puzzles are read with `parse` and shown with `Display`. For bulk work
//! the same text goes through bytes: `from_bytes` reads UTF-8 that need not have been checked, and
//! `append_to` writes to the end of a buffer that can be used again.
//!
//! ```
//! use croupier::poker::Hand;
//!
//! let mut line = Vec::new();
//! for card in Hand::from_bytes(b"2c Ks Kh Kd 7s 7h")?.best_five() {
//!     card.append_to(&mut line);
//! }
//! assert_eq!(line, b"KHKDKS7H7S");
//! # Ok::<(), croupier::poker::Error>(())
//! ```

pub mod kakuro;
pub mod mahjong;
pub mod poker;

mod cli;
mod engine;
mod files;
mod folder;
mod formats;
mod inputs;
mod jobs;
#[cfg(any(test, fuzzing))]
pub mod properties;
#[cfg(feature = "python")]
mod python;
mod report;
mod scorer;
mod table;
#[cfg(test)]
mod tests;

/// The program's entry point, for the binary of this package alone.
#[doc(hidden)]
pub use cli::main as __main;
