//! Finds where a table keeps the cards of its deals.

mod columns;
mod players;
mod resemble;
mod single;

use anyhow::{Result, bail, ensure};

pub use resemble::{RECOGNISER, likeness};

use super::deal::{DealColumns, Seats};
use super::options::{DealOptions, OMAHA_HINT};
use super::row_rules::{RowRules, other_games};
use crate::table::Table;
use columns::{Column, Survey, places, usual_count};
use players::find_players;
use single::{are_uci, find_hand, uci_seats};

/// How to read the deals of one file.
pub struct Deals {
    pub columns: DealColumns,
    pub rules: RowRules,
    /// The cards that the first player usually has, board included.
    pub cards: usize,
}

impl DealOptions {
    /// Finds one hand in each row.
    pub fn find_one(&self, table: &mut Table, is_uci: bool) -> Result<Deals> {
        ensure!(
            self.columns.len() <= 1,
            "poker scores one hand a row: join its columns with commas, or use `croupier showdown`"
        );
        self.find(table, |table, chosen, survey| {
            match chosen.into_iter().next() {
                chosen if is_uci => uci_seats(table, chosen),
                Some(columns) if are_uci(table, &columns) => Ok(Seats::Uci(columns)),
                Some(columns) => Ok(Seats::Columns(vec![columns])),
                None => find_hand(table, survey, self.rules.game),
            }
        })
    }

    /// Finds two or more hands in each row.
    pub fn find_several(&self, table: &mut Table) -> Result<Deals> {
        self.find(table, |table, mut chosen, survey| match chosen.len() {
            0 => find_players(table, survey),
            1 if usual_count(table, &chosen[0]) == 10 => Ok(Seats::TenCards(chosen.remove(0))),
            1 => bail!("give --column once for each player, as in --column p1 --column p2"),
            _ => Ok(Seats::Columns(chosen)),
        })
    }

    fn find(
        &self,
        table: &mut Table,
        find_seats: impl Fn(&Table, Vec<Vec<usize>>, &mut Survey) -> Result<Seats>,
    ) -> Result<Deals> {
        // An empty file has no column for an option to name.
        let select = |list: &String| match table.width() {
            0 => Ok(Vec::new()),
            _ => table.select(list),
        };
        let chosen: Vec<_> = self.columns.iter().map(select).collect::<Result<_>>()?;
        let chosen_board = self.board_column.as_ref().map(select).transpose()?;
        let game_column = self.game_column.as_ref().filter(|_| table.width() > 0);
        let game_column = game_column.map(|name| table.select_one(name)).transpose()?;

        let taken = chosen.iter().chain(&chosen_board).flatten();
        let mut survey = Survey::of(
            table,
            &taken.chain(&game_column).copied().collect::<Vec<_>>(),
        );
        if let Some(board) = &chosen_board {
            let column = |&at: &usize| Column {
                at,
                cards: usual_count(table, &[at]),
            };
            survey.board = board.iter().map(column).collect();
        }
        if !chosen.is_empty() || chosen_board.is_some() {
            survey.unseen.clear();
        }
        let seats = find_seats(table, chosen, &mut survey)?;
        let board = places(&survey.board);
        let hole = match &seats {
            Seats::Columns(players) => usual_count(table, &players[0]),
            Seats::Uci(_) | Seats::TenCards(_) => 5,
        };
        let shared = usual_count(table, &board);

        let mut warning = other_games(table, self.rules.game).filter(|_| game_column.is_none());
        if !self.is_game_given && game_column.is_none() && warning.is_none() {
            let has_board = !board.is_empty() && (shared >= 3 || (shared == 0 && hole == 4));
            ensure!(
                hole < 4 || !has_board,
                "hands have {hole} hole cards and a board: {OMAHA_HINT}"
            );
            warning = (hole == 4).then(|| format!("hands have 4 cards: {OMAHA_HINT}"));
        }
        table.warnings.extend(warning);
        let unseen = survey
            .unseen
            .iter()
            .map(|&at| (at, table.names[at].clone()));
        Ok(Deals {
            columns: DealColumns {
                seats,
                board,
                unseen: unseen.collect(),
            },
            rules: RowRules {
                fixed: self.rules,
                column: game_column,
            },
            cards: hole + shared,
        })
    }
}
