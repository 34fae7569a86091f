//! Files whose rows name their own game.

use std::collections::BTreeSet;

use crate::jobs::lists::contains_any;
use crate::poker::{Game, Rules};
use crate::table::{ErrorKind, Items, Reject, Row, Sample};

/// The cells that a worker remembers, since reading a game's name costs more than scoring a hand.
const MOST_KNOWN: usize = 32;

/// The rules of each row.
pub struct RowRules {
    /// The rules that the flags give, which hold for a row that names no game.
    pub given: Rules,
    pub column: Option<usize>,
    /// Whether results tell of lows. Without lows a hi-lo row would seem to be all high.
    pub has_lows: bool,
    /// Unread columns that name no other game in the first rows but may later, and the warning then.
    pub watched: Vec<(usize, String)>,
}

/// The game names that a worker has met.
#[derive(Default)]
pub struct KnownGames {
    rules: Vec<(Vec<u8>, Rules)>,
    /// Cells of watched columns that name no other game.
    harmless: Vec<Vec<u8>>,
}

impl RowRules {
    /// The rules of every row, unless each names its own game.
    pub fn fixed(&self) -> Option<Rules> {
        self.column.is_none().then_some(self.given)
    }

    #[inline(always)]
    pub fn of(&self, row: Row, known: &mut KnownGames) -> Result<Rules, Reject> {
        match self.column {
            None => Ok(self.given),
            Some(column) => self.named(row, column, known),
        }
    }

    /// Whether a row says what its game is.
    pub fn is_named_in(&self, row: Row) -> bool {
        self.column
            .is_some_and(|column| !row.trimmed(column).is_empty())
    }

    #[inline(never)]
    fn named(&self, row: Row, column: usize, known: &mut KnownGames) -> Result<Rules, Reject> {
        let cell = row.cell(column);
        if let Some((_, rules)) = known.rules.iter().find(|(name, _)| name == cell) {
            return Ok(*rules);
        }
        let rules = match row.trimmed(column) {
            "" => self.given,
            name => self.given.with_game(name.parse()?),
        };
        if rules.has_low && !self.has_lows {
            let name = row.trimmed(column);
            let cause = format!("the game {name:?} is hi-lo; add --low to score it");
            return Err(Reject::new(ErrorKind::Syntax, cause));
        }
        if known.rules.len() < MOST_KNOWN {
            known.rules.push((cell.to_vec(), rules));
        }
        Ok(rules)
    }

    /// Looks for other games in the watched columns.
    pub fn watch(&self, items: &Items, known: &mut KnownGames, warnings: &mut BTreeSet<String>) {
        let harmless = &mut known.harmless;
        for (column, warning) in &self.watched {
            let is_other = |cell: &[u8]| {
                if harmless.iter().any(|known| known == cell) {
                    return false;
                }
                let is_other =
                    is_other_game(&String::from_utf8_lossy(cell), self.given.whole_game());
                if !is_other && harmless.len() < MOST_KNOWN {
                    harmless.push(cell.to_vec());
                }
                is_other
            };
            if !warnings.contains(warning) && items.column(*column).any(is_other) {
                warnings.insert(warning.clone());
            }
        }
    }
}

pub fn is_other_game(cell: &str, played: Game) -> bool {
    game_named(cell).is_some_and(|game| game != Some(played))
}

/// The game that a cell names, which is `None` if it is one that is not scored here.
pub fn game_named(cell: &str) -> Option<Option<Game>> {
    const NOT_SCORED: &str = "hilo highlow orbetter badugi badeucy pineapple";
    if let Ok(game) = cell.parse() {
        // 27 is a number before it is deuce-seven.
        return cell.parse::<f64>().is_err().then_some(Some(game));
    }
    contains_any(&Sample::plain(cell), NOT_SCORED).then_some(None)
}
