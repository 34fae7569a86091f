//! Finds the columns in which a table keeps its hands, wins and visible tiles.

pub mod digits;
mod measure;
mod players;
mod series;
mod tiles;
mod win;
