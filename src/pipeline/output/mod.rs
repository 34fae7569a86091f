//! Where rows go: CSV cells, sorting, and files that appear whole or not at all.

pub mod cell;
mod sink;
mod sorter;
pub mod staged;
mod target;

pub use sink::{ClosedPipe, Sink};
pub use sorter::Sorter;
pub use target::would_replace;
