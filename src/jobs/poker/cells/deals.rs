//! Everything that a plan knows of its deals, and what a worker meets among them.

use std::collections::BTreeSet;

use super::deal_columns::DealColumns;
use super::row_rules::{KnownGames, RowRules};
use super::street::Street;
use crate::poker::Cards;
use crate::table::{Item, Items, Row};

/// How to read the deals of one file.
pub struct Deals {
    pub columns: DealColumns,
    pub rules: RowRules,
    /// The columns that join rows into deals, if each player has a row.
    pub groups: Option<GroupColumns>,
    /// The cards that the first player usually has, board included; 0 if that goes by the row.
    pub cards: usize,
    /// Unread columns that name streets which no board runs past in the first rows, and the warning
    /// for when one does.
    pub street_watch: Vec<(usize, String)>,
}

/// What a worker has met among the deals.
#[derive(Default)]
pub struct Seen {
    /// The cards of the current deal, by seat.
    pub hands: Vec<Cards>,
    /// Whether each player is still in the hand, if each has a row.
    pub is_live: Vec<bool>,
    pub games: KnownGames,
    pub warnings: BTreeSet<String>,
}

impl Deals {
    /// Looks for what the first rows gave no sign of.
    pub fn watch(&self, items: &Items, seen: &mut Seen) {
        self.rules.watch(items, &mut seen.games, &mut seen.warnings);
        for (column, warning) in &self.street_watch {
            let runs_past = |item| self.runs_past_street(item, *column);
            if !seen.warnings.contains(warning) && items.clone().any(runs_past) {
                seen.warnings.insert(warning.clone());
            }
        }
    }

    /// Whether a board of `item` has more cards than the last street that `column` names.
    fn runs_past_street(&self, item: Item, column: usize) -> bool {
        let named = |row: Row| Street::named(row.cell(column));
        let last = item.rows().filter_map(named).max();
        let Some(street) = last.filter(|&street| street != Street::River) else {
            return false;
        };
        let mut boards = item.rows().flat_map(|row| self.columns.read_board(row));
        boards.any(|board| board.len() > street.cards())
    }

    pub fn group_column(&self) -> Option<usize> {
        self.groups.as_ref().map(|groups| groups.column)
    }
}

/// The columns of `--group` and `--folded`.
pub struct GroupColumns {
    pub column: usize,
    pub folded: Option<usize>,
}
