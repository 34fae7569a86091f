//! Files whose rows name their own game.

use std::collections::BTreeSet;

use crate::jobs::choose::mostly;
use crate::poker::{Game, Rules};
use crate::table::{Items, Reject, Row, Table};

/// The cells that a worker remembers, since reading a game's name costs more than scoring a hand.
const MOST_KNOWN: usize = 32;

/// The rules of each row.
pub struct RowRules {
    pub(super) fixed: Rules,
    column: Option<usize>,
    /// Unread columns that name no other game in the first rows but may later, and the warning then.
    watched: Vec<(usize, String)>,
}

/// The game names that a worker has met.
#[derive(Default)]
pub struct KnownGames {
    rules: Vec<(Vec<u8>, Rules)>,
    /// Cells of watched columns that name no other game, and the columns that have named one.
    harmless: Vec<Vec<u8>>,
    suspects: BTreeSet<usize>,
}

impl RowRules {
    /// Also warns of unread columns that name another game, and says whether there were any.
    pub fn find(table: &mut Table, fixed: Rules, column: Option<usize>) -> (Self, bool) {
        let (mut watched, mut names_others) = (Vec::new(), false);
        for at in game_columns(table).into_iter().filter(|_| column.is_none()) {
            let other = table.cells(at).find(|cell| is_other_game(cell, fixed.game));
            let warning = format!(
                "{} names {}, but every row is scored as one game; add --game-column {flag}, or \
                 --ignore-column {flag}",
                table.describe(&[at]),
                other.map_or("another game".into(), |name| format!(
                    "another game, {name:.40?}"
                )),
                flag = table.spell(&[at])
            );
            if other.is_some() {
                names_others = true;
                table.warnings.push(warning);
            } else {
                watched.push((at, warning));
                table.watched.insert(at);
            }
        }
        let rules = Self {
            fixed,
            column,
            watched,
        };
        (rules, names_others)
    }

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
        if let Some((_, rules)) = known
            .rules
            .iter()
            .find(|(name, _)| name == row.cell(column))
        {
            return Ok(*rules);
        }
        let rules = match row.trimmed(column) {
            "" => self.fixed,
            name => self.fixed.with_game(name.parse()?),
        };
        if known.rules.len() < MOST_KNOWN {
            known.rules.push((row.cell(column).to_vec(), rules));
        }
        Ok(rules)
    }

    /// Looks for other games in the watched columns.
    pub fn watch(&self, items: &Items, known: &mut KnownGames) {
        let KnownGames {
            harmless, suspects, ..
        } = known;
        for &(column, _) in &self.watched {
            let is_other = |cell: &[u8]| {
                if harmless.iter().any(|known| known == cell) {
                    return false;
                }
                let is_other = is_other_game(&String::from_utf8_lossy(cell), self.fixed.game);
                if !is_other && harmless.len() < MOST_KNOWN {
                    harmless.push(cell.to_vec());
                }
                is_other
            };
            if !suspects.contains(&column) && items.column(column).any(is_other) {
                suspects.insert(column);
            }
        }
    }

    pub fn warnings(&self, known: &KnownGames) -> Vec<String> {
        let suspects = self
            .watched
            .iter()
            .filter(|(at, _)| known.suspects.contains(at));
        suspects.map(|(_, warning)| warning.clone()).collect()
    }
}

/// The unread columns that name games, or are named and still empty as if they will.
fn game_columns(table: &Table) -> Vec<usize> {
    // Under another name these would be a stack's size, a risk or a result.
    const PLAIN_WORDS: [&str; 7] = ["high", "hi", "he", "nl", "short", "draw", "a5"];
    let is_telling =
        |cell: &str| game_named(cell).is_some() && !PLAIN_WORDS.contains(&&*Table::plain(cell));
    let is_named = |at: usize| {
        let key = table.key(at);
        key.contains("variant") || matches!(&*key, "game" | "gametype" | "gamename" | "rules")
    };
    let by_content = mostly(table, is_telling);
    let holds_games = |&at: &usize| {
        let has_room = table.cells(at).all(|cell| cell.parse::<f64>().is_err());
        by_content.contains(&at) || is_named(at) && has_room
    };
    table.columns().filter(holds_games).collect()
}

fn is_other_game(cell: &str, played: Game) -> bool {
    game_named(cell).is_some_and(|game| game != Some(played))
}

/// The game that a cell names, which is `None` if it is one that is not scored here.
fn game_named(cell: &str) -> Option<Option<Game>> {
    const NOT_SCORED: [&str; 9] = [
        "hilo",
        "highlow",
        "orbetter",
        "plo8",
        "omaha8",
        "stud8",
        "badugi",
        "badeucy",
        "pineapple",
    ];
    if let Ok(game) = cell.parse() {
        // 27 is a number before it is deuce-seven.
        return cell.parse::<f64>().is_err().then_some(Some(game));
    }
    let key = Table::plain(cell);
    NOT_SCORED
        .iter()
        .any(|name| key.contains(name))
        .then_some(None)
}
