//! The five cards of a hand that play, and the hand's description.

use std::fmt;

use super::order::RANKS;
use super::{Card, Cards, Category, Game, Hand, Rank, Suit, omaha};

impl Hand {
    /// The five cards that play, the most significant first.
    ///
    /// ```
    /// let hand: croupier::poker::Hand = "Ks Kh Kd 7s 7h 2d 2c".parse()?;
    /// assert_eq!(format!("{:?}", hand.best_five()), "[KH, KD, KS, 7H, 7S]");
    /// assert_eq!(hand.description(), "Full House, kings over sevens");
    /// # Ok::<(), croupier::poker::Error>(())
    /// ```
    #[inline]
    pub fn best_five(&self) -> [Card; 5] {
        let (table, value) = (self.rules.table(), self.table_rank());
        let cards = match self.rules.game {
            Game::Omaha => omaha::five_with(value, table, self.hole, self.board),
            _ => self.hole.plus(self.board),
        };
        let mut left = match cards.suit_with(5) {
            Some(suit) if self.rules.game != Game::Razz => {
                cards.bits() & 0xFFFF << (16 * suit as u32)
            }
            _ => cards.bits(),
        };
        // Of several cards of a rank, those of the first suits play.
        table.ranks(value).map(|rank| {
            let index = (left & Cards::TWOS << rank).trailing_zeros() % 64;
            left ^= 1 << index;
            Card::from_index(index as u8)
        })
    }

    /// The hand in words, such as `Two Pairs, jacks and fours`.
    pub fn description(&self) -> String {
        let description = self.describe(self.value().category(), self.best_five());
        description.to_string()
    }

    /// The description of a hand whose category and best five cards the caller already has.
    #[inline]
    pub(crate) fn describe(&self, category: Category, five: [Card; 5]) -> Description {
        let is_low = self.rules.order().lowest_wins && category == Category::HighCard;
        let form = if is_low { LOW } else { category.class().into() };
        let first = match category {
            Category::RoyalStraightFlush => five[0].suit() as usize,
            _ => five[0].rank() as usize,
        };
        let second = five[SECOND_NAMED[form]].rank() as usize;
        Description((form * RANKS + first) * RANKS + second)
    }
}

/// The sentence form of a lowball hand without a pair. Every other form is a category's class.
const LOW: usize = Category::ALL.len();
/// For each sentence form, the index among the five cards of the second rank that is named, or 0.
const SECOND_NAMED: [usize; LOW + 1] = [0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 1];

/// A description packed into a number: the sentence form, the first rank or a royal's suit, and the
/// second rank.
#[derive(Clone, Copy)]
pub(crate) struct Description(pub usize);

impl Description {
    /// Every description in the order of their numbers, including some that no hand has.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..(LOW + 1) * RANKS * RANKS).map(Self)
    }
}

impl fmt::Display for Description {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let form = self.0 / RANKS / RANKS;
        let named = [self.0 / RANKS % RANKS, self.0 % RANKS];
        let [first, second] = named.map(|rank| Rank::WORDS[rank]);
        let [firsts, seconds] = [first, second].map(|word| {
            fmt::from_fn(move |out| write!(out, "{word}{}", if word == "six" { "es" } else { "s" }))
        });
        let Some(&category) = Category::ALL.get(form) else {
            return write!(out, "{}, {first}-{second} low", Category::HighCard);
        };
        write!(out, "{category}, ")?;
        match category {
            Category::RoyalStraightFlush => out.write_str(Suit::WORDS[named[0] % Suit::ALL.len()]),
            Category::HighCard | Category::Straight | Category::Flush | Category::StraightFlush => {
                write!(out, "{first} high")
            }
            Category::Pair | Category::ThreeOfAKind | Category::FourOfAKind => firsts.fmt(out),
            Category::TwoPairs => write!(out, "{firsts} and {seconds}"),
            Category::FullHouse => write!(out, "{firsts} over {seconds}"),
        }
    }
}
