//! Omaha's rule that exactly two hole cards and three of the board play.

use arrayvec::ArrayVec;

use super::ranks::{Ranks, for_each_subset};
use super::tables::ValueTable;
use super::tables::layout::{self, NO_HAND};
use super::{Cards, Suit};

/// Every choice of two card indices, and below of three. The choices among the first `n` cards come
/// first, so a smaller hand or board takes a prefix.
const PAIRS: [[u32; 2]; 15] = [
    [0, 1],
    [0, 2],
    [1, 2],
    [0, 3],
    [1, 3],
    [2, 3],
    [0, 4],
    [1, 4],
    [2, 4],
    [3, 4],
    [0, 5],
    [1, 5],
    [2, 5],
    [3, 5],
    [4, 5],
];
const TRIPLES: [[u32; 3]; 10] = [
    [0, 1, 2],
    [0, 1, 3],
    [0, 2, 3],
    [1, 2, 3],
    [0, 1, 4],
    [0, 2, 4],
    [1, 2, 4],
    [0, 3, 4],
    [1, 3, 4],
    [2, 3, 4],
];

/// The table value of four to six hole cards on a board of three to five.
pub fn best(table: ValueTable, hole: Cards, board: Cards) -> u16 {
    OmahaBoard::new(table, board).best(hole)
}

/// A board of three to five cards with its table rows found once, for valuing many hands.
pub struct OmahaBoard {
    table: ValueTable,
    cards: Cards,
    triples: Triples,
}

impl OmahaBoard {
    #[inline(always)]
    pub fn new(table: ValueTable, cards: Cards) -> Self {
        let triples = Triples::of(Ranks::of(cards.bits()), cards.len());
        Self {
            table,
            cards,
            triples,
        }
    }

    #[inline(always)]
    pub fn best(&self, hole: Cards) -> u16 {
        let (table, board) = (self.table, self.cards);
        let by_ranks = self.triples.best(table, Ranks::of(hole.bits()), hole.len());
        let held = |suit: Suit| hole.ranks_in(suit);
        let holds_two = |&suit: &Suit| held(suit) & held(suit).wrapping_sub(1) != 0;
        match board.suit_with(3).filter(holds_two) {
            Some(suit) => by_ranks.min(best_flush(table, held(suit), board.ranks_in(suit))),
            None => by_ranks,
        }
    }
}

/// The first two hole cards and three of the board that have this table value.
pub fn five_with(value: u16, table: ValueTable, hole: Cards, board: Cards) -> Cards {
    let singles = |cards: Cards| -> ArrayVec<Cards, 6> { cards.iter().map(Cards::from).collect() };
    let sum = |cards: &[Cards], places: &[u32]| {
        let mut chosen = places.iter().map(|&at| cards.get(at as usize));
        chosen.try_fold(Cards::EMPTY, |all, card| Some(all.plus(*card?)))
    };
    let (hole, board) = (singles(hole), singles(board));
    let triples = TRIPLES.iter().map_while(|places| sum(&board, places));
    let triples: ArrayVec<Cards, { TRIPLES.len() }> = triples.collect();
    let pairs = PAIRS.iter().map_while(|places| sum(&hole, places));
    let mut fives = pairs.flat_map(|pair| triples.iter().map(move |triple| triple.plus(pair)));
    let found = fives.find(|&five| table.by_cards(five) == value);
    found.expect("some five cards give a hand its value")
}

/// The best flush from the ranks held and on the board in one suit, or `NO_HAND`.
pub fn best_flush(table: ValueTable, hole: u16, board: u16) -> u16 {
    let mut best = NO_HAND;
    for_each_subset(hole, 2, 0, 0, &mut |pair, _| {
        for_each_subset(board, 3, pair, 0, &mut |five, _| {
            best = best.min(table.by_flush(five))
        });
    });
    best
}

/// The rows of the Omaha table for each three cards of a board.
pub struct Triples([u16; TRIPLES.len()]);

impl Triples {
    #[inline(always)]
    pub fn of(board: Ranks, cards: usize) -> Self {
        let mut rows = TRIPLES.map(|places| layout::omaha_row(places.map(|at| board.at(at))));
        // A short board repeats its first choice, so that the loop in `best` has a fixed length.
        let choices = cards * (cards - 1) * (cards - 2) / 6;
        for at in choices..rows.len() {
            rows[at] = rows[0];
        }
        Self(rows)
    }

    /// The best value, flushes aside, of these hole cards.
    #[inline(always)]
    pub fn best(&self, table: ValueTable, hole: Ranks, cards: usize) -> u16 {
        let best_with = |places: &[u32; 2]| {
            let column = layout::omaha_column(places.map(|at| hole.at(at)));
            let values = self.0.iter().map(|row| table.by_omaha_place(row | column));
            values.fold(NO_HAND, u16::min)
        };
        let pairs = PAIRS[..cards * (cards - 1) / 2].iter();
        pairs.map(best_with).fold(NO_HAND, u16::min)
    }
}
