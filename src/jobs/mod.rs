//! Where the games meet the scorer. A scoring command is one file in its game's `commands/`, which
//! implements the scorer's traits and describes itself in a [`Command`], and one line in
//! [`COMMANDS`]. Jobs read items and add typed rows; they know no format and no file.

mod choose;
mod claim;
mod command;
mod generator;
mod kakuro;
mod ledger;
pub mod lists;
mod lookalikes;
mod mahjong;
mod poker;
mod registry;
mod text;
mod unread;
mod vocabulary;

pub use choose::NoItems;
pub use claim::{Claim, Ending, Fit, Refusal};
pub use command::{
    Answer, Breakdown, Charts, Command, Configured, Drawing, SideTable, Typed, parse, parse_seconds,
};
pub use generator::{Generator, MakeLine, Recipe, Rng};
pub use kakuro::{Converted, Export, ExportFlags};
pub use registry::{ALL_ITEMS, COMMANDS, claims, named};
pub use vocabulary::VOCABULARY;
