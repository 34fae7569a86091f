//! Files whose items are no rows: lines or paragraphs of `text`, the entries of a `log`, and a JSON
//! `collection`. One `source` gives each item a row with its file and its id, and a passage with its
//! text and its line.

mod collection;
mod detect;
mod framer;
mod log;
mod source;
mod text;

pub(super) use collection::JsonItems;
pub use detect::detect;
pub(super) use framer::Framer;
pub(super) use log::ItemStarts;
pub(super) use source::ItemSource;
pub(super) use text::TextItems;
