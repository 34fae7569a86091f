//! Finds the ways to take concealed tiles apart into sets and a pair.

use arrayvec::ArrayVec;

use crate::mahjong::riichi::set::{Set, Shape};
use crate::mahjong::riichi::tile::HONOUR_SUIT;
use crate::mahjong::riichi::tiles::{one, tiles_in};
use crate::mahjong::riichi::{Hand, Tile};

/// Visits each split of a hand of 14: its melds, then its concealed sets; and the pair.
pub fn for_each(hand: &Hand, visit: &mut impl FnMut([Set; 4], Tile)) {
    for (suit, &counts) in hand.concealed.suits.iter().enumerate() {
        if tiles_in(counts) % 3 != 2 {
            continue;
        }
        // The numbers of any set add up to a multiple of three, which leaves three possible pairs.
        let remainder =
            (tiles_in(counts & 0o070_070_070) + 2 * tiles_in(counts & 0o700_700_700)) % 3;
        let mut pairs = (counts >> 1 | counts >> 2) & 0o001_001_001 << (3 * (2 * remainder % 3));
        while pairs != 0 {
            let pair = Tile::new(suit, lowest_number(pairs));
            pairs &= pairs - 1;
            let mut suits = hand.concealed.suits;
            suits[suit] -= 2 * one(pair);
            take_sets(suits, &mut hand.melds.clone(), &mut |sets| {
                visit(sets, pair)
            });
        }
    }
}

/// The lowest tile left must start a triplet or a sequence.
fn take_sets(mut suits: [u32; 4], sets: &mut ArrayVec<Set, 4>, visit: &mut impl FnMut([Set; 4])) {
    while let Some(suit) = suits.iter().position(|&counts| counts != 0) {
        let tile = Tile::new(suit, lowest_number(suits[suit]));
        let (unit, from_here) = (one(tile), suits[suit] >> (3 * (tile.number() - 1)));
        let can_run = suit != HONOUR_SUIT && from_here & 0o70 != 0 && from_here & 0o700 != 0;
        let shape = match (from_here % 8, can_run) {
            (1 | 2, false) => return,
            (_, false) => Shape::Triplet,
            // A fourth copy starts a sequence either way, so only three leave a choice.
            (3, true) => {
                let (mut rest, mut with_triplet) = (suits, sets.clone());
                rest[suit] -= 3 * unit;
                with_triplet.push(Set::concealed(tile, Shape::Triplet));
                take_sets(rest, &mut with_triplet, visit);
                Shape::Sequence
            }
            (_, true) => Shape::Sequence,
        };
        suits[suit] -= unit * if shape == Shape::Sequence { 0o111 } else { 3 };
        sets.push(Set::concealed(tile, shape));
    }
    if let Ok(&four) = <&[Set; 4]>::try_from(&sets[..]) {
        visit(four);
    }
}

#[inline]
fn lowest_number(counts: u32) -> u8 {
    counts.trailing_zeros() as u8 / 3 + 1
}
