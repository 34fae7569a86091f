//! Which five cards play, and what to call them.

use super::{Card, Cards, Category, Game, Hand, Rank};

impl Hand {
    /// The five cards that play, the most telling first.
    ///
    /// ```
    /// let hand: croupier::poker::Hand = "Ks Kh Kd 7s 7h 2d 2c".parse()?;
    /// assert_eq!(format!("{:?}", hand.best_five()), "[KH, KD, KS, 7H, 7S]");
    /// assert_eq!(hand.description(), "Full House, kings over sevens");
    /// # Ok::<(), croupier::poker::Error>(())
    /// ```
    pub fn best_five(&self) -> [Card; 5] {
        let (hole, board, held) = match self.rules.game {
            Game::Omaha => (self.hole, self.board, 2),
            _ => (self.hole.plus(self.board), Cards::EMPTY, 5),
        };
        let mut choices = hole.choose(held).flat_map(|hole| {
            let boards = board.choose(5 - held);
            boards.map(move |board| Hand::new(self.rules, hole, board))
        });
        let rank = self.table_rank();
        let best = choices.find(|choice| choice.table_rank() == rank);
        let best = best.expect("some five cards give a hand its value");
        let five = best.hole.plus(best.board);

        let mut cards = five.iter();
        let mut cards: [Card; 5] = std::array::from_fn(|_| cards.next().expect("five cards"));
        let ranks = cards.map(|card| card.rank() as u8);
        let (_, ranks) = self
            .rules
            .order()
            .arrange(ranks, five.suit_with(5).is_some());
        cards.sort_by_key(|card| ranks.iter().position(|&rank| rank == card.rank() as u8));
        cards
    }

    /// The hand in words, such as `Two Pairs, jacks and fours`.
    pub fn description(&self) -> String {
        let category = self.value().category();
        let five = self.best_five();
        let ranks = five.map(Card::rank);
        let [first, _, third, fourth, _] = ranks;
        let details = match category {
            Category::RoyalStraightFlush => format!("{:?}", five[0].suit()).to_lowercase(),
            Category::HighCard if self.rules.order().lowest_wins => {
                format!("{}-{} low", word(first), word(ranks[1]))
            }
            Category::HighCard | Category::Straight | Category::Flush | Category::StraightFlush => {
                format!("{} high", word(first))
            }
            Category::Pair | Category::ThreeOfAKind | Category::FourOfAKind => plural(first),
            Category::TwoPairs => format!("{} and {}", plural(first), plural(third)),
            Category::FullHouse => format!("{} over {}", plural(first), plural(fourth)),
        };
        format!("{category}, {details}")
    }
}

fn word(rank: Rank) -> &'static str {
    Rank::WORDS[rank as usize]
}

fn plural(rank: Rank) -> String {
    let ending = if rank == Rank::Six { "es" } else { "s" };
    [word(rank), ending].concat()
}
