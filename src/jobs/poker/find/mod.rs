//! Finds where a table keeps the cards of its deals.

mod columns;
mod names;
mod numbered;
mod pairs;
mod players;
mod resemble;
mod single;
mod spelled;
#[cfg(test)]
mod tests;
mod uci;
mod unread;
mod vacant;

use anyhow::{Result, bail, ensure};

pub use names::player_within;
pub use numbered::are_surely_numbered;
pub use resemble::{RECOGNISER, is_mistyped, likeness};

use super::deal::{DealColumns, Seats};
use super::options::{DealOptions, Format, OMAHA_HINT};
use super::row_rules::RowRules;
use super::spelling::Spelling;
use crate::table::{Recogniser, Role, Table};
use columns::{Column, Survey, places, usual_count};
use players::find_players;
use single::find_hand;
use spelled::{Said, Translated, find_spelling};
use uci::{are_uci, uci_seats};
use unread::Found;

/// How to read the deals of one file.
pub struct Deals {
    pub columns: DealColumns,
    pub rules: RowRules,
    /// The cards that the first player usually has, board included.
    pub cards: usize,
}

impl DealOptions {
    pub fn recogniser(&self) -> &'static Recogniser {
        match self.format.and_then(Format::numbering) {
            Some(_) => &numbered::RECOGNISER,
            None => &RECOGNISER,
        }
    }

    /// Finds one hand in each row.
    pub fn find_one(&self, table: &mut Table) -> Result<Deals> {
        ensure!(
            self.columns.len() <= 1,
            "poker scores one hand a row: join its columns with commas, or use `croupier showdown`"
        );
        self.find(table, true, |table, chosen, survey| {
            match chosen.into_iter().next() {
                chosen if self.format == Some(Format::Uci) => uci_seats(table, chosen),
                Some(columns) if are_uci(table, &columns) => Ok(Seats::Uci(columns)),
                Some(columns) => Ok(Seats::Columns(vec![columns])),
                None => find_hand(table, survey, self.rules.game),
            }
        })
    }

    /// Finds two or more hands in each row.
    pub fn find_several(&self, table: &mut Table) -> Result<Deals> {
        self.find(table, false, |table, mut chosen, survey| {
            match chosen.len() {
                0 => find_players(table, survey, self.by_name),
                1 if usual_count(table, &chosen[0]) == 10 => Ok(Seats::TenCards(chosen.remove(0))),
                1 => bail!("give --column once for each player, as in --column p1 --column p2"),
                _ => Ok(Seats::Columns(chosen)),
            }
        })
    }

    fn find(
        &self,
        table: &mut Table,
        is_one_hand: bool,
        find_seats: impl Fn(&mut Table, Vec<Vec<usize>>, &mut Survey) -> Result<Seats>,
    ) -> Result<Deals> {
        // An empty file has no column for an option to name.
        let select = |list: &String| match table.width() {
            0 => Ok(Vec::new()),
            _ => table.select(list),
        };
        let mut chosen: Vec<_> = self.columns.iter().map(select).collect::<Result<_>>()?;
        let mut chosen_board = self.board_column.as_ref().map(select).transpose()?;
        let game_column = self.game_column.as_ref().filter(|_| table.width() > 0);
        let game_column = game_column.map(|name| table.select_one(name)).transpose()?;
        table.assign(game_column.as_slice(), Role::Detail("game"))?;

        let said = Said {
            format: self.format,
            columns: &Vec::from_iter(chosen.iter().chain(&chosen_board).flatten().copied()),
            are_hands_chosen: !chosen.is_empty(),
            is_one_hand,
        };
        let spelling = find_spelling(table, &said)?;
        let translated = Translated::new(table, &spelling);
        let lists = chosen.iter_mut().chain(&mut chosen_board);
        lists.for_each(|columns| translated.without_suits(columns));
        let mut deals =
            self.find_in_letters(table, chosen, chosen_board, game_column, find_seats)?;
        translated.undo(table);
        deals.columns.spelling = spelling;
        Ok(deals)
    }

    fn find_in_letters(
        &self,
        table: &mut Table,
        chosen: Vec<Vec<usize>>,
        chosen_board: Option<Vec<usize>>,
        game_column: Option<usize>,
        find_seats: impl Fn(&mut Table, Vec<Vec<usize>>, &mut Survey) -> Result<Seats>,
    ) -> Result<Deals> {
        let taken = chosen.iter().chain(&chosen_board).flatten();
        let mut survey = Survey::of(table, &Vec::from_iter(taken.copied()));
        if let Some(board) = &chosen_board {
            let column = |&at: &usize| Column {
                at,
                cards: usual_count(table, &[at]),
            };
            (survey.board, survey.echoes) = (board.iter().map(column).collect(), Vec::new());
        }
        let seats = find_seats(table, chosen, &mut survey)?;
        let board = places(&survey.board);
        let found = Found {
            survey: &survey,
            hands: assign_seats(table, &seats)?,
            held: match &seats {
                Seats::Columns(players) => {
                    let mut counts = players.iter().map(|columns| usual_count(table, columns));
                    counts.find(|&count| count > 0).unwrap_or(0)
                }
                Seats::Uci(columns) => columns.len() / 2,
                Seats::TenCards(_) => 5,
            },
            last_numbered_seat: match &seats {
                Seats::Columns(players) if players.len() > 1 && !self.by_name => {
                    players.concat().into_iter().max()
                }
                _ => None,
            },
            are_hands_chosen: !self.columns.is_empty(),
            is_board_chosen: chosen_board.is_some(),
        };
        table.assign(
            &[&board[..], &survey.echoes].concat(),
            Role::Detail("board"),
        )?;
        found.refuse_best_five(table)?;
        let watched = found.account_for_the_rest(table)?;

        let shared = usual_count(table, &board);
        let (rules, names_other_games) = RowRules::find(table, self.rules, game_column);
        if !self.is_game_given && game_column.is_none() && !names_other_games {
            suspect_omaha(table, &found, shared)?;
        }
        Ok(Deals {
            cards: found.held + shared,
            columns: DealColumns {
                seats,
                spelling: Spelling::Letters,
                board,
                echoes: survey.echoes,
                watched,
            },
            rules,
        })
    }
}

/// Gives the players' columns their roles, and lists them.
fn assign_seats(table: &mut Table, seats: &Seats) -> Result<Vec<usize>> {
    let (name, columns) = match seats {
        Seats::Columns(players) if players.len() > 1 => {
            for (number, columns) in (1..).zip(players) {
                table.assign(columns, Role::Item(format!("p{number}")))?;
            }
            return Ok(players.concat());
        }
        Seats::Columns(players) => ("hand", players.concat()),
        Seats::Uci(columns) => ("hand in UCI's numbers", columns.clone()),
        Seats::TenCards(columns) => ("p1 and p2", columns.clone()),
    };
    table.assign(&columns, Role::Item(name.to_owned()))?;
    Ok(columns)
}

/// Hold'em and Omaha give four hole cards different results.
fn suspect_omaha(table: &mut Table, found: &Found, shared: usize) -> Result<()> {
    let held = found.held;
    let has_board = !found.survey.board.is_empty() && (shared >= 3 || (shared == 0 && held == 4));
    ensure!(
        held < 4 || !has_board,
        "hands have {held} hole cards and a board: {OMAHA_HINT}"
    );
    if held == 4 {
        let columns = table.describe(&found.hands);
        table
            .warnings
            .push(format!("the hands in {columns} have 4 cards: {OMAHA_HINT}"));
    }
    Ok(())
}
