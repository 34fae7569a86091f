//! Reads hands, wins and visible tiles from the cells of a row.

pub mod further;
pub mod hand;
pub mod measure;
pub mod numbers;
pub mod players;
pub mod restated;
pub mod values;
pub mod win;
pub mod win_row;
