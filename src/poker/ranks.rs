//! Cards by their ranks alone, and the ways to draw them.

use super::Cards;
use super::cards::{RANK_KEYS, cards_in};
use super::order::RANKS;

/// The ranks of some cards, whatever their suits.
#[derive(Clone, Copy, Default)]
pub(super) struct Ranks {
    pub hash: u32,
    /// The ranks, four bits each, with the last added in the lowest bits.
    pub list: u32,
}

impl Ranks {
    /// The ranks whose bits are set, in one suit or in all four.
    #[inline]
    pub fn of(bits: impl Into<u64>) -> Self {
        let cards = cards_in(bits.into());
        cards.fold(Self::default(), |ranks, card| ranks.and(card.index() % 16))
    }

    /// The ranks of the `cards` cards that were added last.
    #[inline]
    pub fn each(self, cards: usize) -> impl Iterator<Item = usize> {
        (0..cards as u32).map(move |index| self.at(index))
    }

    /// The rank of one card, counted from the last that was added.
    #[inline(always)]
    pub fn at(self, index: u32) -> usize {
        (self.list >> (4 * index)) as usize % 16
    }

    #[inline]
    fn and(self, rank: usize) -> Self {
        Self {
            hash: self.hash.wrapping_add(RANK_KEYS[rank]),
            list: self.list << 4 | rank as u32,
        }
    }
}

/// How many cards of each rank there are among `bits`.
pub(super) fn supply(bits: u64) -> [u8; RANKS] {
    std::array::from_fn(|rank| (bits >> rank & Cards::TWOS).count_ones() as u8)
}

/// Visits every way to add `cards` cards to `held`, by ranks alone, with the number of ways to draw
/// those ranks from `supply`.
pub(super) fn for_each_draw(
    supply: &[u8],
    cards: usize,
    held: Ranks,
    visit: &mut impl FnMut(Ranks, u32),
) {
    /// For 0 to 4 cards of a rank, the ways to choose one of them, two, and so on.
    const CHOICES: [&[u32]; 5] = [&[], &[1], &[2, 1], &[3, 3, 1], &[4, 6, 4, 1]];

    fn draw(
        supply: &[u8],
        cards: usize,
        held: Ranks,
        ways: u32,
        visit: &mut impl FnMut(Ranks, u32),
    ) {
        for (rank, &left) in supply.iter().enumerate() {
            let mut held = held;
            for (still, choices) in (0..cards).rev().zip(CHOICES[usize::from(left)]) {
                held = held.and(rank);
                match still {
                    0 => visit(held, ways * choices),
                    _ => draw(&supply[..rank], still, held, ways * choices, visit),
                }
            }
        }
    }
    match cards {
        0 => visit(held, 1),
        _ => draw(supply, cards, held, 1, visit),
    }
}

/// Visits every choice of `count` of the set `bits`. `visit` gets the choice joined to `chosen`,
/// and the hash of its ranks added to `hash`.
pub(super) fn for_each_subset(
    mut bits: u16,
    count: usize,
    chosen: u16,
    hash: u32,
    visit: &mut impl FnMut(u16, u32),
) {
    if count == 0 {
        return visit(chosen, hash);
    }
    while bits != 0 {
        let rank = bits.trailing_zeros();
        bits &= bits - 1;
        let hash = hash.wrapping_add(RANK_KEYS[rank as usize]);
        for_each_subset(bits, count - 1, chosen | 1 << rank, hash, visit);
    }
}
