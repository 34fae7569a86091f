//! The notations that puzzles are kept in, a module each.

pub(crate) mod euler;
