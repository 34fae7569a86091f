//! Where rows go: CSV cells, sorting, and files that appear whole or not at all.

pub mod cell;
mod sink;
mod sorter;
pub mod staged;

pub use sink::{ClosedPipe, Sink};
pub use sorter::Sorter;
