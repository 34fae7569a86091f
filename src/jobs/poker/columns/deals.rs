//! Finds where a table keeps the cards of its deals.

use anyhow::{Context, Result, bail, ensure};

use super::notation::{Said, Translated, find_notation};
use super::players::{find_players, other_ways};
use super::resemble::RECOGNISER;
use super::single::find_hand;
use super::survey::{CardColumn, Survey, commonest_count, places};
use super::uci::{are_uci, uci_seats};
use super::unread::{self, Found};
use super::{numbered, ranges};
use crate::jobs::poker::cells::deal_columns::{DealColumns, Seats};
use crate::jobs::poker::cells::deals::{Deals, GroupColumns, StreetWatch};
use crate::jobs::poker::cells::notation::CardNotation;
use crate::jobs::poker::cells::row_rules::RowRules;
use crate::jobs::poker::cells::street::{Street, Streets};
use crate::jobs::poker::flags::{CardFormat, DealOptions, OMAHA_HINT};
use crate::poker::Game;
use crate::table::{Recogniser, Role, Sample};

/// The columns that flags name.
struct Given {
    hands: Vec<Vec<usize>>,
    board: Option<Vec<usize>>,
    game: Option<usize>,
    street: Option<usize>,
}

impl DealOptions {
    pub fn recogniser(&self) -> &'static Recogniser {
        match self.format.and_then(CardFormat::numbering) {
            Some(_) => &numbered::RECOGNISER,
            None if self.takes_ranges => &ranges::RECOGNISER,
            None => &RECOGNISER,
        }
    }

    /// Where one hand a row is wanted: the flag that made it so, unless the command is `poker`.
    pub fn one_hand_flag(&self) -> Option<&'static str> {
        if self.group_column.is_some() {
            Some("--group")
        } else {
            self.takes_ranges.then_some("--opponents")
        }
    }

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
        self.find(sample, true, |sample, chosen, survey| {
            match chosen.into_iter().next() {
                chosen if self.format == Some(CardFormat::Uci) => uci_seats(sample, chosen),
                Some(columns) if are_uci(sample, &columns) => Ok(Seats::Uci(columns)),
                Some(columns) => Ok(Seats::Columns(vec![columns])),
                None => find_hand(sample, survey, self),
            }
        })
    }

    /// Finds two or more hands in each row, or in each group of rows.
    pub fn find_several(&self, sample: &mut Sample) -> Result<Deals> {
        if self.group_column.is_some() {
            return self.find_one(sample);
        }
        self.find(sample, false, |sample, mut chosen, survey| {
            match chosen.len() {
                0 => find_players(sample, survey, self),
                1 if commonest_count(sample, &chosen[0]) == 10 => {
                    Ok(Seats::TenCards(chosen.remove(0)))
                }
                1 => bail!(
                    "give --column once for each player, as in --column p1 --column p2; {}",
                    other_ways(sample, self)
                ),
                _ => Ok(Seats::Columns(chosen)),
            }
        })
    }

    fn find(
        &self,
        sample: &mut Sample,
        is_one_hand: bool,
        find_seats: impl Fn(&mut Sample, Vec<Vec<usize>>, &mut Survey) -> Result<Seats>,
    ) -> Result<Deals> {
        // An empty file has no column for an option to name.
        let select = |list: &String| match sample.width() {
            0 => Ok(Vec::new()),
            _ => sample.select(list),
        };
        let mut given = Given {
            hands: self.columns.iter().map(select).collect::<Result<_>>()?,
            board: self.board_column.as_ref().map(select).transpose()?,
            game: sample
                .take(&self.game_column, "game")
                .context("--game-column")?,
            street: sample
                .take(&self.street_column, "street")
                .context("--street-column")?,
        };
        let groups = GroupColumns::find(sample, self)?;

        let rows = sample.rows.clone();
        if given.hands.is_empty() && !is_one_hand {
            unread::refuse_dead_cards(sample)?;
        }
        let wanted = if is_one_hand { 1 } else { 2 };
        let has_ranges = self.takes_ranges
            && self.format.is_none()
            && ranges::show_as_cards(sample, &given.hands, wanted);
        let said = Said {
            format: self.format,
            columns: &Vec::from_iter(given.hands.iter().chain(&given.board).flatten().copied()),
            are_hands_chosen: !given.hands.is_empty(),
            is_one_hand,
        };
        let notation = find_notation(sample, &said)?;
        let translated = Translated::new(sample, &notation);
        let lists = given.hands.iter_mut().chain(&mut given.board);
        lists.for_each(|columns| translated.without_suits(columns));
        let mut deals = self.find_in_letters(sample, given, find_seats)?;
        translated.undo(sample);
        sample.rows = rows;
        deals.columns.notation = notation;
        for watched in deals
            .columns
            .watched
            .iter_mut()
            .filter(|_| has_ranges && self.columns.is_empty())
        {
            watched.mind_ranges(sample);
        }
        deals.street_watch = StreetWatch::find(sample, &deals.columns);
        Ok(Deals { groups, ..deals })
    }

    fn find_in_letters(
        &self,
        sample: &mut Sample,
        given: Given,
        find_seats: impl Fn(&mut Sample, Vec<Vec<usize>>, &mut Survey) -> Result<Seats>,
    ) -> Result<Deals> {
        let (chosen, chosen_board) = (given.hands, given.board);
        let taken = chosen.iter().chain(&chosen_board).flatten();
        let mut survey = Survey::of(sample, &Vec::from_iter(taken.copied()));
        if let Some(board) = &chosen_board {
            let column = |&at: &usize| CardColumn {
                at,
                cards: commonest_count(sample, &[at]),
            };
            (survey.board, survey.echoes) = (board.iter().map(column).collect(), Vec::new());
        }
        let seats = find_seats(sample, chosen, &mut survey)?;
        let board = places(&survey.board);
        let found = Found {
            survey: &survey,
            hands: assign_seats(sample, &seats)?,
            held: match &seats {
                Seats::Columns(players) => {
                    let mut counts = players
                        .iter()
                        .map(|columns| commonest_count(sample, columns));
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
            do_rivals_matter: self.takes_ranges,
        };
        sample.assign(
            &[&board[..], &survey.echoes].concat(),
            Role::Detail("board"),
        )?;
        found.refuse_best_five(sample)?;
        let watched = found.account_for_the_rest(sample)?;

        let shared = commonest_count(sample, &board);
        let (rules, names_other_games) = RowRules::find(sample, self, given.game);
        if !self.is_game_given && given.game.is_none() && !names_other_games {
            suspect_omaha(sample, &found, shared)?;
        }
        let has_streets = self.street.is_some() || self.street_column.is_some();
        ensure!(
            !has_streets || !board.is_empty() || found.held < 5 || self.rules.game == Game::Omaha,
            "a street needs to know which of the cards in {} are the board; add --column and --board-column",
            sample.describe(&found.hands)
        );
        let count_in = |at: usize| commonest_count(sample, &[at]);
        let streets = has_streets.then(|| {
            Streets::new(
                self.street,
                given.street,
                sample,
                [&board, &survey.echoes],
                count_in,
            )
        });
        let dealt = shared.min(self.street.map_or(shared, Street::cards));
        Ok(Deals {
            cards: given.street.map_or(found.held + dealt, |_| 0),
            groups: None,
            street_watch: StreetWatch::default(),
            columns: DealColumns {
                seats,
                notation: CardNotation::Letters,
                board,
                echoes: survey.echoes,
                streets,
                watched,
            },
            rules,
        })
    }
}

/// Gives the players' columns their roles, and lists them.
fn assign_seats(sample: &mut Sample, seats: &Seats) -> Result<Vec<usize>> {
    let (name, mut columns) = match seats {
        Seats::Columns(players) if players.len() > 1 => {
            for (number, columns) in (1..).zip(players) {
                sample.assign(columns, Role::Item(format!("p{number}")))?;
            }
            return Ok(players.concat());
        }
        Seats::Columns(players) => ("hand", players.concat()),
        Seats::Uci(columns) => ("hand in UCI's numbers", columns.clone()),
        Seats::TenCards(columns) => ("p1 and p2", columns.clone()),
    };
    // A file without rows may lack them.
    columns.retain(|&at| at < sample.width());
    sample.assign(&columns, Role::Item(name.to_owned()))?;
    Ok(columns)
}

/// Hold'em and Omaha give four hole cards different results.
fn suspect_omaha(sample: &mut Sample, found: &Found, shared: usize) -> Result<()> {
    let held = found.held;
    let has_board = !found.survey.board.is_empty() && (shared >= 3 || (shared == 0 && held == 4));
    ensure!(
        held < 4 || !has_board,
        "hands have {held} hole cards and a board: {OMAHA_HINT}"
    );
    if held == 4 {
        let columns = sample.describe(&found.hands);
        sample
            .warnings
            .push(format!("the hands in {columns} have 4 cards: {OMAHA_HINT}"));
    }
    Ok(())
}
