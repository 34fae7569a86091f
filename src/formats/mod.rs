//! From a file's bytes to blocks of rows, and from results back to bytes. It knows no game and no
//! command.
//!
//! A file is opened as a [`Document`], a [`Detector`] finds its [`Structure`], and that makes the
//! [`Source`] from which workers take their blocks. Each worker's [`Encoder`] turns results into
//! bytes, and one [`Output`] joins those into a file.

// Some of what is shared serves only the optional formats.
#![cfg_attr(
    not(all(feature = "parquet", feature = "workbooks")),
    allow(dead_code, unused_imports, unused_variables, irrefutable_let_patterns)
)]

mod blocks;
mod buffer;
pub mod csv;
mod detector;
mod document;
mod generated;
mod guard;
mod items;
mod json;
mod limits;
mod log;
mod output;
#[cfg(feature = "parquet")]
mod parquet;
mod shard;
mod sniff;
mod source;
mod stream;
mod structure;
mod text;
pub mod totals;
mod unpack;
#[cfg(feature = "workbooks")]
mod workbook;

pub use buffer::Buffer;
pub use detector::{Detector, Overrides};
pub use document::Document;
pub use generated::{ROWS_PER_PIECE, write_generated};
pub use guard::is_guarded;
pub use output::{Copied, Encoder, Layout, Output, OutputFormat};
pub use shard::Shard;
pub use source::{Needs, Reader, Source};
use stream::Stream;
pub use structure::{Container, PassedKind, Structure};
