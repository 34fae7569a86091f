//! Rules and solvers for poker, mahjong and kakuro.

pub mod kakuro;
