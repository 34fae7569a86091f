//! Finds the columns in which a table keeps its deals. The search starts in `deals`.

mod deals;
mod details;
pub mod names;
mod notation;
pub mod numbered;
mod pairs;
mod players;
pub mod ranges;
pub mod resemble;
mod single;
mod survey;
#[cfg(test)]
mod tests;
mod uci;
mod unread;
mod vacant;
