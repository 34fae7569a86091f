//! Data frames in memory, as Arrow's record batches. `read` makes rows of the values that `cells`
//! formats. `write` and `builder` make arrays of the results alone, which the frame's own library
//! joins to the frame.

mod builder;
mod cells;
mod read;
mod write;

pub use read::{FrameSource, sample_rows};
pub use write::{FrameResults, result_schema};
