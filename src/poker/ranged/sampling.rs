//! Estimates equities from deals drawn at random, each independent of the last.

use arrayvec::ArrayVec;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::deal::{Deal, choices};
use super::sums::{OutcomeSums, split_pots};
use crate::poker::cards::cards_in;
use crate::poker::pot::{Best, MOST_WITH_EQUITY, players_in};
use crate::poker::range::Holding;
use crate::poker::{Cards, Error};

/// A margin of this takes ten billion deals.
pub const LEAST_MARGIN: f64 = 1e-5;
/// Half the width of a 95% interval, in standard errors.
const Z: f64 = 1.96;
/// The deals between two looks at the interval.
const ROUND: u32 = 1000;
/// Ranges are given up unless `TRIAL_DEALS` of this many draws have no card twice.
const TRIAL_DRAWS: u32 = 2_000_000;
const TRIAL_DEALS: u32 = 20;

/// Gives the sums, and the widest half-interval among the seats' shares.
pub fn sample(deal: &Deal, margin: f64) -> Result<(OutcomeSums, f64), Error> {
    let (mut dealer, table) = (DealSampler::new(deal), deal.rules.table());
    // Where deals are hard to come by, each is played on several boards, and counts as one sample.
    let boards = (1 + dealer.draws_for_a_deal().ok_or(Error::NoDeal)? / 4).min(256);
    let mut by_winners = vec![0.0; 1 << deal.players.len()];
    let (mut squares, mut deals) = ([0.0; MOST_WITH_EQUITY], 0.0);
    let part = |winners: usize| 1.0 / f64::from(winners.count_ones() * boards);
    let parts = Vec::from_iter((0..by_winners.len()).map(part));
    loop {
        for _ in 0..ROUND {
            let dealt = dealer.deal();
            let (mut shares, mut paid) = ([0.0; MOST_WITH_EQUITY], 0);
            for _ in 0..boards {
                let board = deal.board.plus(dealer.draw(deal.missing(), dealt));
                let value = |hand: &Cards| table.by_cards(hand.plus(board));
                let winners = Best::of(dealer.hands.iter().map(value)).winners;
                by_winners[usize::from(winners)] += 1.0;
                players_in(winners)
                    .for_each(|player| shares[player] += parts[usize::from(winners)]);
                paid |= winners;
            }
            players_in(paid).for_each(|player| squares[player] += shares[player] * shares[player]);
        }
        deals += f64::from(ROUND);
        let sums = split_pots(&by_winners);
        let half_interval = |player: usize| {
            let sum = sums[player].share / f64::from(boards);
            // One more win or loss is assumed, or a share that has not varied yet would seem exact.
            Z * (squares[player] - sum * sum / deals + 1.0).sqrt() / deals
        };
        let seated = (0..deal.players.len()).filter(|&player| deal.players[player].seat.is_some());
        let widest = seated.map(half_interval).fold(0.0, f64::max);
        if widest <= margin.max(LEAST_MARGIN) {
            return Ok((sums, widest));
        }
    }
}

struct DealSampler<'a> {
    rng: Pcg64Mcg,
    /// The cards that are not known to be anywhere.
    unseen: ArrayVec<Cards, 52>,
    ranged: Vec<Ranged<'a>>,
    /// The players who may hold anything. Whatever the others hold leaves them as many hands, so they can
    /// draw last, from what is left.
    random: Vec<usize>,
    hands: Vec<Cards>,
}

struct Ranged<'a> {
    player: usize,
    holdings: &'a [Holding],
    /// `None` if all the hands weigh the same.
    weights: Option<WeightedIndex<f64>>,
}

impl<'a> DealSampler<'a> {
    fn new(deal: &'a Deal) -> Self {
        let seed = (deal.seed >> 64) as u64 ^ (deal.seed as u64).rotate_left(3);
        let first_hands = deal.players.iter().map(|player| player.holdings[0].cards);
        let mut dealer = Self {
            rng: Pcg64Mcg::seed_from_u64(seed),
            unseen: cards_in(deal.unseen).map(Cards::from).collect(),
            ranged: Vec::new(),
            random: Vec::new(),
            hands: first_hands.collect(),
        };
        for (at, player) in deal.players.iter().enumerate() {
            let holdings = &player.holdings[..];
            let weights = holdings.iter().map(|holding| holding.weight);
            let is_even = weights.clone().all(|weight| weight == holdings[0].weight);
            if is_even && holdings.len() as f64 == choices(dealer.unseen.len(), 2) {
                dealer.random.push(at);
            } else if !holdings[0].avoids(deal.unseen) {
                let weights =
                    (!is_even).then(|| WeightedIndex::new(weights).expect("they are above 0"));
                dealer.ranged.push(Ranged {
                    player: at,
                    holdings,
                    weights,
                });
            }
        }
        dealer
    }

    /// How often the ranges must be drawn from to get a deal, unless that is too often.
    fn draws_for_a_deal(&mut self) -> Option<u32> {
        let mut successes = (1..=TRIAL_DRAWS).filter(|_| self.draw_ranges().is_some());
        Some(successes.nth(TRIAL_DEALS as usize - 1)? / TRIAL_DEALS)
    }

    /// Fills the `hands`, and gives the cards that were drawn for them.
    #[inline(always)]
    fn deal(&mut self) -> u64 {
        // Drawing again for only the blocked player would favour the hands that block.
        let mut dealt = loop {
            if let Some(dealt) = self.draw_ranges() {
                break dealt;
            }
        };
        for at in 0..self.random.len() {
            let hand = self.draw(2, dealt);
            self.hands[self.random[at]] = hand;
            dealt |= hand.bits();
        }
        dealt
    }

    /// `None` if a card comes twice.
    #[inline(always)]
    fn draw_ranges(&mut self) -> Option<u64> {
        self.ranged.iter().try_fold(0, |dealt, ranged| {
            let holding = &ranged.holdings[match &ranged.weights {
                Some(weights) => weights.sample(&mut self.rng),
                None => self.rng.random_range(0..ranged.holdings.len()),
            }];
            self.hands[ranged.player] = holding.cards;
            holding.avoids(dealt).then(|| dealt | holding.cards.bits())
        })
    }

    #[inline(always)]
    fn draw(&mut self, count: usize, dealt: u64) -> Cards {
        let mut drawn = Cards::EMPTY;
        while drawn.len() < count {
            let card = self.unseen[self.rng.random_range(0..self.unseen.len())];
            let is_free = card.bits() & (dealt | drawn.bits()) == 0;
            drawn = drawn.plus(std::hint::select_unpredictable(is_free, card, Cards::EMPTY));
        }
        drawn
    }
}
