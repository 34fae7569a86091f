//! The words that jobs, formats and the engine share. Nothing here reads or writes a file.
//!
//! A format shows a command the first rows of a file as a [`Sample`], and gets a [`Plan`]. It then
//! hands over blocks of [`Rows`]; the job reads each [`Item`] among them and adds typed rows to the
//! [`Results`], which a format writes.

mod blank;
mod column;
mod command;
mod labels;
mod padded;
mod reject;
mod results;
mod role;
mod rows;
mod sample;
mod totals;
mod wording;

pub use blank::{Blank, is_blank, yes_or_no};
pub use column::{Column, Kind, Words};
pub use command::{
    Command, Digest, Framing, GeneratedTable, JsonFraming, LogFormat, LogFraming, Plan, Planned,
    Recogniser, Scorer, TextFraming, TrendColumns,
};
pub use labels::{same_list, same_value};
pub use padded::{Padded, Span, WINDOW};
pub use reject::{ErrorKind, Note, Reject};
pub use results::{Cells, Results, Value};
pub use role::Role;
pub use rows::{FIRST_SEPARATOR, Item, Items, Row, Rows, SEPARATOR, are_blank, group_of};
pub use sample::{Sample, commonest, is_common_name};
pub use totals::Totals;
pub use wording::{clipped, counted, excerpt, for_shell, with_commas};
