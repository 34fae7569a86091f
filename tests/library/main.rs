//! Tests of the public API against plain references and against crates written by others.

mod bytes;
mod equity;
mod low;
mod poker;
mod ranges;
mod riichi;
mod single_suit;
mod walls;
