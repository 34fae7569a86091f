//! Everything that a plan knows of its deals, and what a worker meets among them.

use std::sync::Arc;

use super::deal_columns::DealColumns;
use super::row_rules::{KnownGames, RowRules};
use crate::poker::Cards;
use crate::table::Row;

/// No more rows of a group are looked at for each of its rows. A sound deal has far fewer.
const MOST_GROUP_ROWS: usize = 100;

/// How to read the deals of one file.
pub struct Deals {
    /// Guards share them.
    pub columns: Arc<DealColumns>,
    pub rules: RowRules,
    /// The column that joins rows into deals, if each player has a row.
    pub group_column: Option<usize>,
    /// The column with the number of random hands that each row's one hand meets.
    pub opponents_column: Option<usize>,
    /// The cards that the first player usually has, board included; 0 if that goes by the row.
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

/// What a worker has met among the deals.
#[derive(Default)]
pub struct Seen {
    /// The cards of the current deal, by seat.
    pub hands: Vec<Cards>,
    /// Whether each player is still in the hand, if each has a row.
    pub is_live: Vec<bool>,
    pub games: KnownGames,
}
