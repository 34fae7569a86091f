//! The mahjong commands, and how they find and read the tiles of a row.

mod cells;
mod columns;
mod commands;
mod errors;
mod flags;
mod generate;
mod names;
mod recognise;

pub use commands::discard::DISCARD;
pub use commands::history::RIICHI_HISTORY;
pub use commands::mahjong::MAHJONG;
pub use commands::riichi::RIICHI;
pub use commands::shanten::SHANTEN;
