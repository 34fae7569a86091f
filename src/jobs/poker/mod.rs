//! The poker commands, and how they find and read the cards of a row.

mod cells;
mod columns;
mod commands;
mod errors;
mod flags;
mod generate;
mod recognise;

pub use columns::numbered::are_surely_numbered;
pub use commands::equity::EQUITY;
pub use commands::history::HISTORY;
pub use commands::poker::POKER;
pub use commands::showdown::SHOWDOWN;
