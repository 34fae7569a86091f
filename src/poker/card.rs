//! One playing card.

use std::fmt::{self, Write};

/// The entry for no card in a table of card indices.
pub(super) const NOT_A_CARD: u8 = u8::MAX;

/// A card's rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// Every rank, from the two up.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [
            Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace,
        ]
    };
    pub(super) const LETTERS: [u8; 13] = *b"23456789TJQKA";
    pub(super) const WORDS: [&str; 13] = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
        "king", "ace",
    ];

    /// The rank that one of `23456789TJQKA` stands for, in either case.
    #[inline]
    pub(super) fn from_letter(letter: u8) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        let at = Self::LETTERS.iter().position(|&known| known == letter)?;
        Some(Self::ALL[at])
    }
}

/// A card's suit. Suits never break a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Suit {
    Hearts,
    Diamonds,
    Clubs,
    Spades,
}

impl Suit {
    /// Every suit.
    pub const ALL: [Self; 4] = [Self::Hearts, Self::Diamonds, Self::Clubs, Self::Spades];
    pub(super) const LETTERS: [u8; 4] = *b"HDCS";
    pub(super) const WORDS: [&str; 4] = ["hearts", "diamonds", "clubs", "spades"];
}

/// A playing card, displayed as `AS`.
///
/// ```
/// use croupier::poker::{Card, Rank, Suit};
///
/// assert_eq!(Card::new(Rank::Ten, Suit::Hearts).to_string(), "TH");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self(suit as u8 * 16 + rank as u8)
    }

    /// The card's rank.
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.index() % 16]
    }

    /// The card's suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.index() / 16]
    }

    /// The card's bit in a [`Cards`](super::Cards), which gives each suit 16 bits.
    pub(super) const fn index(self) -> usize {
        self.0 as usize % 64
    }

    /// The index as a byte.
    pub(super) const fn byte(self) -> u8 {
        self.0
    }

    pub(super) const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// Appends the text that `Display` gives.
    #[inline]
    pub fn append_to(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.letters());
    }

    /// The rank's letter and the suit's, in upper case.
    #[inline]
    pub(crate) fn letters(self) -> [u8; 2] {
        static LETTERS: [[u8; 2]; 64] = {
            let (mut letters, mut at) = ([[0; 2]; 64], 0);
            while at < 52 {
                let card = Card::new(Rank::ALL[at % 13], Suit::ALL[at / 13]);
                letters[card.index()] = [Rank::LETTERS[at % 13], Suit::LETTERS[at / 13]];
                at += 1;
            }
            letters
        };
        LETTERS[self.index()]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut letters = self.letters().into_iter();
        letters.try_for_each(|letter| out.write_char(letter.into()))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
