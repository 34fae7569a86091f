//! Reads the number of players of a row.

use crate::jobs::vocabulary::Blank;
use crate::mahjong::riichi::Players;
use crate::table::{ErrorKind, Reject, Row, Sample, excerpt};

pub const ONLY_FOR_FOUR: &str =
    "ema and wrc are rules for four players; three take --rules tenhou or mahjong-soul";

/// The players that `--players` or a column gives.
#[derive(Clone, Copy)]
pub struct PlayersColumn {
    pub column: Option<usize>,
    /// The players of a row that does not say.
    pub usual: Players,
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
        match players_in(cell) {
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
        _ => match Sample::plain(cell).trim_end_matches('s') {
            "3p" | "3player" | "three" | "threeplayer" | "sanma" | "三麻" | "三人" | "3人" => {
                Some(Players::Three)
            }
            "4p" | "4player" | "four" | "fourplayer" | "yonma" | "四麻" | "四人" | "4人" => {
                Some(Players::Four)
            }
            _ => None,
        },
    }
}
