//! Where the games meet the engine. A scoring command is one file with one trait, [`Job`], and one
//! line in [`COMMANDS`]. Jobs read items and emit typed rows; they know no format and no file.

mod choose;
mod erased;
mod job;
mod kakuro;
mod mahjong;
mod poker;

pub use choose::NoItems;
pub use erased::Listed;
pub use job::{
    About, Claim, Drawing, Fit, Job, MakeLine, NoFlags, Recipe, Refusal, Rng, parse_seconds,
};
pub use kakuro::{Converted, Export, ExportFlags};

/// Every scoring command, in the order of the help. The command line, `run` and `generate` know
/// no others.
pub static COMMANDS: &[Listed] = &[
    Listed::of::<poker::Hands>(),
    Listed::of::<poker::Showdowns>(),
    Listed::of::<poker::Equities>(),
    Listed::of::<poker::Histories>(),
    Listed::of::<mahjong::SingleSuit>(),
    Listed::of::<mahjong::Wins>(),
    Listed::of::<mahjong::Shanten>(),
    Listed::of::<mahjong::Discards>(),
    Listed::of::<kakuro::Puzzles>(),
];

/// The command of this name.
pub fn named(name: &str) -> Option<&'static Listed> {
    COMMANDS.iter().find(|listed| listed.about.name == name)
}
