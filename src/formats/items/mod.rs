//! Files whose items are not the rows of a table: lines or paragraphs of `text`, the entries of a
//! `log`, and a JSON `collection`. One `source` gives each item a row with its file and its id, and a
//! passage with its text and its line.

mod collection;
mod detect;
mod framer;
mod log;
mod source;
mod text;

pub(super) use collection::JsonItems;
pub use detect::{detect, outline};
pub(super) use framer::{FramedBlocks, Framer};
pub(super) use log::{ItemStarts, LogBlocks};
pub(super) use source::{ItemBlocks, ItemSource};
pub(super) use text::TextItems;
