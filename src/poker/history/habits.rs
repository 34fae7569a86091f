//! Follows the moves before and on the flop for the statistics that trackers show.

use super::betting::Move;
use super::{Choice, Round};
use crate::poker::showdown::MOST_SEATS;

/// What a player did with each chance; `None` without the chance.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub vpip: Option<bool>,
    pub pfr: Option<bool>,
    pub three_bet: Option<bool>,
    /// Raised when all before had folded. From a late position, that is a steal.
    pub open_raise: Option<bool>,
    pub fold_to_three_bet: Option<bool>,
    pub cbet: Option<bool>,
    pub fold_to_cbet: Option<bool>,
}

#[derive(Default)]
pub struct HabitTracker {
    pub players: [Habits; MOST_SEATS],
    /// Before the flop: whether anyone has done other than fold, and the raises.
    is_opened: bool,
    raises: u32,
    first_raiser: Option<usize>,
    last_raiser: Option<usize>,
    /// On the flop: the bets and raises, and whether the first was the last raiser's.
    flop_bets: u32,
    has_cbet: bool,
}

impl HabitTracker {
    #[inline]
    pub fn follow(&mut self, made: Move, round: Round) {
        let (habits, seat) = (&mut self.players[made.seat], Some(made.seat));
        let (raises, folds) = (made.choice.is_aggressive(), made.choice == Choice::Fold);
        let chance_to_raise = made.could_raise.then_some(raises);
        if round == Round::Preflop {
            habits.vpip = habits.vpip.max(Some(raises || made.choice == Choice::Call));
            habits.pfr = habits.pfr.max(Some(raises));
            match self.raises {
                0 if !self.is_opened => {
                    habits.open_raise = chance_to_raise.or(raises.then_some(true))
                }
                1 => habits.three_bet = habits.three_bet.max(chance_to_raise),
                2 if seat == self.first_raiser => {
                    habits.fold_to_three_bet = habits.fold_to_three_bet.or(Some(folds))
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
                    (habits.cbet, self.has_cbet) = (chance_to_raise, raises)
                }
                1 if self.has_cbet => habits.fold_to_cbet = Some(folds),
                _ => {}
            }
            self.flop_bets += u32::from(raises);
        }
    }
}
