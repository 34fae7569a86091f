//! `kakuro`, and `export` with its book.

mod book;
pub mod export;
pub mod kakuro;
