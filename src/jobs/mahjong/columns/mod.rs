//! Finds the columns in which a table keeps its hands, wins and visible tiles.

pub mod digits;
pub mod measure;
pub mod players;
pub mod series;
pub mod tiles;
mod win;
