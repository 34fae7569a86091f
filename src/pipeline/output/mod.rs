//! CSV cells and sorting.

pub mod cell;
mod sorter;

pub use sorter::Sorter;
