//! How a hand ended, and what the rules make each player pay for it.

use arrayvec::ArrayVec;

use super::piece::Piece;
use super::record::{Points, SEATS};
use super::table::GameTable;
use crate::mahjong::riichi::Score;

/// The cost of a riichi.
pub const STICK: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandEnding {
    Ron,
    Tsumo,
    Exhaustive,
    Nagashi,
    NineTerminals,
    FourWinds,
    FourRiichi,
    FourKans,
    TripleRon,
    Penalty,
}

impl HandEnding {
    /// The name of each variant, in the order of their declaration.
    pub const NAMES: [&str; 10] = [
        "ron",
        "tsumo",
        "exhaustive",
        "nagashi",
        "nine-terminals",
        "four-winds",
        "four-riichi",
        "four-kans",
        "triple-ron",
        "penalty",
    ];
}

/// A seat's winning tile and score. Each is `None` if the log does not show enough, and the score also
/// if the win has no yaku.
#[derive(Clone, Copy)]
pub struct SeatWin {
    pub piece: Option<Piece>,
    pub score: Option<Score>,
}

#[derive(Default)]
pub struct Settlement {
    /// `None` if a log with hidden tiles gives no result.
    pub ending: Option<HandEnding>,
    pub wins: [Option<SeatWin>; SEATS],
    pub dealt_in: Option<usize>,
    /// Who was ready when the wall ran out.
    pub ready: [Option<bool>; SEATS],
    /// The payments that the rules allow, without this hand's riichi sticks. The list is empty if they
    /// are unknown, and has two entries where tables differ.
    pub owed: ArrayVec<Points, 2>,
    /// Why a win is not allowed, such as furiten.
    pub foul: Option<String>,
    /// Whether a winner was in riichi, and the log leaves out the ura indicators.
    pub lacks_ura: bool,
}

impl GameTable {
    /// What each seat has paid for its riichi in this hand.
    pub fn stick_costs(&self) -> Points {
        std::array::from_fn(|seat| -STICK * i64::from(self.seats[seat].has_paid_stick))
    }

    pub fn sticks_paid(&self) -> i64 {
        self.seats.iter().filter(|seat| seat.has_paid_stick).count() as i64
    }

    /// Has each other seat pay its share of a limit tsumo, for which a ron would cost `value`.
    pub fn pay_limit_tsumo(&self, winner: usize, value: i64, payments: &mut Points) {
        for seat in self.others(winner) {
            let parts = match self.dealer {
                dealer if dealer == winner => 3,
                dealer if dealer == seat => 2,
                _ => 4,
            };
            transfer(payments, seat, winner, value / parts);
        }
    }

    /// What a ron worth this many mangan costs.
    pub fn limit_value(&self, winner: usize, mangans: i64) -> i64 {
        mangans * if winner == self.dealer { 12_000 } else { 8000 }
    }
}

pub fn transfer(payments: &mut Points, from: usize, to: usize, points: i64) {
    payments[from] -= points;
    payments[to] += points;
}
