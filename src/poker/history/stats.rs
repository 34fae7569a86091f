//! Follows the moves before and on the flop for the statistics that trackers show.

use super::betting::Move;
use super::{Choice, Round};
use crate::poker::showdown::MOST_SEATS;

/// Whether a player took each chance; `None` if the chance never came.
#[derive(Clone, Copy, Default)]
pub struct PlayerStats {
    pub vpip: Option<bool>,
    pub pfr: Option<bool>,
    pub three_bet: Option<bool>,
    /// A raise when all players before had folded. From a late position it is a steal.
    pub open_raise: Option<bool>,
    pub fold_to_three_bet: Option<bool>,
    pub cbet: Option<bool>,
    pub fold_to_cbet: Option<bool>,
}

#[derive(Default)]
pub struct StatsTracker {
    pub players: [PlayerStats; MOST_SEATS],
    /// Whether anyone has done other than fold before the flop.
    is_opened: bool,
    /// The number of raises before the flop.
    raises: u32,
    first_raiser: Option<usize>,
    last_raiser: Option<usize>,
    /// The number of bets and raises on the flop.
    flop_bets: u32,
    /// Whether the last raiser before the flop made the first bet on it.
    has_cbet: bool,
}

impl StatsTracker {
    #[inline]
    pub fn follow(&mut self, made: Move, round: Round) {
        let (stats, seat) = (&mut self.players[made.seat], Some(made.seat));
        let (raises, folds) = (made.choice.is_aggressive(), made.choice == Choice::Fold);
        let chance_to_raise = made.could_raise.then_some(raises);
        if round == Round::Preflop {
            stats.vpip = stats.vpip.max(Some(raises || made.choice == Choice::Call));
            stats.pfr = stats.pfr.max(Some(raises));
            match self.raises {
                0 if !self.is_opened => {
                    stats.open_raise = chance_to_raise.or(raises.then_some(true))
                }
                1 => stats.three_bet = stats.three_bet.max(chance_to_raise),
                2 if seat == self.first_raiser => {
                    stats.fold_to_three_bet = stats.fold_to_three_bet.or(Some(folds))
                }
                _ => {}
            }
            self.is_opened |= !folds;
            if raises {
                self.raises += 1;
                (self.first_raiser, self.last_raiser) = (self.first_raiser.or(seat), seat);
            }
        } else if round == Round::Flop {
            match self.flop_bets {
                0 if seat == self.last_raiser => {
                    (stats.cbet, self.has_cbet) = (chance_to_raise, raises)
                }
                1 if self.has_cbet => stats.fold_to_cbet = Some(folds),
                _ => {}
            }
            self.flop_bets += u32::from(raises);
        }
    }
}
