//! From a file's bytes to blocks of rows, and from results back to bytes. This module knows no game
//! and no job.
//!
//! A file is opened as a [`Document`], in which its format detects a [`Structure`]. That gives the
//! [`Source`] from which workers take their blocks. Each worker's [`Encoder`] turns results into
//! bytes, and one [`Output`] joins those into a file.

// Some shared code is used only by the optional formats.
#![cfg_attr(
    not(all(feature = "parquet", feature = "workbooks")),
    allow(dead_code, unused_imports, unused_variables, irrefutable_let_patterns)
)]

pub mod archive;
mod blocks;
mod buffer;
pub mod csv;
mod digits;
mod document;
mod encoding;
mod ending;
#[cfg(feature = "python")]
pub mod frame;
mod generated;
mod guard;
pub mod items;
pub mod json;
pub mod limits;
mod loading;
mod output;
mod output_format;
#[cfg(feature = "parquet")]
mod parquet;
mod path_columns;
mod readers;
mod shard;
pub mod sniff;
mod source;
mod stream;
mod structure;
pub mod totals;
#[cfg(feature = "parquet")]
mod typed;
mod unpack;
mod widened;
#[cfg(feature = "workbooks")]
pub mod workbook;
mod writers;

pub use buffer::Buffer;
pub use document::{Body, Document};
pub use encoding::{BOM, whole_characters};
pub use ending::check_ending;
pub use generated::{ROWS_PER_PIECE, write_generated};
pub use guard::{catch_panic, is_guarded};
pub use loading::{LoadWatcher, watch_loads};
pub use output::{Copied, Encoder, Layout, Output};
pub use output_format::OutputFormat;
pub use path_columns::{add_path_columns, path_columns};
pub use readers::open_source;
pub use shard::Shard;
pub use source::{ReadRequest, Reader, Source};
pub use stream::Stream;
pub use structure::{Container, Overrides, PassedKind, Structure};
