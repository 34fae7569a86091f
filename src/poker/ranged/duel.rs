//! Counts two ranges exactly, by whichever method takes the least work.

use super::deal::Deal;
use super::sums::{Duel, OutcomeSums, split_pots};
use super::{matchups, one_hand, sweep};

pub fn count(deal: &Deal) -> OutcomeSums {
    let has_table = matchups::applies(deal.rules, deal.board, deal.dead);
    let is_sweep_quicker = !has_table && sweep::nanoseconds(deal) < one_hand::nanoseconds(deal);
    let swept = is_sweep_quicker.then(|| sweep::count(deal)).flatten();
    let Duel { won, tied, all } = swept.unwrap_or_else(|| hand_by_hand(deal, has_table));
    // The index has a bit for each winner: nobody, the first player, the second, both.
    split_pots(&[0.0, won, all - won - tied, tied])
}

fn hand_by_hand(deal: &Deal, has_table: bool) -> Duel {
    let (mut sum, rivals) = (Duel::default(), &deal.players[1].holdings);
    for hand in deal.players[0].holdings.iter() {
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
