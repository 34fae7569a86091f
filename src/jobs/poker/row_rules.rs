//! Files whose rows name their own game.

use crate::jobs::choose::mostly;
use crate::poker::{Game, Rules};
use crate::table::{Reject, Row, Table};

/// A warning if some column names games other than the one being played.
pub fn other_games(table: &Table, played: Game) -> Option<String> {
    let game = |cell: &str| {
        cell.parse::<Game>()
            .ok()
            .filter(|_| cell.parse::<f64>().is_err())
    };
    let columns = mostly(table, |cell| game(cell).is_some());
    columns.into_iter().find_map(|column| {
        let other = table
            .cells(column)
            .find(|cell| game(cell).is_some_and(|game| game != played))?;
        let (name, flag) = (table.describe(&[column]), table.spell(&[column]));
        Some(format!(
            "{name} names other games, such as {other:?}, but every row is scored as one game; \
             add --game-column {flag}"
        ))
    })
}

/// The rules of each row.
pub struct RowRules {
    pub(super) fixed: Rules,
    pub(super) column: Option<usize>,
}

/// The game names that a worker has met, since reading one costs more than scoring a hand.
#[derive(Default)]
pub struct KnownGames(Vec<(Vec<u8>, Rules)>);

impl RowRules {
    /// The rules of every row, unless each names its own game.
    pub fn fixed(&self) -> Option<Rules> {
        self.column.is_none().then_some(self.fixed)
    }

    #[inline(always)]
    pub fn of(&self, row: Row, known: &mut KnownGames) -> Result<Rules, Reject> {
        match self.column {
            None => Ok(self.fixed),
            Some(column) => self.named(row, column, known),
        }
    }

    #[inline(never)]
    fn named(&self, row: Row, column: usize, known: &mut KnownGames) -> Result<Rules, Reject> {
        const MOST_KNOWN: usize = 32;
        if let Some((_, rules)) = known.0.iter().find(|(name, _)| name == row.cell(column)) {
            return Ok(*rules);
        }
        let rules = match row.trimmed(column) {
            "" => self.fixed,
            name => self.fixed.with_game(name.parse()?),
        };
        if known.0.len() < MOST_KNOWN {
            known.0.push((row.cell(column).to_vec(), rules));
        }
        Ok(rules)
    }
}
