//! `generate`: sample input for the scoring commands.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::cells::append_number;

use super::cards::GameName;
use crate::files::Sink;
use crate::kakuro::generate::{classic, cryptic};
use crate::mahjong::riichi::generate::{WIN_COLUMNS, waiting_hand, win};
use crate::mahjong::single_suit::random_win;
use crate::poker::generate::Deck;
use crate::poker::{Game, Rules};

/// Items made between two writes.
const ITEMS_PER_ROUND: u64 = 1 << 14;

#[derive(clap::Args)]
#[group(skip)]
pub struct Generate {
    /// The command that the input is for
    kind: Kind,

    /// How many hands, deals or puzzles
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: u64,

    /// The same seed gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Poker: the game [default: high]
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    game: Option<GameName>,

    /// Poker: the cards that each player holds; with 2, or in Omaha, there is also a board
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=7))]
    cards: Option<u8>,

    /// Showdown and equity: the number of players [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=23))]
    players: Option<u8>,

    /// Kakuro: plain sums instead of letters
    #[arg(long)]
    classic: bool,

    /// Kakuro: the grid with its clue border [default: 6x6 and 7x7 in turn; classic 10x10]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    size: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Poker,
    Showdown,
    Equity,
    Mahjong,
    Riichi,
    Shanten,
    Kakuro,
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let size = rows.parse().ok().zip(columns.parse().ok());
    size.ok_or("expected ROWSxCOLS, as in 7x7")
}

/// Writes the item with this number, from 0.
type WriteItem = Box<dyn Fn(&mut Pcg64Mcg, u64, &mut Vec<u8>) + Sync>;

struct Recipe {
    /// The columns after `id`; none for items that are bare lines.
    columns: Option<String>,
    write_item: WriteItem,
}

impl Generate {
    pub fn write_to(&self, sink: &mut Sink) -> Result<()> {
        let recipe = self.recipe()?;
        if let Some(columns) = &recipe.columns {
            sink.write(format!("id,{columns}\n").as_bytes())?;
        }
        let stream = Pcg64Mcg::seed_from_u64(self.seed).next_u64();
        // Each item has a generator of its own, so the threads cannot change the bytes.
        let append_line = |mut lines: Vec<u8>, number: u64| {
            if recipe.columns.is_some() {
                append_number(&mut lines, number + 1);
                lines.push(b',');
            }
            let mut rng = Pcg64Mcg::seed_from_u64(stream.wrapping_add(number));
            (recipe.write_item)(&mut rng, number, &mut lines);
            lines.push(b'\n');
            lines
        };
        for first in (0..self.count).step_by(ITEMS_PER_ROUND as usize) {
            let numbers = first..self.count.min(first.saturating_add(ITEMS_PER_ROUND));
            let pieces: Vec<_> = numbers
                .into_par_iter()
                .fold(Vec::new, append_line)
                .collect();
            sink.write(&pieces.concat())?;
        }
        Ok(())
    }

    fn recipe(&self) -> Result<Recipe> {
        let is_poker = matches!(self.kind, Kind::Poker | Kind::Showdown | Kind::Equity);
        for (flag, is_given, applies) in [
            ("--game", self.game.is_some(), is_poker),
            ("--cards", self.cards.is_some(), is_poker),
            (
                "--players",
                self.players.is_some(),
                is_poker && self.kind != Kind::Poker,
            ),
            ("--size", self.size.is_some(), self.kind == Kind::Kakuro),
            ("--classic", self.classic, self.kind == Kind::Kakuro),
        ] {
            ensure!(
                applies || !is_given,
                "{flag} does not apply to this kind of input"
            );
        }
        match self.kind {
            Kind::Poker => self.deals(1),
            Kind::Showdown | Kind::Equity => self.deals(self.players.unwrap_or(2).into()),
            Kind::Mahjong => Ok(Recipe {
                columns: Some("hand".to_owned()),
                write_item: Box::new(|rng, _, out| display(out, random_win(rng))),
            }),
            Kind::Riichi => Ok(Recipe {
                columns: Some(WIN_COLUMNS.join(",")),
                write_item: Box::new(|rng, _, out| display(out, win(rng).join(","))),
            }),
            Kind::Shanten => Ok(Recipe {
                columns: Some("hand".to_owned()),
                write_item: Box::new(|rng, _, out| display(out, waiting_hand(rng))),
            }),
            Kind::Kakuro => self.puzzles(),
        }
    }

    fn deals(&self, players: usize) -> Result<Recipe> {
        let game = self.game.map_or(Game::High, Game::from);
        let is_equity = self.kind == Kind::Equity;
        let usual = match game {
            Game::Omaha => 4,
            Game::Razz => 7,
            Game::ShortDeck => 2,
            Game::High if is_equity => 2,
            _ => 5,
        };
        let held = self.cards.map_or(usual, usize::from);
        let shared = match (game, held) {
            (Game::Omaha, 4..=6) | (Game::High | Game::ShortDeck, 2) => 5,
            (Game::High | Game::ShortDeck | Game::Razz, 5..=7) | (Game::DeuceSeven, 5) => 0,
            _ => bail!("a player cannot hold {held} cards in this game"),
        };
        ensure!(
            !is_equity || (shared > 0 && players <= 10),
            "equity is for up to 10 players of hold'em, Omaha or short deck"
        );
        let deck = Deck::new(Rules::new(game));
        ensure!(
            shared + players * held <= deck.len(),
            "a deck of {} cards cannot deal {held} to each of {players} players",
            deck.len()
        );
        let mut columns: Vec<(String, usize)> = match (players, shared) {
            (1, 0) => vec![("hand".to_owned(), held)],
            (1, _) => vec![("hole".to_owned(), held)],
            _ => (1..=players)
                .map(|number| (format!("p{number}"), held))
                .collect(),
        };
        columns.extend((shared > 0).then(|| ("board".to_owned(), shared)));
        let (names, sizes): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        Ok(Recipe {
            columns: Some(names.join(",")),
            write_item: Box::new(move |rng, number, out| {
                let mut deck = deck.clone();
                for (at, &size) in sizes.iter().enumerate() {
                    // Equity's boards stop before the flop, on it and on the turn, in rotation.
                    let is_unfinished = is_equity && at == players;
                    let size = if is_unfinished {
                        [0, 3, 4][number as usize % 3]
                    } else {
                        size
                    };
                    for _ in 0..size {
                        let [rank, suit] = deck.draw(rng).letters();
                        out.extend([rank, suit.to_ascii_lowercase()]);
                    }
                    out.push(b',');
                }
                out.pop();
            }),
        })
    }

    fn puzzles(&self) -> Result<Recipe> {
        if self.classic {
            let (rows, columns) = self.size.unwrap_or((10, 10));
            let fits = |side| (3..=30).contains(&side);
            ensure!(
                fits(rows) && fits(columns),
                "classic puzzles are from 3x3 to 30x30"
            );
            return Ok(Recipe {
                columns: None,
                write_item: Box::new(move |rng, _, out| display(out, classic(rng, rows, columns))),
            });
        }
        let sides = match self.size {
            None => [6, 7],
            Some((6, 6)) => [6, 6],
            Some((7, 7)) => [7, 7],
            Some(_) => bail!("cryptic puzzles are 6x6 or 7x7; add --classic for other sizes"),
        };
        Ok(Recipe {
            columns: None,
            write_item: Box::new(move |rng, number, out| {
                display(out, cryptic(rng, sides[number as usize % 2]));
            }),
        })
    }
}

fn display(out: &mut Vec<u8>, item: impl std::fmt::Display) {
    write!(out, "{item}").expect("a Vec takes any write");
}
