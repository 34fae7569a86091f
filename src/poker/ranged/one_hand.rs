//! One hand against a range of rival hands. As in `equity`, boards are first counted by ranks
//! alone. The counts are then corrected, a suit at a time, for the boards on which someone has a
//! flush.

use super::combinations::choices;
use super::deal::Deal;
use super::sums::{Duel, add, win_or_tie};
use crate::poker::cards::RANK_KEYS;
use crate::poker::equity::BOARD;
use crate::poker::order::RANKS;
use crate::poker::range::Holding;
use crate::poker::ranks::{Ranks, for_each_draw, for_each_subset, supply};
use crate::poker::tables::ValueTable;
use crate::poker::{Cards, Suit};

/// About how long [`against`] takes for all the hands of the narrower range together.
pub fn nanoseconds(deal: &Deal) -> f64 {
    /// The time for each choice of the rival's ranks, by how many cards the board lacks.
    const NANOSECONDS: [f64; BOARD + 1] = [0.0, 200.0, 1200.0, 1e4, 7e4, 4e5];
    let [hands, rivals] = [0, 1].map(|at| deal.players[at].holdings.len() as f64);
    let each = 2000.0 + 4.0 * rivals + NANOSECONDS[deal.missing()] * (4.0 + rivals.min(91.0));
    (hands / deal.symmetry.order()).max(1.0) * each
}

pub fn against(deal: &Deal, hand: Cards, rivals: &[Holding]) -> Duel {
    if deal.missing() == 0 {
        return on_whole_board(deal, hand, rivals);
    }
    let (weights, stub) = (RankWeights::of(rivals, hand), deal.stub & !hand.bits());
    let mut count = DuelCount {
        table: deal.rules.table(),
        hand,
        board: deal.board,
        stub,
        sums: [0.0; 2],
    };
    count.by_ranks(&weights.groups(None)[0]);
    for suit in Suit::ALL {
        if deal.board.ranks_in(suit).count_ones() as usize + deal.missing() >= 3 {
            count.correct_for_flushes(suit, &weights.groups(Some(suit)));
        }
    }
    let [won, tied] = count.sums;
    let boards = choices(stub.count_ones() as usize - 2, deal.missing());
    let all = boards * weights.by_ranks.as_flattened().iter().sum::<f64>();
    Duel { won, tied, all }
}

fn on_whole_board(deal: &Deal, hand: Cards, rivals: &[Holding]) -> Duel {
    let value = |hand: Cards| deal.rules.table().by_cards(hand.plus(deal.board));
    let (own, mut sums, mut all) = (value(hand), [0.0; 2], 0.0);
    for rival in rivals.iter().filter(|rival| rival.avoids(hand.bits())) {
        add(&mut sums, win_or_tie(own, value(rival.cards)), rival.weight);
        all += rival.weight;
    }
    let [won, tied] = sums;
    Duel { won, tied, all }
}

type ByRanks = [[f64; RANKS]; RANKS];

/// The weights of the rivals' hands, added up by their two ranks.
#[derive(Default)]
struct RankWeights {
    /// Indexed by the higher rank, then the lower.
    by_ranks: ByRanks,
    /// For each suit: the hands with one card of that suit, indexed by that card's rank first, and
    /// the hands with two.
    by_suit: [[ByRanks; 2]; 4],
}

/// Hands that differ only in suits that make no flush.
struct RivalGroup {
    weight: f64,
    hash: u32,
    /// The hands' ranks in the suit that may make a flush.
    suited: u16,
    /// The indices in [`Draw::spares`] of the cards that are not in that suit.
    others: [u8; 2],
}

/// The index in [`Draw::spares`] for no card, whose entry is always 1.
const NO_CARD: usize = 15;
/// The offset in [`Draw::spares`] for the second card of a pair.
const SECOND: usize = 16;

impl RankWeights {
    fn of(rivals: &[Holding], hand: Cards) -> Self {
        let mut weights = Self::default();
        for rival in rivals.iter().filter(|rival| rival.avoids(hand.bits())) {
            let ([high, low], [first, second]) = (rival.ranks(), rival.suits());
            weights.by_ranks[high][low] += rival.weight;
            weights.by_suit[first][usize::from(first == second)][high][low] += rival.weight;
            weights.by_suit[second][0][low][high] += rival.weight * f64::from(first != second);
        }
        weights
    }

    /// The groups with no card of `suit`, with one and with two.
    fn groups(&self, suit: Option<Suit>) -> [Vec<RivalGroup>; 3] {
        const NONE: &[ByRanks; 2] = &[[[0.0; RANKS]; RANKS]; 2];
        let [one, two] = suit.map_or(NONE, |suit| &self.by_suit[suit as usize]);
        let mut groups = [(); 3].map(|()| Vec::with_capacity(RANKS * RANKS));
        for (high, low) in (0..RANKS).flat_map(|high| (0..=high).map(move |low| (high, low))) {
            let hash = RANK_KEYS[high].wrapping_add(RANK_KEYS[low]);
            let mut add = |cards: usize, weight: f64, suited: u16, others: [usize; 2]| {
                if weight > 0.0 {
                    let others = others.map(|at| at as u8);
                    groups[cards].push(RivalGroup {
                        weight,
                        hash,
                        suited,
                        others,
                    });
                }
            };
            let (low_only, second) = if high == low {
                (0.0, SECOND + low)
            } else {
                (one[low][high], low)
            };
            let neither = self.by_ranks[high][low] - one[high][low] - low_only - two[high][low];
            add(0, neither, 0, [high, second]);
            add(1, one[high][low], 1 << high, [low, NO_CARD]);
            add(1, low_only, 1 << low, [high, NO_CARD]);
            add(2, two[high][low], 1 << high | 1 << low, [NO_CARD; 2]);
        }
        groups
    }
}

/// One choice of ranks for the missing board cards, and the number of ways to draw it.
struct Draw {
    hash: u32,
    ways: f64,
    /// By rank, the fraction of the ways that leave a given card in the deck. From [`SECOND`] on,
    /// the fraction of those that also leave a second card of the rank.
    spares: [f64; 2 * SECOND],
}

impl Draw {
    fn for_each(stub: u64, cards: usize, mut visit: impl FnMut(Self)) {
        let supply = supply(stub);
        for_each_draw(&supply, cards, Ranks::default(), &mut |ranks, ways| {
            let (mut spares, mut left) = ([1.0; _], supply);
            for rank in ranks.each(cards) {
                left[rank] -= 1;
                let (left, all) = (f64::from(left[rank]), f64::from(supply[rank]));
                spares[rank] = left / all;
                spares[SECOND + rank] = (left - 1.0) / (all - 1.0).max(1.0);
            }
            visit(Self {
                hash: ranks.hash,
                ways: ways.into(),
                spares,
            });
        });
    }

    /// The weight of a group's hands that the draw does not block, averaged over its ways.
    #[inline(always)]
    fn weight_left(&self, group: &RivalGroup) -> f64 {
        let spared = |at: u8| self.spares[usize::from(at) % self.spares.len()];
        let [first, second] = group.others.map(spared);
        group.weight * first * second
    }
}

struct DuelCount {
    table: ValueTable,
    hand: Cards,
    board: Cards,
    stub: u64,
    /// The weights of the showdowns that the hand wins, and ties.
    sums: [f64; 2],
}

impl DuelCount {
    fn by_ranks(&mut self, rivals: &[RivalGroup]) {
        Draw::for_each(self.stub, BOARD - self.board.len(), |draw| {
            let board = self.board.rank_hash().wrapping_add(draw.hash);
            let value = |hash: u32| self.table.by_ranks(hash.wrapping_add(board), BOARD + 2);
            let (own, mut sums) = (value(self.hand.rank_hash()), [0.0; 2]);
            for rival in rivals {
                let result = win_or_tie(own, value(rival.hash));
                add(&mut sums, result, draw.weight_left(rival));
            }
            add(&mut self.sums, sums, draw.ways);
        });
    }

    /// Corrects the sums for the boards with three or more cards of `suit`. No board has that in
    /// two suits, so none is corrected twice. `rivals` is indexed by how many cards of the suit
    /// they hold.
    fn correct_for_flushes(&mut self, suit: Suit, rivals: &[Vec<RivalGroup>; 3]) {
        let (table, shift) = (self.table, 16 * suit as u32);
        let (shown, held) = (self.board.ranks_in(suit), self.hand.ranks_in(suit));
        let (missing, dealt) = (BOARD - self.board.len(), self.board.rank_hash());
        let (suited, others) = ((self.stub >> shift) as u16, self.stub & !(0xFFFF << shift));
        for drawn in 3usize.saturating_sub(shown.count_ones() as usize)..=missing {
            let lacking = BOARD - drawn - shown.count_ones() as usize;
            let has_flush = held.count_ones() as usize >= lacking;
            let rivals = &rivals[if has_flush { 0 } else { lacking }..];
            let (mut rests, mut unblocked) = (Vec::new(), Vec::new());
            Draw::for_each(others, missing - drawn, |rest| rests.push(rest));
            for_each_subset(suited, drawn, shown, dealt, &mut |on_board, hash| {
                let flush_of = |ranks: u16| table.by_flush(ranks | on_board);
                unblocked.clear();
                for rivals in rivals {
                    let rivals = rivals.iter().filter(|rival| rival.suited & on_board == 0);
                    unblocked.extend(rivals.map(|rival| (rival, flush_of(rival.suited))));
                }
                let worst_flush = unblocked.iter().map(|&(_, flush)| flush).max().unwrap_or(0);
                for rest in &rests {
                    let board = hash.wrapping_add(rest.hash);
                    let value = |hash: u32| table.by_ranks(hash.wrapping_add(board), BOARD + 2);
                    let own = value(self.hand.rank_hash());
                    let (mut counted, mut correct) = ([0.0; 2], [0.0; 2]);
                    for &(rival, _) in &unblocked {
                        let result = win_or_tie(own, value(rival.hash));
                        add(&mut counted, result, rest.weight_left(rival));
                    }
                    // Usually every rival's flush beats the hand, and `correct` stays 0.
                    let own_best = own.min(flush_of(held));
                    if own_best <= worst_flush {
                        for &(rival, flush) in &unblocked {
                            let result = win_or_tie(own_best, value(rival.hash).min(flush));
                            add(&mut correct, result, rest.weight_left(rival));
                        }
                    }
                    let correction = [correct[0] - counted[0], correct[1] - counted[1]];
                    add(&mut self.sums, correction, rest.ways);
                }
            });
        }
    }
}
