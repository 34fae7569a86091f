//! From a file's bytes to blocks of rows, and from results back to bytes. It knows no game and no
//! command.
//!
//! A file is opened as a [`Stream`] of text, a [`Detector`] finds its [`Structure`], and that makes
//! the [`Source`] from which workers take their blocks.

mod buffer;
pub mod csv;
mod items;
mod json;
mod limits;
mod passed;
mod shard;
mod sniff;
mod source;
mod stream;
mod structure;
mod text;
pub mod totals;

pub use buffer::Buffer;
pub use passed::PassedKind;
pub use shard::Shard;
pub use source::{Reader, Source};
pub use stream::Stream;
pub use structure::{Detector, Overrides, Structure};
