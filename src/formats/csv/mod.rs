//! Delimited text. In the order of the data: `detect` finds a file's `dialect` and columns, with
//! `preamble`, `header` and `row_model` for what stands above the rows; `cut` says where blocks end;
//! `read` and `scan` make rows; and `write` joins them with their results, from `marks`, `result_cells`
//! and `line`, in a `style`.

mod chunk;
mod cut;
mod detect;
mod dialect;
mod header;
mod line;
mod marks;
mod preamble;
mod read;
mod result_cells;
mod row_model;
mod scan;
mod style;
mod write;

#[cfg(test)]
pub use chunk::with_each_level;
pub(super) use cut::RecordEnds;
pub use detect::{Sampler, detect};
pub(super) use dialect::{DELIMITERS, Dialect};
pub(super) use read::RecordSource;
pub use style::Style;
pub(super) use write::{CsvEncoder, CsvOutput};
