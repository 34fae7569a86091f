//! Delimited text. In the order of the data: from what the `sampler` splits, `detect` finds a
//! file's `delimiter`, its `dialect`, which may be `ruled`, and its columns, with `preamble`,
//! `header` and `row_model` for what stands above the rows; `cut` says where blocks end; `read` and
//! `scan` make rows of what passes the `screen`; and `write` joins them with their results, from
//! `marks`, `result_cells` and `line`, in a `style`.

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
