//! The options of the poker commands, resolved against a table.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use super::columns::{Column, Survey, places, usual_count};
use super::players::find_players;
use super::row_rules::{RowRules, other_games};
use super::single::{are_uci, find_hand, uci_seats};
use super::{Layout, Seats};
use crate::pipeline::{ErrorKind, Reject, Table};
use crate::poker::notation::suit_named;
use crate::poker::{Cards, Error, Game, Rules, Suit};

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct CardOptions {
    /// Score these cards instead of a file; give it once for each player
    #[arg(long = "hand", value_name = "CARDS", conflicts_with_all = ["files", "totals"])]
    hands: Vec<String>,

    /// The board of the typed hands
    #[arg(long, value_name = "CARDS", requires = "hands")]
    board: Option<String>,

    /// Where a hand is: names, numbers from 1 or ranges, joined by commas; once for each player
    #[arg(short, long = "column", value_name = "COLS")]
    columns: Vec<String>,

    /// Where the board is
    #[arg(long, value_name = "COLS")]
    board_column: Option<String>,

    /// The game [default: high]
    #[arg(long, help_heading = "Rules", ignore_case = true)]
    game: Option<GameName>,

    /// Each row names its game in this column; an empty cell means --game
    #[arg(long, value_name = "COL", help_heading = "Rules")]
    game_column: Option<String>,

    /// Ten to ace is royal only in this suit: hearts, diamonds, clubs or spades
    #[arg(long, value_name = "SUIT", value_parser = parse_suit, help_heading = "Rules")]
    royal_suit: Option<Suit>,

    /// The ace is only high, so A-2-3-4-5 is no straight
    #[arg(long, help_heading = "Rules")]
    no_wheel: bool,

    /// Hands without a board may not share cards
    #[arg(long, help_heading = "Rules")]
    single_deck: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum GameName {
    /// Best five of 5 to 7 cards: draw, stud, hold'em
    #[value(alias = "holdem")]
    High,
    /// Two of 4 to 6 hole cards and three of the board
    #[value(alias = "plo")]
    Omaha,
    /// From the six up; a flush beats a full house
    ShortDeck,
    /// Lowest five; the ace is high, straights and flushes count
    DeuceSeven,
    /// Lowest five of 5 to 7; the ace is low
    Razz,
}

impl From<GameName> for Game {
    fn from(name: GameName) -> Self {
        match name {
            GameName::High => Self::High,
            GameName::Omaha => Self::Omaha,
            GameName::ShortDeck => Self::ShortDeck,
            GameName::DeuceSeven => Self::DeuceSeven,
            GameName::Razz => Self::Razz,
        }
    }
}

fn parse_suit(text: &str) -> Result<Suit, &'static str> {
    suit_named(text).ok_or("expected hearts, diamonds, clubs or spades")
}

/// How to read the deals of one file.
pub struct Reading {
    pub layout: Layout,
    pub rules: RowRules,
    pub warning: Option<String>,
    /// The cards that the first player usually has, board included.
    pub cards: usize,
}

impl CardOptions {
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::new(self.game.map_or(Game::High, Game::from));
        if let Some(suit) = self.royal_suit {
            rules = rules.royal_suit(suit);
        }
        if self.no_wheel {
            rules = rules.no_wheel();
        }
        if self.single_deck {
            rules = rules.single_deck();
        }
        rules
    }

    pub fn has_typed_hands(&self) -> bool {
        !self.hands.is_empty()
    }

    /// The typed hands and their board.
    pub fn typed(&self) -> Result<(Vec<Cards>, Cards), Reject> {
        let read = |(seat, text): (usize, &String)| {
            text.parse().map_err(|error: Error| match self.hands.len() {
                1 => error,
                _ => error.at_seat(seat),
            })
        };
        let hands: Vec<Cards> = self
            .hands
            .iter()
            .enumerate()
            .map(read)
            .collect::<Result<_, _>>()?;
        let board = self.board.as_deref().unwrap_or_default().parse::<Cards>();
        let board = board.map_err(|error| Reject::from(error).within("board"))?;
        if self.game.is_none() && hands[0].len() >= 4 && board.len() >= 3 {
            let cause = format!("{} hole cards and a board: {OMAHA_HINT}", hands[0].len());
            return Err(Reject::new(ErrorKind::Illegal, cause));
        }
        Ok((hands, board))
    }

    /// Finds one hand in each row.
    pub fn read_one(&self, table: &Table, is_uci: bool) -> Result<Reading> {
        ensure!(
            self.columns.len() <= 1,
            "poker scores one hand a row: join its columns with commas, or use `croupier showdown`"
        );
        self.read(table, |chosen, survey| match chosen.into_iter().next() {
            chosen if is_uci => uci_seats(table, chosen),
            Some(columns) if are_uci(table, &columns) => Ok(Seats::Uci(columns)),
            Some(columns) => Ok(Seats::Columns(vec![columns])),
            None => find_hand(table, survey, self.rules().game),
        })
    }

    /// Finds two or more hands in each row.
    pub fn read_several(&self, table: &Table) -> Result<Reading> {
        self.read(table, |mut chosen, survey| match chosen.len() {
            0 => find_players(table, survey),
            1 if usual_count(table, &chosen[0]) == 10 => Ok(Seats::TenCards(chosen.remove(0))),
            1 => bail!("give --column once for each player, as in --column p1 --column p2"),
            _ => Ok(Seats::Columns(chosen)),
        })
    }

    fn read(
        &self,
        table: &Table,
        find_seats: impl Fn(Vec<Vec<usize>>, &mut Survey) -> Result<Seats>,
    ) -> Result<Reading> {
        // An empty file has no column for an option to name.
        let select = |list: &String| match table.width() {
            0 => Ok(Vec::new()),
            _ => table.select(list),
        };
        let chosen: Vec<_> = self.columns.iter().map(select).collect::<Result<_>>()?;
        let chosen_board = self.board_column.as_ref().map(select).transpose()?;
        let game_column = self.game_column.as_ref().filter(|_| table.width() > 0);
        let game_column = game_column.map(|name| table.select_one(name)).transpose()?;

        let taken = chosen
            .iter()
            .chain(&chosen_board)
            .flatten()
            .chain(&game_column);
        let mut survey = Survey::of(table, &taken.copied().collect::<Vec<_>>());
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
        let seats = find_seats(chosen, &mut survey)?;
        let board = places(&survey.board);
        let hole = match &seats {
            Seats::Columns(players) => usual_count(table, &players[0]),
            Seats::Uci(_) | Seats::TenCards(_) => 5,
        };
        let shared = usual_count(table, &board);

        let mut warning = other_games(table, self.rules().game).filter(|_| game_column.is_none());
        if self.game.is_none() && game_column.is_none() && warning.is_none() {
            let has_board = !board.is_empty() && (shared >= 3 || (shared == 0 && hole == 4));
            ensure!(
                hole < 4 || !has_board,
                "hands have {hole} hole cards and a board: {OMAHA_HINT}"
            );
            warning = (hole == 4).then(|| format!("hands have 4 cards: {OMAHA_HINT}"));
        }
        let unseen = survey
            .unseen
            .iter()
            .map(|&at| (at, table.names[at].clone()));
        Ok(Reading {
            layout: Layout {
                seats,
                board,
                unseen: unseen.collect(),
            },
            rules: RowRules {
                fixed: self.rules(),
                column: game_column,
            },
            warning,
            cards: hole + shared,
        })
    }
}

const OMAHA_HINT: &str = "for Omaha add --game omaha, or --game high to play any five";
