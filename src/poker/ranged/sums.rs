//! The sums of wins and ties that every way of counting keeps.

use crate::poker::Outcome;
use crate::poker::pot::{MOST_WITH_EQUITY, players_in};

/// For each player of a deal, weighted sums over all hands and boards. Only their ratios matter.
pub type OutcomeSums = [Outcome; MOST_WITH_EQUITY];

/// The weight of the showdowns that the first player wins, of those tied, and of all showdowns.
#[derive(Clone, Copy, Default)]
pub struct Duel {
    pub won: f64,
    pub tied: f64,
    pub all: f64,
}

/// `[1, 0]` for a win, `[0, 1]` for a tie and `[0, 0]` for a loss. A table avoids a branch.
#[inline(always)]
pub fn win_or_tie(own: u16, theirs: u16) -> [f64; 2] {
    static RESULTS: [[f64; 2]; 3] = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]];
    RESULTS[usize::from(own <= theirs) + usize::from(own < theirs)]
}

#[inline(always)]
pub fn add(sums: &mut [f64; 2], parts: [f64; 2], weight: f64) {
    *sums = [sums[0] + weight * parts[0], sums[1] + weight * parts[1]];
}

/// Each player's sums, from the weight of the pots that each set of players won. The index has a
/// bit for each winner.
pub fn split_pots(by_winners: &[f64]) -> OutcomeSums {
    let mut sums = OutcomeSums::default();
    for (winners, &pots) in (0u16..).zip(by_winners) {
        let share = 1.0 / f64::from(winners.count_ones());
        let win = f64::from(winners.is_power_of_two());
        let tie = 1.0 - win;
        players_in(winners).for_each(|player| sums[player].add(Outcome { share, win, tie }, pots));
    }
    sums
}

/// Splits one pot among the winners of its halves, and calls `take` with each winner's part.
#[inline(always)]
pub fn pay([high, low]: [u16; 2], weight: f64, mut take: impl FnMut(usize, Outcome)) {
    let paid = high | low;
    if paid.is_power_of_two() {
        let (share, win, tie) = (weight, weight, 0.0);
        return take(paid.ilog2() as usize, Outcome { share, win, tie });
    }
    let part = |winners: u16, player: usize| {
        f64::from(winners >> player & 1) / f64::from(2 * winners.count_ones())
    };
    for player in players_in(paid) {
        let (win, tie) = (0.0, weight);
        let share = weight * (part(high, player) + part(low, player));
        take(player, Outcome { share, win, tie });
    }
}
