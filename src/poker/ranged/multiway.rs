//! Three ranges or more, counted exactly where their deals are few enough.

use super::deal::{Deal, RangePlayer};
use super::sums::{OutcomeSums, add, split_pots, win_or_tie};
use super::symmetry::Symmetry;
use crate::poker::Cards;
use crate::poker::equity::BOARD;
use crate::poker::pot::Best;

/// A bound on the hands tried while listing deals, since ranges that block one another lead mostly
/// to dead ends.
const MOST_TRIES: u32 = 5_000_000;

/// Counts deal by deal or board by board, whichever is quicker. `None` if both would take more than
/// `most_nanoseconds`.
pub fn count(deal: &Deal, most_nanoseconds: f64) -> Option<OutcomeSums> {
    let players = deal.players.iter();
    let sizes = players.map(|player| player.holdings.len() as f64);
    let each_board = 2.0 * sizes.clone().product::<f64>() + 10.0 * sizes.sum::<f64>();
    let by_boards_nanoseconds = deal.boards() * each_board;

    /// The time for one player of one deal, by how many cards the board lacks.
    const DEAL_NANOSECONDS: [f64; BOARD + 1] = [2e3, 2e3, 3e3, 1e4, 4e4, 1.3e5];
    let each_deal = DEAL_NANOSECONDS[deal.missing()] * deal.players.len() as f64;
    let mut deals_left = (by_boards_nanoseconds.min(most_nanoseconds) / each_deal) as i64;
    let are_few = for_each_deal(deal, |_, _| {
        deals_left -= 1;
        deals_left >= 0
    });
    if are_few {
        Some(by_deals(deal))
    } else {
        (by_boards_nanoseconds <= most_nanoseconds).then(|| by_boards(deal))
    }
}

/// Counts the boards of each deal.
fn by_deals(deal: &Deal) -> OutcomeSums {
    let mut sums = OutcomeSums::default();
    for_each_deal(deal, |hands, weight| {
        let equity = deal.rules.equity_without(hands, deal.board, deal.dead);
        let equity = equity.expect("the deal was checked");
        let outcomes = (0..).map_while(|player| equity.outcome(player));
        for (sum, outcome) in sums.iter_mut().zip(outcomes) {
            sum.add(outcome, weight);
        }
        true
    });
    sums
}

/// Visits the hands and the weight of each deal, up to the symmetry of suits, until `visit` returns
/// false. Returns whether every deal was visited.
fn for_each_deal(deal: &Deal, visit: impl FnMut(&[Cards], f64) -> bool) -> bool {
    let mut walk = DealWalk {
        hands: Vec::new(),
        tries: 0,
        visit,
    };
    walk.deal_to(&deal.players, 0, deal.symmetry, 1.0)
}

struct DealWalk<V> {
    hands: Vec<Cards>,
    tries: u32,
    visit: V,
}

impl<V: FnMut(&[Cards], f64) -> bool> DealWalk<V> {
    /// Deals to each of `players` in turn, and returns false if the walk was stopped.
    fn deal_to(
        &mut self,
        players: &[RangePlayer],
        dealt: u64,
        symmetry: Symmetry,
        weight: f64,
    ) -> bool {
        let Some((next, rest)) = players.split_first() else {
            return (self.visit)(&self.hands, weight);
        };
        self.tries += next.holdings.len() as u32;
        if self.tries > MOST_TRIES {
            return false;
        }
        for holding in next.holdings.iter().filter(|holding| holding.avoids(dealt)) {
            let bits = holding.cards.bits();
            if let Some(copies) = symmetry.copies(bits) {
                let weight = weight * copies * holding.weight;
                self.hands.push(holding.cards);
                if !self.deal_to(rest, dealt | bits, symmetry.keeping(bits), weight) {
                    return false;
                }
                self.hands.pop();
            }
        }
        true
    }
}

/// A hand on one board.
struct Ranked {
    cards: u64,
    weight: f64,
    value: u16,
}

/// Ranks each hand once on each board, and then compares the hands of every deal.
fn by_boards(deal: &Deal) -> OutcomeSums {
    let (table, mut by_winners) = (deal.rules.table(), vec![0.0; 1 << deal.players.len()]);
    let mut players = Vec::from_iter(deal.players.iter().map(|_| Vec::new()));
    deal.for_each_board(&mut |board, copies| {
        for (ranked, player) in players.iter_mut().zip(&deal.players) {
            let holdings = player.holdings.iter();
            let holdings = holdings.filter(|holding| holding.avoids(board.bits()));
            ranked.clear();
            ranked.extend(holdings.map(|holding| Ranked {
                cards: holding.cards.bits(),
                weight: holding.weight,
                value: table.by_cards(holding.cards.plus(board)),
            }));
        }
        compare(&players, 0, 0, Best::NONE, copies, &mut by_winners);
    });
    split_pots(&by_winners)
}

/// Adds to `by_winners` every deal in which the players before `next` hold the `dealt` cards.
fn compare(
    players: &[Vec<Ranked>],
    next: usize,
    dealt: u64,
    best: Best,
    weight: f64,
    by_winners: &mut [f64],
) {
    if next + 1 < players.len() {
        for hand in players[next].iter().filter(|hand| hand.cards & dealt == 0) {
            let (best, weight) = (best.and(next, hand.value), weight * hand.weight);
            let dealt = dealt | hand.cards;
            compare(players, next + 1, dealt, best, weight, by_winners);
        }
        return;
    }
    let (mut sums, mut all) = ([0.0; 2], 0.0);
    for hand in &players[next] {
        // A blocked hand gets weight 0 without a branch.
        let weight = f64::from_bits(hand.weight.to_bits() * u64::from(hand.cards & dealt == 0));
        add(&mut sums, win_or_tie(hand.value, best.value), weight);
        all += weight;
    }
    let ([won, tied], others) = (sums, usize::from(best.winners));
    by_winners[1 << next] += weight * won;
    by_winners[1 << next | others] += weight * tied;
    by_winners[others] += weight * (all - won - tied);
}
