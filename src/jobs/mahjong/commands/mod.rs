//! A file for each mahjong command, and the helpers that only commands use.

pub mod discard;
mod evidence;
pub mod history;
mod labels;
pub mod mahjong;
mod measures;
pub mod riichi;
mod rules;
pub mod shanten;
mod typed_win;
mod yaku;
