//! The scoring commands. The command line, `run`, `generate` and the report know no others.

use super::{Claim, Command, kakuro, mahjong, poker};

/// Every scoring command, in the order of the help.
pub static COMMANDS: &[&Command] = &[
    &poker::POKER,
    &poker::SHOWDOWN,
    &poker::EQUITY,
    &poker::HISTORY,
    &mahjong::MAHJONG,
    &mahjong::RIICHI,
    &mahjong::SHANTEN,
    &mahjong::DISCARD,
    &mahjong::RIICHI_HISTORY,
    &kakuro::KAKURO,
];

/// What the commands with a claim read, for a message.
pub const ALL_ITEMS: &str = "poker hands or histories, mahjong hands or games, or kakuro puzzles";

/// The commands that `run` chooses among.
pub fn claims() -> impl Iterator<Item = (&'static Command, &'static Claim)> {
    let commands = COMMANDS.iter().copied();
    commands.filter_map(|command| Some((command, command.claim.as_ref()?)))
}

pub fn named(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().copied().find(|known| known.name == name)
}
