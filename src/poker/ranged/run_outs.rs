//! Sorts the ways to finish the board into kinds that random opponents cannot tell apart: by their
//! ranks, and by which of the ranks are in a suit that has three board cards or more.

use std::array::from_fn;

use super::combinations::choices;
use super::deal::Deal;
use super::field::{ByKind, KINDS, RandomField, SUITED};
use super::symmetry::Symmetry;
use crate::poker::cards::RANK_KEYS;
use crate::poker::equity::BOARD;
use crate::poker::order::RANKS;
use crate::poker::ranks::{Ranks, for_each_draw, for_each_subset, supply};
use crate::poker::tables::ValueTable;
use crate::poker::{Cards, Suit};

/// About how many fields [`for_each_field`] visits.
pub fn estimated_fields(deal: &Deal) -> f64 {
    /// Indexed by how many cards the board lacks.
    const FIELDS: [f64; BOARD + 1] = [1.0, 22.0, 330.0, 2400.0, 14e3, 75e3];
    FIELDS[deal.missing()].min(choices(deal.unseen.count_ones() as usize, deal.missing()))
}

/// Visits the field of each kind of run-out, with the chance of that kind.
pub fn for_each_field(deal: &Deal, hand: Cards, visit: &mut impl FnMut(&RandomField, f64)) {
    let (table, stub, missing) = (deal.rules.table(), deal.stub & !hand.bits(), deal.missing());
    let known = [deal.board, deal.dead, hand].into_iter().map(Cards::bits);
    let symmetry = known.fold(Symmetry::apart_from(0), Symmetry::keeping);
    let (all, boards) = (supply(stub), choices(stub.count_ones() as usize, missing));
    let mut values = HandValues([[0; KINDS]; KINDS]);
    for_each_draw(&all, missing, Ranks::default(), &mut |run_out, ways| {
        let (mut drawn, mut plain_ways) = ([0; RANKS], f64::from(ways));
        run_out.each(missing).for_each(|rank| drawn[rank] += 1);
        let ranks = run_out.each(missing).fold(0, |bits, rank| bits | 1 << rank);
        let hash = deal.board.rank_hash().wrapping_add(run_out.hash);
        let own = table.by_ranks(hash.wrapping_add(hand.rank_hash()), BOARD + 2);
        let by_ranks = values_by_ranks(table, hash);
        for suit in Suit::ALL {
            let shift = 16 * suit as u32;
            let Some(copies) = symmetry.copies(1 << shift) else {
                continue;
            };
            let (shown, suited) = (deal.board.ranks_in(suit), (stub >> shift) as u16);
            let mut visit_flush = |in_suit: u16, _| {
                let (mut ways, mut cards) = (copies, [0; KINDS]);
                for rank in 0..RANKS {
                    let others = usize::from(all[rank]) - usize::from(suited >> rank & 1);
                    let taken = drawn[rank] - usize::from(in_suit >> rank & 1);
                    if taken > others {
                        return;
                    }
                    ways *= choices(others, taken);
                    cards[rank] = (others - taken) as i16;
                    cards[SUITED + rank] = ((suited & !in_suit) >> rank & 1) as i16;
                }
                plain_ways -= ways;
                let on_board = shown | in_suit;
                values.fill(&by_ranks, |held| table.by_flush(on_board | held));
                let own = own.min(table.by_flush(on_board | hand.ranks_in(suit)));
                visit(
                    &RandomField::new(&values.0, own as i16, cards),
                    ways / boards,
                );
            };
            for count in 3usize.saturating_sub(shown.count_ones() as usize)..=missing {
                for_each_subset(suited & ranks, count, 0, 0, &mut visit_flush);
            }
        }
        if plain_ways > 0.0 {
            let mut cards = [0; KINDS];
            for rank in 0..RANKS {
                cards[rank] = i16::from(all[rank]) - drawn[rank] as i16;
                values.0[rank][..SUITED].copy_from_slice(&by_ranks[rank]);
            }
            let field = RandomField::new(&values.0, own as i16, cards);
            visit(&field, plain_ways / boards);
        }
    });
}

type RankValues = [[i16; SUITED]; RANKS];

/// The value of any two ranks, flushes aside, on the board with this hash.
fn values_by_ranks(table: ValueTable, board: u32) -> RankValues {
    let mut values = [[0; SUITED]; RANKS];
    for high in 0..RANKS {
        for low in 0..=high {
            let held = RANK_KEYS[high].wrapping_add(RANK_KEYS[low]);
            let value = table.by_ranks(board.wrapping_add(held), BOARD + 2) as i16;
            (values[high][low], values[low][high]) = (value, value);
        }
    }
    values
}

/// The value of the hand that any two kinds of card make. Entries for a kind with no cards left are
/// meaningless.
struct HandValues([ByKind; KINDS]);

impl HandValues {
    /// `flush` gives the value of the flush that the board makes with the given ranks of its suit.
    #[inline(always)]
    fn fill(&mut self, by_ranks: &RankValues, flush: impl Fn(u16) -> u16) {
        let with_one_more = |held: u16| -> [i16; SUITED] {
            from_fn(|rank| flush(held | 1 << rank.min(RANKS - 1)) as i16)
        };
        let (with_none, with_one) = (flush(0) as i16, with_one_more(0));
        for (rank, by_ranks) in by_ranks.iter().enumerate() {
            let plain = [[with_none; SUITED], with_one];
            let suited = [[with_one[rank]; SUITED], with_one_more(1 << rank)];
            for (kind, flushes) in [(rank, plain), (SUITED + rank, suited)] {
                let best = |flushes: [i16; SUITED]| from_fn(|at| flushes[at].min(by_ranks[at]));
                let best: [[i16; SUITED]; 2] = flushes.map(best);
                self.0[kind].copy_from_slice(best.as_flattened());
            }
        }
    }
}
