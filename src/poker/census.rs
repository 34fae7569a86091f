//! Counts hands by their ranks instead of dealing each one.

use super::ranks::{Ranks, for_each_draw, for_each_subset, supply};
use super::{Category, Game, Rules, Suit};

impl Rules {
    /// How many hands of five to seven `cards` fall in each category, by class. `None` for other
    /// sizes, and for Omaha, where the value depends on which cards are the board.
    pub(crate) fn census(self, cards: usize) -> Option<[u64; Category::ALL.len()]> {
        if self.game == Game::Omaha || !(5..=7).contains(&cards) {
            return None;
        }
        let (table, deck) = (self.table(), self.deck());
        let class = |value: u16| usize::from(table.category(value).class());
        let mut counts = [0; Category::ALL.len()];
        let none = Ranks::default();
        for_each_draw(&supply(deck), cards, none, &mut |ranks, ways| {
            counts[class(table.by_ranks(ranks.hash, cards))] += u64::from(ways);
        });

        // The pass above ignored suits, so each hand with a flush moves to the category of that
        // flush.
        let other_suits = supply(deck >> 16);
        for suited in (5..=cards).filter(|_| self.game != Game::Razz) {
            for_each_subset(deck as u16, suited, 0, 0, &mut |flush, _| {
                let held = Ranks::of(flush);
                for_each_draw(&other_suits, cards - suited, held, &mut |ranks, ways| {
                    let ways = u64::from(ways) * Suit::ALL.len() as u64;
                    counts[class(table.by_ranks(ranks.hash, cards))] -= ways;
                    counts[class(table.by_flush(flush))] += ways;
                });
            });
        }
        // With one royal suit, the royals of the other three suits are straight flushes.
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
    use crate::poker::Cards;
    use crate::poker::cards::{cards_in, cards_of};

    #[test]
    fn the_census_of_other_rules_is_what_dealing_every_hand_gives() {
        fn deal(rules: Rules, held: u64, mut left: u64, counts: &mut [u64; 10]) {
            if held.count_ones() == 5 {
                let hand = rules.deal(cards_of(held), Cards::EMPTY).unwrap();
                counts[usize::from(hand.value().category().class())] += 1;
                return;
            }
            for card in cards_in(left) {
                left &= left - 1;
                deal(rules, held | 1 << card.index(), left, counts);
            }
        }
        let house = Rules::new(Game::ShortDeck)
            .no_wheel()
            .royal_suit(Suit::Clubs);
        for rules in [house, Rules::new(Game::Razz)] {
            let mut counts = [0; _];
            deal(rules, 0, rules.deck(), &mut counts);
            assert_eq!(rules.census(5), Some(counts), "{rules:?}");
        }
    }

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
