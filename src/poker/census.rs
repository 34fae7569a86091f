//! Counts hands by their ranks instead of dealing each one.

use super::order::RANKS;
use super::tables::RANK_KEYS;
use super::{Category, Game, Rules, Suit};

/// Visits every way to draw `cards` cards, by ranks alone, when `supply` of each rank are left.
/// A visit gets the hash of the ranks, plus `hash`, and the number of draws that have them.
pub(super) fn for_each_draw(
    supply: &[u8],
    cards: usize,
    hash: u32,
    visit: &mut impl FnMut(u32, u64),
) {
    fn draw(supply: &[u8], cards: usize, hash: u32, ways: u64, visit: &mut impl FnMut(u32, u64)) {
        if cards == 0 {
            return visit(hash, ways);
        }
        for (rank, &left) in supply.iter().enumerate() {
            let (mut hash, mut ways) = (hash, ways);
            for taken in 1..=cards.min(left.into()) {
                hash = hash.wrapping_add(RANK_KEYS[rank]);
                ways = ways * (u64::from(left) + 1 - taken as u64) / taken as u64;
                draw(&supply[..rank], cards - taken, hash, ways, visit);
            }
        }
    }
    draw(supply, cards, hash, 1, visit);
}

/// The hash of a set of ranks.
pub(super) fn hash_of(ranks: u16) -> u32 {
    let held = (0..RANKS).filter(|rank| ranks >> rank & 1 == 1);
    held.map(|rank| RANK_KEYS[rank]).fold(0, u32::wrapping_add)
}

impl Rules {
    /// How many of all hands of five to seven `cards` fall in each category, by class. Omaha's
    /// hands cannot be counted this way.
    pub(crate) fn census(self, cards: usize) -> Option<[u64; Category::ALL.len()]> {
        if self.game == Game::Omaha || !(5..=7).contains(&cards) {
            return None;
        }
        let (table, ranks) = (self.table(), self.deck() as u16);
        let class = |value: u16| usize::from(table.category(value).class());
        let supply = |suits: u8| -> [u8; RANKS] {
            std::array::from_fn(|rank| suits * (ranks >> rank & 1) as u8)
        };
        let mut counts = [0; Category::ALL.len()];
        for_each_draw(&supply(4), cards, 0, &mut |hash, ways| {
            counts[class(table.by_ranks(hash, cards))] += ways;
        });

        // Hands with a flush were counted by their ranks, and move to where the flush puts them.
        let is_flush = |suited: &u16| {
            suited & !ranks == 0 && (5..=cards as u32).contains(&suited.count_ones())
        };
        for suited in (0..=ranks)
            .filter(is_flush)
            .filter(|_| self.game != Game::Razz)
        {
            let others = cards - suited.count_ones() as usize;
            for_each_draw(&supply(3), others, hash_of(suited), &mut |hash, ways| {
                let ways = ways * Suit::ALL.len() as u64;
                counts[class(table.by_ranks(hash, cards))] -= ways;
                counts[class(table.by_flush(suited))] += ways;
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
