//! The types that jobs, formats and the engine share. Nothing here reads or writes a file.
//!
//! A job is planned on a [`Sample`] of the first rows. The job then reads each [`Item`] in batches
//! of [`Rows`], and adds typed rows to the [`Results`], which a format writes.

mod accounts;
mod column;
mod describe;
mod framing;
mod generated;
mod guard;
mod names;
mod padded;
mod passages;
mod recogniser;
mod reject;
mod results;
mod role;
mod rows;
mod sample;
mod select;
mod steps;
mod totals;
mod wording;

pub use accounts::{Accounts, CountedSum};
pub use column::{Column, Kind, Words};
pub use framing::{Framing, JsonFraming, LogFormat, LogFraming, TextFraming};
pub use generated::GeneratedTable;
pub use guard::Guard;
pub use names::{RESULT_PREFIX, same_name, same_names};
pub use padded::{HALF_WINDOW, Padded, Span, WINDOW};
pub use passages::{Fingerprint, Passages};
pub use recogniser::{Recogniser, Vocabulary};
pub use reject::{ErrorKind, Note, Reject};
pub use results::{CellValue, Cells, Results};
pub use role::Role;
pub use rows::{
    FIRST_SEPARATOR, Item, Items, LateCell, QUICK_BLOCK_BYTES, Row, Rows, SEPARATOR, are_blank,
    group_of, trim_unless_grid,
};
pub use sample::{Sample, commonest};
pub use steps::{KEY_GAP, Step, StepDetail, Steps, StoredStep};
pub use totals::Totals;
pub use wording::{clipped, counted, excerpt, for_shell, with_commas};
