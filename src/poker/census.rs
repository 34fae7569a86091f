//! Counts hands by their ranks instead of dealing each one.

use super::order::RANKS;
use super::tables::RANK_KEYS;
use super::{Cards, Category, Game, Rules, Suit};

/// The ranks of some cards, whatever their suits.
#[derive(Clone, Copy, Default)]
pub(super) struct Ranks {
    pub hash: u32,
    /// Four bits a card, the last added lowest.
    pub list: u32,
}

impl Ranks {
    /// The ranks whose bits are set, in one suit or in all four.
    #[inline]
    pub fn of(bits: impl Into<u64>) -> Self {
        let cards = super::cards::cards_in(bits.into());
        cards.fold(Self::default(), |ranks, card| ranks.and(card.index() % 16))
    }

    /// The ranks of the last so many `cards`.
    #[inline]
    pub fn each(self, cards: usize) -> impl Iterator<Item = usize> {
        (0..cards).map(move |at| (self.list >> (4 * at)) as usize % 16)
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
    /// The ways to choose one card or more from up to four.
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

/// Visits every choice of `count` of the set bits, added to `chosen`, with the hash of its ranks
/// added to `hash`.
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

impl Rules {
    /// How many of all hands of five to seven `cards` fall in each category, by class. Omaha's
    /// hands cannot be counted this way.
    pub(crate) fn census(self, cards: usize) -> Option<[u64; Category::ALL.len()]> {
        if self.game == Game::Omaha || !(5..=7).contains(&cards) {
            return None;
        }
        let (table, deck) = (self.table(), self.deck());
        let class = |value: u16| usize::from(table.category(value).class());
        let mut counts = [0; Category::ALL.len()];
        for_each_draw(
            &supply(deck),
            cards,
            Ranks::default(),
            &mut |ranks, ways| {
                counts[class(table.by_ranks(ranks.hash, cards))] += u64::from(ways);
            },
        );

        // Hands with a flush were counted by their ranks, and move to where the flush puts them.
        let other_suits = supply(deck >> 16);
        for suited in (5..=cards).filter(|_| self.game != Game::Razz) {
            for_each_subset(deck as u16, suited, 0, 0, &mut |flush, _| {
                for_each_draw(
                    &other_suits,
                    cards - suited,
                    Ranks::of(flush),
                    &mut |ranks, ways| {
                        let ways = u64::from(ways) * Suit::ALL.len() as u64;
                        counts[class(table.by_ranks(ranks.hash, cards))] -= ways;
                        counts[class(table.by_flush(flush))] += ways;
                    },
                );
            });
        }
        if let (Some(_), [.., straight_flushes, royals]) = (self.royal_suit, &mut counts) {
            *straight_flushes += *royals / 4 * 3;
            *royals /= 4;
        }
        Some(counts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_census_gives_the_known_counts() {
        let five = [
            1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4,
        ];
        let seven = [
            23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324,
        ];
        assert_eq!(Rules::default().census(5), Some(five));
        assert_eq!(Rules::default().census(7), Some(seven));
    }
}
