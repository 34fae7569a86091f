//! Parquet, one leaf column at a time. The parquet crate reads and writes the metadata, unpacks
//! the pages and decodes the unusual ones. Arrow's arrays are not used: they would double the
//! build, and change some types on the way through.
//!
//! To read, `input` opens a file, `cursor` and `direct` decode its rows into each `leaf`, and
//! `tree` and `scalar` spell them for the blocks that are `read`. To write, the workers `write`
//! leaves and encode them as `pages`, and the `output` joins those into row groups under one
//! `schema`.

mod arrow;
mod bits;
mod cursor;
mod direct;
mod input;
mod leaf;
mod output;
mod pages;
mod read;
mod scalar;
mod schema;
mod tree;
mod write;

pub use input::Input;
pub use output::FileOutput;
pub use read::RowSource;
pub use write::Writer;
