//! Finds the columns in which a table keeps its deals. `deals` takes these steps in turn:
//!
//! 1. `notation` finds how cards are written, and `survey` profiles each source of cards once.
//! 2. `board`, and `single` or `players`, choose among the profiles.
//! 3. `games` and `folds` find the columns that have one meaning.
//! 4. `unread` stops the run for any other column that could change a result, or guards it.

mod board;
mod deals;
mod folds;
mod games;
pub mod names;
mod notation;
pub mod numbered;
mod pairs;
mod players;
mod profile;
pub mod ranges;
pub mod resemble;
mod series;
mod single;
mod strays;
mod survey;
#[cfg(test)]
mod tests;
mod uci;
mod unread;
mod vacant;
