//! The block pipeline: input is cut into blocks, rayon workers score them, and results are
//! written in input order. It knows no game; games reach it through [`Command`] and [`Job`].

mod audit;
mod batch;
mod block;
mod command;
pub mod input;
mod job;
pub mod output;
mod plain;
pub mod progress;
#[cfg(any(test, fuzzing))]
pub mod reference;
mod results;
mod row;
mod row_writer;
mod scorer;
mod settings;
mod shortcut;
mod table;
mod totals;
mod totals_file;
mod workers;

pub use audit::{Expectation, same_list, same_value};
pub use batch::Batch;
pub use block::Note;
pub use command::{Chance, Command, Plan};
pub use job::{ErrorKind, Job, Reject};
pub use results::{Cells, Padded, Results};
pub use row::Row;
pub use settings::Settings;
pub use shortcut::Shortcut;
pub use table::Table;
pub use totals::{Totals, with_commas};
