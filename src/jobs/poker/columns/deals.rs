//! Finds where a table keeps the cards of its deals.

use anyhow::{Result, bail, ensure};

use super::details::watch_streets;
use super::notation::{Given, find_notation, give_suits_their_roles, show_as_letters};
use super::players::{find_players, other_ways};
use super::resemble::RECOGNISER;
use super::single::find_hand;
use super::survey::{CardColumn, Survey, commonest_count, places};
use super::uci::{are_uci, uci_seats};
use super::unread::{self, Found};
use super::{numbered, ranges};
use crate::jobs::choose::take_for;
use crate::jobs::poker::cells::deal_columns::{DealColumns, Seats};
use crate::jobs::poker::cells::deals::{Deals, GroupColumns};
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
        self.find(sample, true)
    }

    /// Finds two or more hands in each row, or in each group of rows.
    pub fn find_several(&self, sample: &mut Sample) -> Result<Deals> {
        if self.group_column.is_some() {
            return self.find_one(sample);
        }
        self.find(sample, false)
    }

    fn find_seats(&self, sample: &mut Sample, given: &Given, survey: &mut Survey) -> Result<Seats> {
        let (first, is_one_hand) = (given.hands.first().cloned(), given.is_one_hand);
        match first {
            _ if is_one_hand && self.format == Some(CardFormat::Uci) => uci_seats(sample, first),
            None if is_one_hand => find_hand(sample, survey, self),
            None => find_players(sample, survey, self),
            Some(columns) if is_one_hand && are_uci(sample, &columns) => Ok(Seats::Uci(columns)),
            _ if is_one_hand || given.hands.len() > 1 => Ok(Seats::Columns(given.hands.clone())),
            Some(columns) if commonest_count(sample, &columns) == 10 => {
                Ok(Seats::TenCards(columns))
            }
            Some(_) => bail!(
                "give --column once for each player, as in --column p1 --column p2; {}",
                other_ways(sample, self)
            ),
        }
    }

    fn find(&self, sample: &mut Sample, is_one_hand: bool) -> Result<Deals> {
        // An empty file has no column for an option to name.
        let select = |list: &String| match sample.width() {
            0 => Ok(Vec::new()),
            _ => sample.select(list),
        };
        let mut given = Given {
            hands: self.columns.iter().map(select).collect::<Result<_>>()?,
            board: self.board_column.as_ref().map(select).transpose()?,
            game: take_for(sample, "--game-column", &self.game_column, "game")?,
            street: take_for(sample, "--street-column", &self.street_column, "street")?,
            is_one_hand,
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
        let notation = find_notation(sample, &given, self.format)?;
        show_as_letters(sample, &notation, &mut given);
        let mut deals = self.find_in_letters(sample, &given)?;
        give_suits_their_roles(sample, &notation);
        sample.rows = rows;
        deals.columns.notation = notation;
        if has_ranges && self.columns.is_empty() {
            let watched = deals.columns.watched.iter_mut();
            watched.for_each(|watched| watched.mind_ranges(sample));
        }
        deals.street_watch = watch_streets(sample, &deals.columns);
        Ok(Deals { groups, ..deals })
    }

    fn find_in_letters(&self, sample: &mut Sample, given: &Given) -> Result<Deals> {
        let mut survey = Survey::of(sample, &given.columns());
        if let Some(board) = &given.board {
            let column = |&at: &usize| CardColumn {
                at,
                cards: commonest_count(sample, &[at]),
            };
            (survey.board, survey.echoes) = (board.iter().map(column).collect(), Vec::new());
        }
        let seats = self.find_seats(sample, given, &mut survey)?;
        let board = places(&survey.board);
        let found = Found {
            survey: &survey,
            hands: assign_seats(sample, &seats)?,
            held: match &seats {
                Seats::Columns(players) => {
                    let mut counts = players.iter().map(|each| commonest_count(sample, each));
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
            is_board_chosen: given.board.is_some(),
            do_rivals_matter: self.takes_ranges,
        };
        let shown = [&board[..], &survey.echoes];
        sample.assign(&shown.concat(), Role::Detail("board"))?;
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
        let streets =
            has_streets.then(|| Streets::new(self.street, given.street, sample, shown, count_in));
        let dealt = shared.min(self.street.map_or(shared, Street::cards));
        Ok(Deals {
            cards: given.street.map_or(found.held + dealt, |_| 0),
            groups: None,
            street_watch: Vec::new(),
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
        let warning = format!("the hands in {columns} have 4 cards: {OMAHA_HINT}");
        sample.warnings.push(warning);
    }
    Ok(())
}
