//! Random hands, turns and wins, as input for the riichi commands.

use anyhow::{Result, bail};

use crate::jobs::{Recipe, Rng};
use crate::mahjong::riichi::Players;
use crate::mahjong::riichi::generate::Wall;

// `generate` has one `--players`, and takes its help and its type from poker's.
#[derive(clap::Args)]
#[group(skip)]
pub struct GenerateRiichiFlags {
    #[arg(long)]
    players: Option<u8>,
}

impl GenerateRiichiFlags {
    /// Rows with the cells that `make` gives. Four players get no `kita`.
    pub fn recipe<const N: usize>(
        &self,
        names: [&str; N],
        make: fn(&mut Wall<Rng>) -> [String; N],
    ) -> Result<Recipe> {
        let players = match self.players {
            Some(3) => Players::Three,
            Some(4) | None => Players::Four,
            Some(_) => bail!("mahjong is for --players 3 or 4"),
        };
        let width = N - usize::from(players == Players::Four && names.ends_with(&["kita"]));
        let names = names.into_iter().take(width);
        Ok(Recipe::rows(names, move |rng, _, cells| {
            for cell in &make(&mut Wall { rng, players })[..width] {
                cells.display(cell);
            }
        }))
    }
}
