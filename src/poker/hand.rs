//! A legal hand and its value.

use std::cmp::Ordering;
use std::str::FromStr;

use super::{Cards, Category, Error, Game, Rules, Suit, omaha};

/// A hand that its [`Rules`] allow: made by [`Rules::deal`], or read under the default rules.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub(super) rules: Rules,
    pub(super) hole: Cards,
    pub(super) board: Cards,
}

/// How good a hand is. Under the same rules the greater value wins, in lowball too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub(super) rank: u16,
    pub(super) category: Category,
}

impl Hand {
    /// The rules must allow the cards.
    #[inline(always)]
    pub(crate) fn new(rules: Rules, hole: Cards, board: Cards) -> Self {
        Self { rules, hole, board }
    }

    /// Reads five to seven cards under the default rules, as `parse` does.
    #[inline]
    pub fn from_bytes(text: &[u8]) -> Result<Self, Error> {
        Rules::default().deal(Cards::from_bytes(text)?, Cards::EMPTY)
    }

    /// The value of the best five cards.
    #[inline(always)]
    pub fn value(&self) -> Value {
        let value = self.rules.table().value(self.table_rank());
        match self.rules.royal_suit {
            None => value,
            Some(suit) => self.with_royal_suit(value, suit),
        }
    }

    /// The rank with royals of all suits alike.
    #[inline(always)]
    pub(super) fn table_rank(&self) -> u16 {
        let (table, all) = (self.rules.table(), self.hole.plus(self.board));
        match self.rules.game {
            Game::Omaha => omaha::best(table, self.hole, self.board),
            Game::Razz => table.by_ranks(all.rank_hash(), all.len()),
            _ => table.by_cards(all),
        }
    }

    /// Splits the royal's rank in two, which moves every hand that is worse down by one.
    #[inline(never)]
    fn with_royal_suit(self, mut value: Value, suit: Suit) -> Value {
        let is_royal = value.category == Category::RoyalStraightFlush;
        let is_true_royal = is_royal && self.best_five()[0].suit() == suit;
        if is_royal && !is_true_royal {
            value.category = Category::StraightFlush;
        }
        // In lowball the royal is the worst hand, or no hand at all.
        value.rank += u16::from(is_true_royal == self.rules.order().lowest_wins);
        value
    }
}

impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes())
    }
}

impl Value {
    /// The hand's place, with 1 for the best and no gaps: 1 to 7462 under the default rules.
    #[inline]
    pub fn rank(self) -> u16 {
        self.rank
    }

    /// What the hand makes.
    #[inline]
    pub fn category(self) -> Category {
        self.category
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.cmp(&self.rank)
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
