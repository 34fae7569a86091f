//! From han and fu to who pays what.

use std::fmt;

use super::Rules;
use crate::mahjong::riichi::{Players, Situation, WinBy, Wind};

const MANGAN: u32 = 2000;

/// A fixed value that takes the place of han and fu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Limit {
    Mangan,
    Haneman,
    Baiman,
    Sanbaiman,
    Yakuman,
}

impl Limit {
    pub(crate) const ALL: [Self; 5] = [
        Self::Mangan,
        Self::Haneman,
        Self::Baiman,
        Self::Sanbaiman,
        Self::Yakuman,
    ];

    fn name(self) -> &'static str {
        ["mangan", "haneman", "baiman", "sanbaiman", "yakuman"][self as usize]
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

/// The limit that is reached, and the base points of which every payment is a multiple.
pub(super) fn base_points(
    han: u16,
    fu: u8,
    is_yakuman: bool,
    rules: Rules,
) -> (Option<Limit>, u32) {
    let counted = u32::from(fu) << (2 + han.min(5));
    let rounded_up_from = if rules.kiriage { 1920 } else { MANGAN };
    let (limit, base) = match han {
        _ if is_yakuman => (Limit::Yakuman, 4 * MANGAN * u32::from(han / 13)),
        13.. if rules.counted_yakuman => (Limit::Yakuman, 4 * MANGAN),
        11.. => (Limit::Sanbaiman, 3 * MANGAN),
        8.. => (Limit::Baiman, 2 * MANGAN),
        6.. => (Limit::Haneman, 3 * MANGAN / 2),
        _ if counted >= rounded_up_from => (Limit::Mangan, MANGAN),
        _ => return (None, counted),
    };
    (Some(limit), base)
}

/// Who pays what, displayed as `8000 ron`, `2000/4000` or `4000 all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Payment {
    /// The player who gave the tile pays all.
    Ron(u32),
    /// The dealer drew the tile, and each other player pays this.
    DealerTsumo(u32),
    /// Another player drew the tile.
    Tsumo {
        /// What each who is not the dealer pays.
        others: u32,
        /// What the dealer pays.
        dealer: u32,
    },
}

impl Payment {
    pub(super) fn new(base: u32, situation: &Situation) -> Self {
        let times = |times: u32| (times * base).next_multiple_of(100);
        match (situation.win_by, situation.seat) {
            (WinBy::Ron, Wind::East) => Self::Ron(times(6)),
            (WinBy::Ron, _) => Self::Ron(times(4)),
            (WinBy::Tsumo, Wind::East) => Self::DealerTsumo(times(2)),
            (WinBy::Tsumo, _) => Self::Tsumo {
                others: times(1),
                dealer: times(2),
            },
        }
    }

    pub(super) fn sum(self, players: Players) -> u32 {
        match self {
            Self::Ron(all) => all,
            Self::DealerTsumo(each) => players.opponents() * each,
            Self::Tsumo { others, dealer } => (players.opponents() - 1) * others + dealer,
        }
    }

    /// Appends the text that `Display` gives.
    pub fn append_to(self, out: &mut Vec<u8>) {
        let mut write = |points: u32, after: &[u8]| {
            out.extend_from_slice(itoa::Buffer::new().format(points).as_bytes());
            out.extend_from_slice(after);
        };
        match self {
            Self::Ron(all) => write(all, b" ron"),
            Self::DealerTsumo(each) => write(each, b" all"),
            Self::Tsumo { others, dealer } => {
                write(others, b"/");
                write(dealer, b"");
            }
        }
    }
}

impl fmt::Display for Payment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.append_to(&mut text);
        out.pad(&String::from_utf8_lossy(&text))
    }
}
