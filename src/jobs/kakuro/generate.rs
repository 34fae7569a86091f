//! Random puzzles, cryptic or classic.

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use crate::jobs::Recipe;
use crate::kakuro::Difficulty;
use crate::kakuro::generate::{ClassicSpec, cryptic};

#[derive(clap::Args)]
#[group(skip)]
pub struct GenerateKakuroFlags {
    /// Make puzzles with plain sums, not cryptic ones with letters
    #[arg(long, help_heading = "Kakuro")]
    classic: bool,

    /// The grid with its clue border: 6x6 or 7x7 [default: each in turn], or with --classic 3x3 to
    /// 30x30 [default: 10x10]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size, help_heading = "Kakuro")]
    size: Option<(usize, usize)>,

    /// With --classic: make puzzles of this difficulty, as `kakuro --grade` gives it
    #[arg(long, requires = "classic", ignore_case = true)]
    #[arg(help_heading = "Kakuro")]
    difficulty: Option<DifficultyName>,

    /// With --classic: make puzzles with no digit filled in
    #[arg(long, requires = "classic", help_heading = "Kakuro")]
    no_givens: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum DifficultyName {
    Easy,
    Medium,
    Hard,
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let size = rows.parse().ok().zip(columns.parse().ok());
    size.ok_or("expected ROWSxCOLS, as in 7x7")
}

impl GenerateKakuroFlags {
    pub fn recipe(&self) -> Result<Recipe> {
        if self.classic {
            return self.classic_recipe();
        }
        let sides = match self.size {
            None => [6, 7],
            Some((6, 6)) => [6, 6],
            Some((7, 7)) => [7, 7],
            Some(_) => bail!("cryptic puzzles are 6x6 or 7x7; add --classic for other sizes"),
        };
        Ok(Recipe::Text(Box::new(move |rng, number, out| {
            cryptic(rng, sides[number as usize % 2]).append_to(out);
        })))
    }

    fn classic_recipe(&self) -> Result<Recipe> {
        let (rows, columns) = self.size.unwrap_or((10, 10));
        let fits = [rows, columns].iter().all(|side| (3..=30).contains(side));
        ensure!(fits, "classic puzzles are from 3x3 to 30x30");
        let difficulty = self.difficulty.map(|name| match name {
            DifficultyName::Easy => Difficulty::Easy,
            DifficultyName::Medium => Difficulty::Medium,
            DifficultyName::Hard => Difficulty::Hard,
        });
        let spec = ClassicSpec {
            rows,
            columns,
            difficulty,
            allows_givens: !self.no_givens,
        };

        let grade = difficulty.map_or("such", Difficulty::name);
        let givens = if self.no_givens {
            " without givens"
        } else {
            ""
        };
        Ok(Recipe::Distinct(Box::new(move |rng| {
            let puzzle = spec.make(rng).with_context(|| {
                format!("found no {grade} puzzle of {rows}x{columns}{givens}; try another --size")
            })?;
            Ok(puzzle.to_string())
        })))
    }
}
