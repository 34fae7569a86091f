//! Parquet, one leaf column at a time. The parquet crate reads and writes the metadata, unpacks
//! the pages and decodes the rare encodings. Arrow's arrays are not used: they would double the
//! build, and change some types on the way through.
//!
//! To read, `input` opens a file and its `schema`, and `cursor` and `direct` decode its rows into
//! each `leaf`. `tree` and `scalar` format any value, and `cells` whole flat columns. That gives
//! the `sample`, and the columns that `read` has `transpose` turn into rows. To write, `join` fits
//! each input's columns into the output's by their `logical` types, the workers `write` leaves and
//! encode them as `pages`, and the `output` makes row `groups` of those and ends with the `footer`.
//! `bits` packs numbers. `arrow`, `pandas` and `metadata` keep what other tools say of a file.

mod arrow;
mod bits;
mod cells;
mod cursor;
mod direct;
mod footer;
mod groups;
mod input;
mod join;
mod leaf;
mod logical;
mod metadata;
mod output;
mod pages;
mod pandas;
mod read;
mod sample;
mod scalar;
mod schema;
mod transpose;
mod tree;
mod write;

pub use input::ParquetFile;
pub use output::ParquetOutput;
pub use read::ParquetSource;
pub use write::ParquetEncoder;
#[cfg(feature = "python")]
pub(super) use {arrow::AMOUNT_DIGITS, scalar::ValueType};
