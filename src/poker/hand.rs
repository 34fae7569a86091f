//! A hand that the rules allow, and how its value is found.

use std::str::FromStr;

use super::{Cards, Category, Error, Game, Rules, Suit, Value, omaha};

/// A hand that its [`Rules`] allow: made by [`Rules::deal`], or read under the default rules.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub(super) rules: Rules,
    pub(super) hole: Cards,
    pub(super) board: Cards,
}

impl Rules {
    /// A player's hand, if these rules allow it. `board` is [`Cards::EMPTY`] when there is none.
    #[inline(always)]
    pub fn deal(self, hole: Cards, board: Cards) -> Result<Hand, Error> {
        let all = hole.join(board)?;
        self.check_deck(all)?;
        let (found, most) = (all.len(), if self.game == Game::DeuceSeven { 5 } else { 7 });
        match (self.game, hole.len(), board.len()) {
            (_, _, shared @ 6..) => Err(Error::LongBoard(shared)),
            (Game::Omaha, held @ (..4 | 7..), _) => Err(Error::OmahaHoleCards(held)),
            (Game::Omaha, _, shared @ ..3) => Err(Error::ShortBoard(shared)),
            (Game::Omaha, ..) => Ok(Hand::new(self, hole, board)),
            _ if found == most => Ok(Hand::new(self, hole, board)),
            _ if found < 5 => Err(Error::TooFewCards(found)),
            _ if found > most => Err(Error::TooManyCards { found, most }),
            _ => Ok(Hand::new(self, hole, board)),
        }
    }
}

impl Hand {
    /// A hand without the checks of [`Rules::deal`], for cards that have passed them.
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

    /// The rank in the lookup table, which ignores the royal suit.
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
