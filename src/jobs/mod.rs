//! Where the games meet the pipeline. Each scoring command has one file, which says what options
//! it takes, which columns it reads and writes, what it counts, and how it answers a typed item.

mod cards;
mod cells;
mod digits;
mod equity;
mod generate;
mod hand_column;
mod kakuro;
mod mahjong;
mod poker;
mod puzzle_files;
mod recognise;
mod riichi;
mod scoring;
mod shanten;
mod showdown;
mod tiles;

pub use equity::Equity;
pub use generate::Generate;
pub use kakuro::{Kakuro, parse_seconds};
pub use mahjong::Mahjong;
pub use poker::Poker;
pub use recognise::recognise;
pub use riichi::Riichi;
pub use scoring::{Scoring, Task};
pub use shanten::Shanten;
pub use showdown::Showdown;
