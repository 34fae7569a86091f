//! Delimited text. To open a file, `detect` finds its `delimiter`, its `dialect` (perhaps `ruled`)
//! and its columns in the records of the `sampler`; `preamble`, `header` and `row_model` judge the
//! lines above the rows. To read, `cut` says where blocks end, and `read` and `scan` make rows of
//! the records that pass the `screen`. To write, `result_cells` formats each row's results into a
//! `slot`, `marks` finds the input cells that need quotes or an escape, and `write` joins both into
//! a `line` in a `style`. `chunk` has the SIMD searches.

mod chunk;
mod cut;
mod delimiter;
mod detect;
mod dialect;
mod header;
mod line;
mod marks;
mod preamble;
mod read;
mod result_cells;
mod row_model;
mod ruled;
mod sampler;
mod scan;
mod screen;
mod slot;
mod style;
mod write;

#[cfg(test)]
pub use chunk::with_each_level;
pub(super) use cut::RecordEnds;
pub use detect::detect;
pub(super) use dialect::{DELIMITERS, Dialect};
pub(super) use read::RecordSource;
pub use sampler::Sampler;
pub(super) use screen::Screen;
pub use style::Style;
pub(super) use write::{CsvEncoder, CsvOutput};
