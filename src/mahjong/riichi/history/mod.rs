//! Game logs in mjai's JSON Lines and in the JSON of tenhou.net/6.
//!
//! [`split`] finds the games of a text. A reader for each notation makes a [`GameRecord`] of a game.
//! The replay then plays each hand of the record on a table, and settles it by the rules.

mod agent;
mod audit;
mod calls;
mod choice;
mod draws;
mod fault;
pub mod generate;
mod hand_replay;
mod house;
mod json;
mod mjai;
mod payments;
mod piece;
mod record;
mod replay;
mod seat;
mod settlement;
mod signs;
pub mod split;
mod table;
mod tenhou;
mod wins;

pub use audit::PaymentAudit;
pub use choice::DiscardChoice;
pub use fault::{FaultKind, LogFault};
pub use hand_replay::{HandReplay, SeatReplay};
pub use house::{House, HouseRules, StatedRules};
pub use record::GameRecord;
pub use replay::GameReplay;
pub use seat::{CalledSet, PlayerSeat};
pub use settlement::HandEnding;

use signs::SignKind;

impl GameRecord {
    /// Reads a game that [`split`] found on this `line` of its file.
    pub fn read(text: &str, line: u64) -> Self {
        match split::first_sign(text.as_bytes(), true) {
            Some((SignKind::TenhouLog, start)) => tenhou::read(text, start, line),
            Some((SignKind::Link, start)) => tenhou::read_link(text, start, line),
            _ => mjai::read(text, line),
        }
    }
}
