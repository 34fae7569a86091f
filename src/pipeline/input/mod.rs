//! From a file's bytes to blocks of whole records: decompression, decoding, detection and cutting.

mod blocks;
mod cutter;
mod detect;
mod dialect;
mod header;
mod items;
mod json;
mod layout;
pub mod limits;
pub mod scan;
mod shard;
mod sniff;
mod stream;

pub use blocks::Blocks;
pub use dialect::{Dialect, is_line_end};
pub use header::{Recogniser, commonest};
pub use items::TextFraming;
pub use json::JsonFraming;
pub use layout::{Framing, Layout, Overrides};
pub use shard::Shard;
pub use stream::Stream;
