//! Everything that a plan knows of its deals, and what a worker meets among them.

use std::collections::BTreeSet;

use super::deal_columns::DealColumns;
use super::row_rules::{KnownGames, RowRules};
use super::street::Street;
use crate::poker::Cards;
use crate::table::{Item, Items};

/// How to read the deals of one file.
pub struct Deals {
    pub columns: DealColumns,
    pub rules: RowRules,
    /// The columns that join rows into deals, if each player has a row.
    pub groups: Option<GroupColumns>,
    /// The cards that the first player usually has, board included; 0 if that goes by the row.
    pub cards: usize,
    pub street_watch: StreetWatch,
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
        self.street_watch
            .watch(items, &self.columns, &mut seen.warnings);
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

/// Unread columns that name streets which no board runs past in the first rows, and the warning for
/// when one does.
#[derive(Default)]
pub struct StreetWatch(pub Vec<(usize, String)>);

impl StreetWatch {
    pub fn watch(&self, items: &Items, deal: &DealColumns, warnings: &mut BTreeSet<String>) {
        for (column, warning) in &self.0 {
            let runs_past = |item: Item| {
                let streets = item
                    .rows()
                    .filter_map(|row| Street::named(row.cell(*column)));
                let dealt = streets
                    .map(Street::cards)
                    .max()
                    .filter(|&dealt| dealt < Street::River.cards());
                dealt.is_some_and(|dealt| {
                    item.rows()
                        .any(|row| deal.read_board(row).is_ok_and(|board| board.len() > dealt))
                })
            };
            if !warnings.contains(warning) && items.clone().any(runs_past) {
                warnings.insert(warning.clone());
            }
        }
    }
}
