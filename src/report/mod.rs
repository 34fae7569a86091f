//! What a run has to show of its files: an [`Entry`] for each, as a table and as a page of HTML.

mod chart;
mod entry;
mod page;
mod trend;

pub use entry::{Entry, FileScore, State, Trouble, count_states, summary};
pub use page::page;
