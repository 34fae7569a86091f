//! From han and fu to who pays what.

use std::fmt;
use std::hint::select_unpredictable;

use super::{Rules, YAKUMAN};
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
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(["mangan", "haneman", "baiman", "sanbaiman", "yakuman"][*self as usize])
    }
}

/// The limit that is reached, and the base points of which every payment is a multiple.
#[inline(always)]
pub(super) fn base_points(
    han: u16,
    fu: u8,
    is_yakuman: bool,
    rules: Rules,
) -> (Option<Limit>, u32) {
    let counted = u32::from(fu) << (2 + han.min(5));
    let rounded_up_from = if rules.kiriage { 1920 } else { MANGAN };
    if is_yakuman {
        let count = u32::from(han) / u32::from(YAKUMAN);
        return (Some(Limit::Yakuman), 4 * MANGAN * count);
    }
    // Counting the limits reached leaves no branch to mispredict.
    let reached = [
        counted >= rounded_up_from,
        han >= 6,
        han >= 8,
        han >= 11,
        (han >= 13) & rules.counted_yakuman,
    ];
    let limits = [
        (None, counted),
        (Some(Limit::Mangan), MANGAN),
        (Some(Limit::Haneman), 3 * MANGAN / 2),
        (Some(Limit::Baiman), 2 * MANGAN),
        (Some(Limit::Sanbaiman), 3 * MANGAN),
        (Some(Limit::Yakuman), 4 * MANGAN),
    ];
    limits[reached.into_iter().map(usize::from).sum::<usize>()]
}

/// The payment for a ron, the dealer's for a tsumo, and each other player's for a tsumo.
#[inline(always)]
fn shares(base: u32, situation: &Situation) -> [u32; 3] {
    let for_dealer = u32::from(situation.seat == Wind::East);
    [4 + 2 * for_dealer, 2, 1 + for_dealer].map(|times| (times * base).div_ceil(100) * 100)
}

/// The sum of the payments.
#[inline(always)]
pub(super) fn sum(base: u32, situation: &Situation, players: Players) -> u32 {
    let [ron, dealer, others] = shares(base, situation);
    let tsumo = dealer + (players.opponents() - 1) * others;
    select_unpredictable(situation.win_by == WinBy::Ron, ron, tsumo)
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
        /// What each player other than the dealer pays.
        others: u32,
        /// What the dealer pays.
        dealer: u32,
    },
}

impl Payment {
    #[inline(always)]
    pub(super) fn new(base: u32, situation: &Situation) -> Self {
        let [ron, dealer, others] = shares(base, situation);
        let is_dealer = situation.seat == Wind::East;
        let by_other = Self::Tsumo { others, dealer };
        let tsumo = select_unpredictable(is_dealer, Self::DealerTsumo(others), by_other);
        select_unpredictable(situation.win_by == WinBy::Ron, Self::Ron(ron), tsumo)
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
