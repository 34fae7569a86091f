//! JSON. In the order of the data: `shape` and `groups` say where items end, `detect` finds the
//! keys, `object` and `scan` take an object apart, `read` makes rows and asks about `late` keys,
//! and `write` joins rows with their results. A `collection` of items in one object is no table,
//! and has a reader of its own.

mod collection;
mod detect;
mod groups;
mod late;
mod object;
mod read;
mod scan;
mod shape;
mod write;

pub use collection::JsonItems;
pub use detect::detect;
pub use groups::GroupEnds;
pub use read::ObjectSource;
pub use shape::JsonShape;
pub use write::{Array, Lines, Writer, append_padded, append_string, member_prefixes};
