//! The report of a run: an [`Entry`] for each file, written as `summary.csv` and as a page of HTML.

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
