//! Counts and visits the combinations of cards.

use crate::poker::Cards;
use crate::poker::cards::cards_in;

/// Visits `held` joined with every choice of `count` of the cards whose bits are in `left`.
pub fn for_each_choice(mut left: u64, count: usize, held: Cards, visit: &mut impl FnMut(Cards)) {
    if count == 0 {
        return visit(held);
    }
    for card in cards_in(left) {
        left &= left - 1;
        for_each_choice(left, count - 1, held.plus(card.into()), visit);
    }
}

/// The binomial coefficient: the ways to choose `count` of `all`.
pub fn choices(all: usize, count: usize) -> f64 {
    (0..count).fold(1.0, |ways, at| ways * (all - at) as f64 / (at + 1) as f64)
}
