//! Reads the number of players of a row.

use crate::jobs::lists::{contains_any, is_among};
use crate::jobs::vocabulary::{Blank, yes_or_no};
use crate::mahjong::riichi::Players;
use crate::table::{ErrorKind, Reject, Row, Sample, excerpt};

pub const ONLY_FOR_FOUR: &str =
    "ema and wrc are rules for four players; three take --rules tenhou or mahjong-soul";

/// The players that `--players` or a column gives.
#[derive(Clone, Copy)]
pub struct PlayersColumn {
    pub column: Option<usize>,
    /// The players that a yes in the column stands for, as under the name `sanma`.
    pub yes: Option<Players>,
    /// The players of a row that does not say.
    pub usual: Players,
    /// Whether `--players` was given.
    pub is_given: bool,
    /// Whether the rules are for four players alone.
    pub needs_four: bool,
}

impl PlayersColumn {
    #[inline(always)]
    pub fn read(&self, row: Row) -> Result<Players, Reject> {
        self.column
            .map_or(Ok(self.usual), |at| self.read_cell(row.trimmed(at)))
    }

    fn read_cell(&self, cell: &str) -> Result<Players, Reject> {
        let answered = self
            .yes
            .zip(yes_or_no(cell.as_bytes()))
            .map(|answer| match answer {
                (Players::Three, true) | (Players::Four, false) => Players::Three,
                _ => Players::Four,
            });
        match answered.or_else(|| players_in(cell)) {
            Some(Players::Three) if self.needs_four => {
                Err(Reject::new(ErrorKind::Illegal, ONLY_FOR_FOUR))
            }
            Some(players) => Ok(players),
            None if Blank::of(cell.as_bytes()) == Some(Blank::Empty) => Ok(self.usual),
            None => {
                let cause = format!(
                    "players: not 3 or 4: {:?}; --players gives one number for all rows",
                    excerpt(cell)
                );
                Err(Reject::new(ErrorKind::Syntax, cause))
            }
        }
    }
}

pub fn players_in(cell: &str) -> Option<Players> {
    match cell {
        "3" | "3.0" => Some(Players::Three),
        "4" | "4.0" => Some(Players::Four),
        _ => {
            let is = |whole: &str, part: &str| {
                let text = Sample::plain(cell);
                is_among(whole, text.trim_end_matches('s')) || contains_any(&text, part)
            };
            let three = is(
                "3p three 3ma",
                "3player threeplayer sanma 三麻 三人 3人 三般 三上 三特 三鳳",
            );
            let four = is(
                "4p four 4ma",
                "4player fourplayer yonma 四麻 四人 4人 四般 四上 四特 四鳳",
            );
            (three != four).then_some(if three { Players::Three } else { Players::Four })
        }
    }
}

/// Whether a cell gives the number of players whatever its column is called, as `sanma` does. `3`, `3p`
/// and `three` could mean something else.
pub fn names_players(cell: &str) -> bool {
    cell.len() > 3 && !is_among("three four", &cell.to_lowercase()) && players_in(cell).is_some()
}
