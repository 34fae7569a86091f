//! Two ranges, counted in the way that is least work, and the sums of wins and ties that all ways keep.

use super::{Deal, Sums, matchups, one_hand, split_pots, sweep};

/// The weights of the showdowns that the first player wins and ties, and of all.
#[derive(Clone, Copy, Default)]
pub struct Duel {
    pub won: f64,
    pub tied: f64,
    pub all: f64,
}

pub fn count(deal: &Deal) -> Sums {
    let has_table = matchups::serves(deal.rules, deal.board, deal.dead);
    let is_sweep_quicker = !has_table && sweep::nanoseconds(deal) < one_hand::nanoseconds(deal);
    let swept = is_sweep_quicker.then(|| sweep::count(deal)).flatten();
    let Duel { won, tied, all } = swept.unwrap_or_else(|| hand_by_hand(deal, has_table));
    split_pots(&[0.0, won, all - won - tied, tied])
}

fn hand_by_hand(deal: &Deal, has_table: bool) -> Duel {
    let (mut sum, rivals) = (Duel::default(), &deal.players[1].holdings);
    for hand in &deal.players[0].holdings {
        let Some(copies) = deal.symmetry.copies(hand.cards.bits()) else {
            continue;
        };
        let duel = if has_table {
            matchups::against(hand, rivals)
        } else {
            one_hand::against(deal, hand.cards, rivals)
        };
        let weight = copies * hand.weight;
        sum.won += weight * duel.won;
        sum.tied += weight * duel.tied;
        sum.all += weight * duel.all;
    }
    sum
}

/// 1 in the first place for a win, and in the second for a tie. A table spares a branch.
#[inline(always)]
pub fn gain(own: u16, theirs: u16) -> [f64; 2] {
    static GAINS: [[f64; 2]; 3] = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]];
    GAINS[usize::from(own <= theirs) + usize::from(own < theirs)]
}

#[inline(always)]
pub fn add(sums: &mut [f64; 2], parts: [f64; 2], weight: f64) {
    *sums = [sums[0] + weight * parts[0], sums[1] + weight * parts[1]];
}
