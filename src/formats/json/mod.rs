//! Tables of JSON objects. In the order of the data: `shape` and `groups` say where items end,
//! `detect` finds the keys, `object` and `scan` take an object apart, `read` makes rows, and `write`
//! joins rows with their results.

mod detect;
mod groups;
mod object;
mod read;
mod scan;
mod shape;
mod strings;
mod write;

pub use detect::{detect, refuse_listed_columns};
pub use groups::GroupEnds;
pub use object::with_nan_as_null;
pub use read::ObjectSource;
pub use shape::JsonShape;
pub use strings::{append_padded, append_string, member_prefixes, needs_no_escape};
pub use write::{JsonArrayOutput, JsonEncoder, JsonLinesOutput};
