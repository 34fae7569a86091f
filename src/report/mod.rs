//! What a run has to show of its files: an [`Entry`] for each, as a table and as a page of HTML.

mod breakdown;
mod chart;
mod entry;
mod numbers;
mod page;
mod score;
mod standings;
mod trend;

pub use entry::{Entry, State, Trouble, count_states, summary};
pub use page::page;
pub use score::{BadRow, FileScore};
