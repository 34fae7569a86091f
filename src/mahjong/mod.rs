//! Mahjong: real riichi hands, and a simple score for hands of one suit.

pub mod riichi;
pub mod single_suit;
