//! Data frames in memory, as Arrow's record batches. A frame is `read` through its `cells`, and
//! `write` has a `builder` make arrays of the results alone: the frame's owner joins them to its own columns.

mod builder;
mod cells;
mod read;
mod write;

pub use read::{FrameSource, sample_rows};
pub use write::{FrameResults, result_schema};
