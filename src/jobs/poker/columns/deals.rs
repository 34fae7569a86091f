//! Finds where a table keeps its deals, and gives those columns their roles.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::board::{Board, named_board, refuse_best_five, unnamed_board};
use super::details::{counts_opponents, find_folds, find_game};
use super::names::Name;
use super::notation::{Given, find_notation};
use super::players::{find_players, other_ways};
use super::profile::{Content, Profile, Survey, columns_of};
use super::resemble::RECOGNISER;
use super::single::find_hand;
use super::uci::{are_uci, uci_seats};
use super::unread::Found;
use super::{numbered, ranges};
use crate::jobs::choose::take_for;
use crate::jobs::poker::cells::deal_columns::{DealColumns, Seats};
use crate::jobs::poker::cells::deals::Deals;
use crate::jobs::poker::cells::folds::Fold;
use crate::jobs::poker::cells::notation::CardNotation;
use crate::jobs::poker::cells::row_rules::RowRules;
use crate::jobs::poker::cells::street::{Street, Streets};
use crate::jobs::poker::flags::{CardFormat, DealFlags, DealOptions, OMAHA_HINT};
use crate::poker::Game;
use crate::table::{Recogniser, Role, Sample};

impl DealFlags {
    pub fn recogniser(&self, takes_ranges: bool) -> &'static Recogniser {
        match self.format.and_then(CardFormat::numbering) {
            Some(_) => &numbered::RECOGNISER,
            None if takes_ranges => &ranges::RECOGNISER,
            None => &RECOGNISER,
        }
    }
}

impl DealOptions {
    /// Finds one hand in each row.
    pub fn find_one(&self, sample: &mut Sample) -> Result<Deals> {
        if self.columns.len() > 1 {
            match self.one_hand_flag() {
                Some(flag) => bail!(
                    "with {flag} a row has one hand: join its columns with commas, or leave out \
                     {flag}"
                ),
                None => bail!(
                    "poker scores one hand a row: join its columns with commas, or use \
                     `croupier showdown`"
                ),
            }
        }
        self.find(sample, true)
    }

    /// Finds two or more hands in each row or group of rows, or one hand and its number of opponents.
    pub fn find_several(&self, sample: &mut Sample) -> Result<Deals> {
        if self.group_column.is_some() {
            return self.find_one(sample);
        }
        self.find(sample, false)
    }

    fn find(&self, sample: &mut Sample, is_one_hand: bool) -> Result<Deals> {
        let group_column = take_for(sample, "--group", &self.group_column, "group")?;
        let folded = take_for(sample, "--folded", &self.folded_column, "folded")?;
        let game = take_for(sample, "--game-column", &self.game_column, "game")?;
        let street = take_for(sample, "--street-column", &self.street_column, "street")?;
        let named = &self.opponents_column;
        let mut opponents_column = take_for(sample, "--opponents-column", named, "opponents")?;

        let mut given = self.given(sample, is_one_hand)?;
        let notation = find_notation(sample, &given, self.format)?;
        given.drop_suits(&notation);
        let takes_ranges = self.takes_ranges && self.format.is_none();
        let mut survey = Survey::of(sample, &given.columns(), notation, takes_ranges);
        survey.rows.finish(group_column);

        let mut board = match given.board.clone() {
            Some(columns) => Board {
                columns,
                ..Board::default()
            },
            None => named_board(&survey),
        };
        let seats = self.find_seats(
            sample,
            &survey,
            &given,
            &board.columns,
            &mut opponents_column,
        )?;
        let held = usual_hand(&survey, &seats);
        let needs_board = held < 5 || self.rules.game == Game::Omaha;
        if board.columns.is_empty() && given.board.is_none() && needs_board {
            board.columns = unnamed_board(&survey, &seats.columns()).unwrap_or_default();
            if given.hands.is_empty() {
                refuse_best_five(sample, &survey, &board.columns, &seats.columns())?;
            }
        }
        let is_dead = |each: &&Profile| {
            self.takes_ranges && each.name == Name::Dead && each.content != Content::Data
        };
        let dead = given
            .dead
            .unwrap_or_else(|| columns_of(survey.profiles.iter().filter(is_dead)));
        let shown = [&board.columns[..], &board.echoes];
        assign_seats(sample, &survey.notation, &seats)?;
        sample.assign(
            &survey.notation.with_suits(&shown.concat()),
            Role::Detail("board"),
        )?;
        sample.assign(&survey.notation.with_suits(&dead), Role::Detail("dead"))?;
        sample.assign(opponents_column.as_slice(), Role::Detail("opponents"))?;

        let has_streets = self.street.is_some() || self.street_column.is_some();
        ensure!(
            !has_streets || !board.columns.is_empty() || needs_board,
            "a street needs to know which of the cards in {} are the board; add --column and --board-column",
            sample.describe(&Vec::from_iter(sample.item_columns()))
        );
        let count_in = |at: usize| survey.usual_count(&[at]);
        let streets =
            has_streets.then(|| Streets::new(self.street, street, sample, shown, count_in));
        let shared = survey.usual_count(&board.columns);
        let rules = self.find_rules(sample, &survey, game)?;
        let has_board = shared >= 3 || shared == 0 && held == 4 && !board.columns.is_empty();
        ensure!(
            held < 4 || !has_board || self.is_game_given || rules.column.is_some(),
            "hands have {held} hole cards and a board: {OMAHA_HINT}"
        );
        let dealt = shared.min(self.street.map_or(shared, Street::cards));
        let deals = Deals {
            columns: Arc::new(DealColumns {
                folds: self.find_folds(sample, &survey, &seats, folded)?,
                seats,
                notation: survey.notation.clone(),
                board: board.columns,
                echoes: board.echoes,
                dead,
                streets,
            }),
            cards: street.map_or(held + dealt, |_| 0),
            // An empty file has no column.
            group_column: self
                .group_column
                .as_ref()
                .map(|_| group_column.unwrap_or(0)),
            opponents_column,
            rules,
        };
        let found = Found {
            deals: &deals,
            survey: &survey,
            options: self,
            held,
            shared,
        };
        found.account_for_the_rest(sample)?;
        Ok(deals)
    }

    fn given(&self, sample: &Sample, is_one_hand: bool) -> Result<Given> {
        // An empty file has no column for an option to name.
        let select = |list: &String| match sample.width() {
            0 => Ok(Vec::new()),
            _ => sample.select(list),
        };
        Ok(Given {
            hands: self.columns.iter().map(select).collect::<Result<_>>()?,
            board: self.board_column.as_ref().map(select).transpose()?,
            dead: self
                .dead_column
                .as_ref()
                .map(select)
                .transpose()
                .context("--dead-column")?,
            is_one_hand,
        })
    }

    /// Where a row has only one hand of the several that are wanted, also finds its `opponents`.
    fn find_seats(
        &self,
        sample: &Sample,
        survey: &Survey,
        given: &Given,
        board: &[usize],
        opponents: &mut Option<usize>,
    ) -> Result<Seats> {
        let first = given.hands.first().cloned();
        let several = match &first {
            _ if given.is_one_hand => None,
            None => find_players(sample, survey, board, self.by_name)?,
            _ if given.hands.len() > 1 => Some(Seats::Columns(given.hands.clone())),
            Some(columns) => {
                (survey.usual_count(columns) == 10).then(|| Seats::TenCards(columns.clone()))
            }
        };
        if let Some(seats) = several {
            return Ok(seats);
        }
        if !given.is_one_hand {
            let counts = survey.profiles.iter().find(|each| {
                self.takes_ranges && each.content == Content::Data && counts_opponents(sample, each)
            });
            *opponents = Some(
                counts
                    .with_context(|| self.too_few_hands(sample, survey))?
                    .at(),
            );
        }
        match first {
            _ if self.format == Some(CardFormat::Uci) => uci_seats(sample, first),
            None => find_hand(sample, survey, board, self),
            Some(columns) if are_uci(sample, &columns) => Ok(Seats::Uci(columns)),
            Some(columns) => Ok(Seats::Columns(vec![columns])),
        }
    }

    fn too_few_hands(&self, sample: &Sample, survey: &Survey) -> String {
        let others = other_ways(sample, self);
        if !self.columns.is_empty() {
            return format!(
                "give --column once for each player, as in --column p1 --column p2; {others}"
            );
        }
        let holders = columns_of(survey.filled().filter(|each| each.name != Name::Board));
        format!(
            "cannot find two or more hands, with cards in {}; give --column once for each player, \
             and --board-column for a board; {others}",
            sample.describe(&holders)
        )
    }

    fn find_rules(
        &self,
        sample: &mut Sample,
        survey: &Survey,
        given: Option<usize>,
    ) -> Result<RowRules> {
        let found = find_game(sample, survey).filter(|_| given.is_none() && !self.is_game_given);
        sample.assign(found.as_slice(), Role::Detail("game"))?;
        let column = given.or(found);
        if self.has_lows && !self.rules.has_low && column.is_none() {
            let warning = "--low finds no lows in this game; add --game omaha-hi-lo or \
                stud-hi-lo, or --game-column";
            sample.warnings.push(warning.into());
        }
        Ok(RowRules {
            given: self.rules,
            is_given: self.is_game_given,
            column,
            way_out: found.map(|at| format!("--ignore-column {}", sample.flag_value(&[at]))),
            has_lows: self.has_lows,
        })
    }

    fn find_folds(
        &self,
        sample: &mut Sample,
        survey: &Survey,
        seats: &Seats,
        given: Option<usize>,
    ) -> Result<Vec<Fold>> {
        let folds = match (given, seats) {
            (Some(column), _) => vec![Fold { seat: 0, column }],
            // An equity may be wanted of the moment before the action.
            (_, Seats::Columns(seats)) if seats.len() > 1 || self.group_column.is_some() => {
                find_folds(sample, survey, seats, !self.takes_ranges)
            }
            _ => Vec::new(),
        };
        let columns = Vec::from_iter(folds.iter().map(|fold| fold.column));
        sample.assign(&columns, Role::Detail("folded"))?;
        Ok(folds)
    }
}

/// How many cards the first player who has any usually holds.
fn usual_hand(survey: &Survey, seats: &Seats) -> usize {
    match seats {
        Seats::Columns(players) => {
            let mut counts = players.iter().map(|each| survey.usual_count(each));
            counts.find(|&count| count > 0).unwrap_or(0)
        }
        Seats::Uci(columns) => columns.len() / 2,
        Seats::TenCards(_) => 5,
    }
}

fn assign_seats(sample: &mut Sample, notation: &CardNotation, seats: &Seats) -> Result<()> {
    let mut assign = |columns: &[usize], name: String| {
        sample.assign(&notation.with_suits(columns), Role::Item(name))
    };
    match seats {
        Seats::Columns(players) if players.len() > 1 => {
            let mut seats = (1..).zip(players);
            seats.try_for_each(|(number, columns)| assign(columns, format!("p{number}")))
        }
        Seats::Columns(players) => assign(&players.concat(), "hand".into()),
        Seats::Uci(columns) => assign(columns, "hand in UCI's numbers".into()),
        Seats::TenCards(columns) => assign(columns, "p1 and p2".into()),
    }
}
