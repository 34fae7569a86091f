//! A file for each poker command, and the helpers that only commands use.

mod aliases;
pub mod equity;
mod evidence;
mod fit;
pub mod history;
mod labels;
mod places;
mod players;
pub mod poker;
mod ranking;
mod results;
mod shares;
pub mod showdown;
mod typed;
