//! What the poker commands share: their options, and finding and reading the cards of a row.

mod columns;
mod labels;
mod layout;
mod options;
mod players;
mod reject;
mod resemble;
mod row_rules;
mod single;

pub use labels::same_category;
pub use layout::{Layout, Seats, SimpleLayout, read_five_pairs};
pub use options::{CardOptions, GameName};
pub use resemble::RECOGNISER;
pub use row_rules::{KnownGames, RowRules};
