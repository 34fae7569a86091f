//! Random hands, turns, wins and games, as input for the riichi commands.

use anyhow::{Result, bail};

use crate::jobs::{Recipe, Rng};
use crate::mahjong::riichi::generate::Wall;
use crate::mahjong::riichi::{Players, history};

// `generate` has one `--players`, and takes its help and its type from poker's.
#[derive(clap::Args)]
#[group(skip)]
pub struct GenerateRiichiFlags {
    #[arg(long)]
    players: Option<u8>,
}

impl GenerateRiichiFlags {
    fn players(&self) -> Result<Players> {
        match self.players {
            Some(3) => Ok(Players::Three),
            Some(4) | None => Ok(Players::Four),
            Some(_) => bail!("mahjong is for --players 3 or 4"),
        }
    }

    pub fn games(&self) -> Result<Recipe> {
        let players = self.players()?;
        Ok(Recipe::JsonLines(Box::new(move |rng, _, out| {
            history::generate::game(rng, players, out)
        })))
    }

    /// Rows with the cells that `make` gives. Four players get no `kita`.
    pub fn recipe<const N: usize>(
        &self,
        names: [&str; N],
        make: fn(&mut Wall<Rng>) -> [String; N],
    ) -> Result<Recipe> {
        let players = self.players()?;
        let width = N - usize::from(players == Players::Four && names.ends_with(&["kita"]));
        let names = names.into_iter().take(width);
        Ok(Recipe::rows(names, move |rng, _, cells| {
            for cell in &make(&mut Wall { rng, players })[..width] {
                cells.display(cell);
            }
        }))
    }
}
