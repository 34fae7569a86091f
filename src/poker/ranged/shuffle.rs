//! Deals cards at random, shuffling only as many as are dealt.

use arrayvec::ArrayVec;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use xxhash_rust::xxh3::xxh3_64;

use crate::poker::Cards;
use crate::poker::cards::cards_in;

pub struct Shuffle {
    cards: ArrayVec<Cards, 52>,
    dealt: usize,
    /// The bits of the cards that players hold, which dealing skips.
    held: u64,
}

impl Shuffle {
    pub fn of(cards: u64) -> Self {
        Self {
            cards: cards_in(cards).map(Cards::from).collect(),
            dealt: 0,
            held: 0,
        }
    }

    /// Starts a new deal, from all the cards but the `held` ones.
    #[inline(always)]
    pub fn gather(&mut self, held: u64) {
        (self.dealt, self.held) = (0, held);
    }

    #[inline(always)]
    pub fn deal(&mut self, count: usize, rng: &mut Pcg64Mcg) -> Cards {
        let mut hand = Cards::EMPTY;
        while hand.len() < count {
            let drawn = rng.random_range(self.dealt as u32..self.cards.len() as u32) as usize;
            let card = self.cards[drawn];
            self.cards.swap(self.dealt, drawn);
            self.dealt += 1;
            let is_free = card.bits() & self.held == 0;
            hand = hand.plus(std::hint::select_unpredictable(is_free, card, Cards::EMPTY));
        }
        hand
    }
}

/// A generator that depends only on the `words` that describe a deal, so that results are the same
/// on any threads.
pub fn seeded(words: impl IntoIterator<Item = u64>) -> Pcg64Mcg {
    let bytes = Vec::from_iter(words.into_iter().flat_map(u64::to_le_bytes));
    Pcg64Mcg::seed_from_u64(xxh3_64(&bytes))
}
