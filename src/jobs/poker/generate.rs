//! Random deals and hand histories, as input for the poker commands.

use anyhow::{Result, bail, ensure};

use super::flags::GameName;
use crate::jobs::Recipe;
use crate::poker::generate::Deck;
use crate::poker::history::{Variant, generate, write};
use crate::poker::{Game, MOST_WITH_EQUITY, Rules};

#[derive(clap::Args)]
#[group(skip)]
pub struct GameFlag {
    /// Poker and history: the game, as `croupier poker --help` lists them [default: high]
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    game: Option<GameName>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct GenerateHandFlags {
    #[command(flatten)]
    game: GameFlag,

    /// Poker: the cards that each player holds; with 2, or in Omaha, there is also a board
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=7))]
    cards: Option<u8>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct GenerateTableFlags {
    #[command(flatten)]
    hand: GenerateHandFlags,

    /// Showdown and equity: the number of players [default: 2]; the riichi commands: 3 or 4
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=23))]
    players: Option<u8>,
}

/// How far a deal has gone.
#[derive(Clone, Copy, PartialEq)]
pub enum BoardStage {
    Whole,
    /// Before the flop, on it and on the turn, in rotation.
    Unfinished,
}

impl GenerateTableFlags {
    pub fn deals(self, board: BoardStage) -> Result<Recipe> {
        self.hand.deals(self.players.unwrap_or(2).into(), board)
    }
}

impl GenerateHandFlags {
    pub fn deals(self, players: usize, board: BoardStage) -> Result<Recipe> {
        let whole = self.game.game.map_or(Game::High, Game::from);
        let game = whole.high_half();
        let is_unfinished = board == BoardStage::Unfinished;
        let default_held = match game {
            Game::Omaha => 4,
            _ if matches!(whole, Game::Razz | Game::StudHiLo) => 7,
            Game::ShortDeck => 2,
            Game::High if is_unfinished => 2,
            _ => 5,
        };
        let held = self.cards.map_or(default_held, usize::from);
        let shared = match (game, held) {
            (Game::Omaha, 4..=6) | (Game::High | Game::ShortDeck, 2) => 5,
            (Game::High | Game::ShortDeck | Game::Razz, 5..=7) | (Game::DeuceSeven, 5) => 0,
            _ => bail!("a player cannot hold {held} cards in this game"),
        };
        ensure!(
            !is_unfinished || (shared > 0 && whole.has_board() && players <= MOST_WITH_EQUITY),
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
            _ => Vec::from_iter((1..=players).map(|number| (format!("p{number}"), held))),
        };
        columns.extend((shared > 0).then(|| ("board".to_owned(), shared)));
        let (names, sizes): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        Ok(Recipe::rows(names, move |rng, number, cells| {
            let mut deck = deck.clone();
            for (at, &size) in sizes.iter().enumerate() {
                let stops_early = is_unfinished && at == players;
                let size = if stops_early {
                    [0, 3, 4][number as usize % 3]
                } else {
                    size
                };
                cells.text(|out| {
                    for _ in 0..size {
                        let [rank, suit] = deck.draw(rng).letters();
                        out.extend([rank, suit.to_ascii_lowercase()]);
                    }
                });
            }
        }))
    }
}

// The flags of `generate history`. A doc comment here would become clap's help text.
#[derive(clap::Args)]
#[group(skip)]
pub struct GenerateHistoryFlags {
    #[command(flatten)]
    game: GameFlag,

    /// History: write PHH instead of PokerStars' text
    #[arg(long)]
    phh: bool,

    /// History: make it the log of a player called Hero, and deal the others' cards face down
    #[arg(long, conflicts_with = "phh")]
    hero: bool,
}

impl GenerateHistoryFlags {
    pub fn recipe(self) -> Result<Recipe> {
        let variant = match self.game.game.map_or(Game::High, Game::from) {
            Game::High => Variant::Holdem,
            Game::ShortDeck => Variant::ShortDeck,
            Game::Omaha => Variant::Omaha,
            Game::OmahaHiLo => Variant::OmahaHiLo,
            _ => bail!(
                "histories are made of games with a flop: high (hold'em), short-deck, omaha \
                 and omaha-hi-lo"
            ),
        };
        let write = if self.phh { write::phh } else { write::site };
        Ok(Recipe::Text(Box::new(move |rng, number, out| {
            let (mut hand, mut text) = (generate::hand(variant, number, rng), String::new());
            if self.hero {
                generate::seat_hero(&mut hand, number);
            }
            write(&hand, number + 1, &mut text).expect("a String takes any write");
            out.extend_from_slice(text.as_bytes());
        })))
    }
}
