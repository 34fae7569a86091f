//! Mahjong hands.

pub mod single_suit;
