//! Cards as data sets number them: by suit and rank as UCI's does, or from 0 to 51.

use super::card::NOT_A_CARD;
use super::separators::is_gap;
use super::{Card, Error, Rank, Suit};

const UCI_SUITS: [Suit; 4] = [Suit::Hearts, Suit::Spades, Suit::Diamonds, Suit::Clubs];

/// The suit of UCI's number, from 1 to 4.
pub const fn uci_suit(number: u8) -> Option<Suit> {
    match number {
        1..=4 => Some(UCI_SUITS[number as usize - 1]),
        _ => None,
    }
}

/// The rank of UCI's number, in which the ace is 1 or 14.
pub const fn uci_rank(number: u8) -> Option<Rank> {
    match number {
        1..=14 => Some(Rank::ALL[(number as usize + 11) % 13]),
        _ => None,
    }
}

/// The index of each card, by UCI's suit and rank.
static UCI_CARDS: [[u8; 16]; 16] = {
    let (mut cards, mut at) = ([[NOT_A_CARD; 16]; 16], 0);
    while at < 256 {
        if let (Some(suit), Some(rank)) = (uci_suit((at / 16) as u8), uci_rank((at % 16) as u8)) {
            cards[at / 16][at % 16] = Card::new(rank, suit).byte();
        }
        at += 1;
    }
    cards
};

#[inline(always)]
pub fn uci_card(suit: u8, rank: u8) -> Option<Card> {
    let index = UCI_CARDS[usize::from(suit.min(15))][usize::from(rank.min(15))];
    (index != NOT_A_CARD).then(|| Card::from_index(index))
}

/// Reads a whole number that fits a byte, such as `7` or `7.0`. One digit and two share a branch,
/// since a column mixes them unpredictably.
#[inline(always)]
pub fn small_number(text: &[u8]) -> Option<u8> {
    let tens = text.first()?.wrapping_sub(b'0');
    let ones = text.last()?.wrapping_sub(b'0');
    if tens.max(ones) <= 9 && text.len() <= 2 {
        return Some((text.len() as u8 - 1) * 10 * tens + ones);
    }
    padded_number(text)
}

/// The slow path of [`small_number`], for spaces, a third digit or a zero fraction.
#[inline(never)]
fn padded_number(text: &[u8]) -> Option<u8> {
    let text = str::from_utf8(text).ok()?.trim();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_whole = fraction.bytes().all(|digit| digit == b'0');
    whole.parse().ok().filter(|_| is_whole)
}

/// An order of the deck. Suits are clubs, diamonds, hearts and spades, and ranks start at the two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbering {
    /// Rank × 4 + suit.
    RankMajor,
    /// Suit × 13 + rank.
    SuitMajor,
}

impl Numbering {
    #[inline(always)]
    pub fn card(self, number: u8) -> Option<Card> {
        const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
        let number = usize::from(number);
        let (rank, suit) = match self {
            Self::RankMajor => (number / 4, number % 4),
            Self::SuitMajor => (number % 13, number / 13),
        };
        Some(Card::new(*Rank::ALL.get(rank)?, *SUITS.get(suit)?))
    }

    /// The cards of a number or of a list of them, in order. -1 and null stand for no card.
    #[inline(always)]
    pub fn cards(self, text: &[u8]) -> impl Iterator<Item = Result<Card, Error>> {
        let words = text.split(|&byte| byte != b'-' && is_gap(byte) || b"(){};\t".contains(&byte));
        let is_filled = |word: &&[u8]| {
            !matches!(
                *word,
                b"" | b"-1" | b"-1.0" | b"null" | b"None" | b"nan" | b"NaN"
            )
        };
        words.filter(is_filled).map(move |word| {
            let card = small_number(word).and_then(|number| self.card(number));
            card.ok_or_else(|| Error::not_a_card(&String::from_utf8_lossy(word)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(numbering: Numbering, text: &str) -> String {
        let format_card =
            |card: Result<Card, Error>| card.map_or("?".into(), |card| card.to_string());
        Vec::from_iter(numbering.cards(text.as_bytes()).map(format_card)).join(" ")
    }

    #[test]
    fn the_two_orders_differ_but_at_their_ends() {
        assert_eq!(
            decoded(Numbering::RankMajor, "[0, 1,13.0,50 51]"),
            "2C 2D 5D AH AS"
        );
        assert_eq!(
            decoded(Numbering::SuitMajor, "[0, 1,13.0,50 51]"),
            "2C 3C 2D KS AS"
        );
    }

    #[test]
    fn only_whole_numbers_up_to_51_are_cards() {
        for numbering in [Numbering::RankMajor, Numbering::SuitMajor] {
            assert_eq!(
                decoded(numbering, "52 1.5 -2 As 1-2 300 -1 null"),
                "? ? ? ? ? ?"
            );
        }
    }
}
