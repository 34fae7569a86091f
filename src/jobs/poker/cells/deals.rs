//! How a plan reads its deals, and a worker's scratch space for them.

use std::sync::Arc;

use super::deal_columns::DealColumns;
use super::row_rules::{KnownGames, RowRules};
use crate::poker::Cards;
use crate::table::Row;

/// A row's search of its own group stops after this many rows, to stay linear. A sound deal has far
/// fewer.
const MOST_GROUP_ROWS: usize = 100;

/// How to read the deals of one file.
pub struct Deals {
    /// Shared with the sample's guards.
    pub columns: Arc<DealColumns>,
    pub rules: RowRules,
    /// The column that joins rows into deals, if each player has a row.
    pub group_column: Option<usize>,
    /// The column with the number of random hands that each row's one hand meets.
    pub opponents_column: Option<usize>,
    /// How many cards the first player usually has, board included; 0 if that varies by row.
    pub cards: usize,
}

impl Deals {
    /// Whether a result depends on the hands of other players in the table.
    pub fn is_comparing(&self) -> bool {
        self.group_column.is_some() || self.columns.players() > 1
    }
}

/// The rows of the deal that has this row.
pub fn rows_of_deal(row: Row<'_>) -> impl Iterator<Item = Row<'_>> {
    row.item().rows().take(MOST_GROUP_ROWS)
}

/// A worker's scratch space for the current deal, and its cache of games' names.
#[derive(Default)]
pub struct Seen {
    /// The cards of the current deal, by seat.
    pub hands: Vec<Cards>,
    /// Whether each player is still in the hand, if each has a row.
    pub is_live: Vec<bool>,
    pub games: KnownGames,
}
