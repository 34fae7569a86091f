//! The 169 kinds of two hole cards, numbered as in the usual grid: aces first, suited above the pairs.

use std::sync::LazyLock;

use crate::poker::history::{Player, Replay, Variant};
use crate::poker::{HandClass, Rank};
use crate::table::Words;

pub const RANKS: u8 = 13;

pub static STARTING_HANDS: LazyLock<Words> =
    LazyLock::new(|| Words::new((0..RANKS * RANKS).map(name_of)));

/// `AKs`, `AKo` or `77`.
pub fn name_of(number: u8) -> String {
    let (row, column) = (number / RANKS, number % RANKS);
    let [first, second] = [row, column].map(|at| Rank::ALL[usize::from(RANKS - 1 - at)]);
    HandClass::new(first, second, row < column).name()
}

/// The number of a player's starting hand; `None` unless the game has two hole cards and both are
/// known.
#[inline]
pub fn starting_hand(hand: &Replay, player: &Player) -> Option<u8> {
    let (Variant::Holdem | Variant::ShortDeck, &[one, other]) = (hand.variant, player.cards())
    else {
        return None;
    };
    let places = [one, other].map(|card| RANKS - 1 - card.rank() as u8);
    let (high, low) = (places[0].min(places[1]), places[0].max(places[1]));
    Some(if one.suit() == other.suit() {
        high * RANKS + low
    } else {
        low * RANKS + high
    })
}
