//! Omaha's rule that exactly two hole cards and three of the board play.

use arrayvec::ArrayVec;

use super::Cards;
use super::tables::Table;
use super::tables::layout::NO_HAND;

/// The table value of four to six hole cards on a board of three to five.
pub fn best(table: Table, hole: Cards, board: Cards) -> u16 {
    let flush = board.suit_with(3).map_or(NO_HAND, |suit| {
        best_flush(table, hole.ranks_in(suit), board.ranks_in(suit))
    });
    let keys = |cards: Cards| {
        cards
            .iter()
            .map(|card| Cards::from(card).rank_hash())
            .collect()
    };
    let (hole, board): (ArrayVec<u32, 6>, ArrayVec<u32, 6>) = (keys(hole), keys(board));
    flush.min(best_sum(&hole, &board, |hash| table.by_ranks(hash, 5)))
}

/// The best flush from the ranks held and on the board in one suit, or `NO_HAND`.
pub fn best_flush(table: Table, hole: u16, board: u16) -> u16 {
    let bits = |ranks: u16| super::cards::cards_in(ranks.into()).map(|card| 1 << card.index());
    let (hole, board): (ArrayVec<u32, 6>, ArrayVec<u32, 6>) =
        (bits(hole).collect(), bits(board).collect());
    best_sum(&hole, &board, |ranks| table.by_flush(ranks as u16))
}

/// The least value of any sum of two of `hole` and three of `board`.
#[inline(always)]
fn best_sum(hole: &[u32], board: &[u32], value: impl Fn(u32) -> u16) -> u16 {
    let mut best = NO_HAND;
    for (first, second) in (1..hole.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let pair = hole[first].wrapping_add(hole[second]);
        for c in 2..board.len() {
            for b in 1..c {
                for a in 0..b {
                    let three = board[a].wrapping_add(board[b]).wrapping_add(board[c]);
                    best = best.min(value(pair.wrapping_add(three)));
                }
            }
        }
    }
    best
}
