//! Where rows go: CSV cells, compression, sorting, and files that appear whole or not at all.

pub mod cell;
mod compression;
mod sink;
mod sorter;
pub mod staged;

pub use compression::Compression;
pub use sink::{ClosedPipe, Sink};
pub use sorter::Sorter;
