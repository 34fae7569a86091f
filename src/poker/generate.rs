//! Random deals.

use arrayvec::ArrayVec;
use rand::{Rng, RngExt};

use super::cards::cards_in;
use super::{Card, Rules};

/// The cards of a game that have not been dealt.
#[derive(Clone)]
pub struct Deck(ArrayVec<Card, 52>);

impl Deck {
    pub fn new(rules: Rules) -> Self {
        Self(cards_in(rules.deck()).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes a card at random. The deck must not be empty.
    pub fn draw(&mut self, rng: &mut impl Rng) -> Card {
        self.0.swap_remove(rng.random_range(0..self.0.len()))
    }
}
