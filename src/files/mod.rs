//! Output files that appear whole or not at all, perhaps compressed. This module knows no format.

mod compression;
mod sink;
pub mod staged;
mod target;

pub use compression::Compression;
pub use sink::{ClosedPipe, Sink, means_standard_output};
pub use target::{
    Identity, identity, is_same_file, is_standard_output, open_without_waiting, places_of,
    read_regular, would_replace,
};
