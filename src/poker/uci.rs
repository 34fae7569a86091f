//! Cards as the UCI Poker Hand data set numbers them.

use super::notation::NOT_A_CARD;
use super::{Card, Rank, Suit};

/// The card for each suit and rank as the UCI data set numbers them: suits 1 to 4 are H, S, D and
/// C, and the ace is 1.
static UCI_CARDS: [[u8; 16]; 16] = {
    let suits = [Suit::Hearts, Suit::Spades, Suit::Diamonds, Suit::Clubs];
    let (mut cards, mut at) = ([[NOT_A_CARD; 16]; 16], 0);
    while at < 52 {
        let (suit, rank) = (at / 13, at % 13);
        cards[suit + 1][rank + 1] = Card::new(Rank::ALL[(rank + 12) % 13], suits[suit]).byte();
        at += 1;
    }
    cards
};

#[inline(always)]
pub fn uci_card(suit: u8, rank: u8) -> Option<Card> {
    let index = UCI_CARDS[usize::from(suit.min(15))][usize::from(rank.min(15))];
    (index != NOT_A_CARD).then(|| Card::from_index(index))
}
