//! Estimates the equities of ranges from deals drawn at random, each independent of the last.

use super::deal::Deal;
use super::shuffle::Shuffle;
use super::sums::OutcomeSums;
use super::tally::{SampleSums, deals_for};
use super::urns::Urns;
use crate::poker::pot::Best;
use crate::poker::{Cards, Error};

/// A trial run ends after this many deals or this many draws. If it finds no deal, the ranges are
/// taken to have none.
const TRIAL_DEALS: usize = 100;
const TRIAL_DRAWS: usize = 1_000_000;

/// About how long [`sample`] takes against random hands.
pub fn nanoseconds(deal: &Deal, margin: f64) -> f64 {
    deals_for(margin) * (30.0 + 5.0 * deal.players.len() as f64)
}

/// Samples until every seat's share is within `margin`. Returns the sums and the widest margin.
pub fn sample(deal: &Deal, margin: f64) -> Result<(OutcomeSums, f64), Error> {
    let (table, players, rng) = (deal.rules.table(), &deal.players, &mut deal.rng());
    let known = players.partition_point(|player| player.holdings[0].avoids(deal.unseen));
    let ranged = players.partition_point(|player| !player.is_random);
    let urns = Urns::new(&players[known..ranged]);
    let mut hands = Vec::from_iter(players[..ranged].iter().map(|each| each.holdings[0].cards));

    let draws = (1..=TRIAL_DRAWS).filter_map(|at| Some((at, urns.draw(&mut hands[known..], rng)?)));
    let trial = Vec::from_iter(draws.take(TRIAL_DEALS));
    let &(draws, _) = trial.last().ok_or(Error::NoDeal)?;
    // Weights are scaled so that their squares do not underflow.
    let scale = 1.0 / trial.iter().map(|&(_, (_, weight))| weight).sum::<f64>();
    // If most draws fail, each deal is played on several boards, which count as one sample.
    let is_rest_open = deal.missing() > 0 || ranged < players.len();
    let more_boards = (draws * (ranged - known) / (3 * trial.len())).min(255);
    let boards = 1 + more_boards * usize::from(is_rest_open);

    let seats = players
        .iter()
        .map(|player| u16::from(player.seat.is_some()));
    let seated = seats.rfold(0, |bits, bit| bits << 1 | bit);
    let mut stub = Shuffle::of(deal.unseen);
    Ok(SampleSums::until_within(margin, seated, |sums| {
        let (held, weight) = loop {
            if let Some((held, weight)) = urns.draw(&mut hands[known..], rng) {
                break (held, weight * scale);
            }
        };
        for _ in 0..boards {
            stub.gather(held);
            let board = deal.board.plus(stub.deal(deal.missing(), rng));
            let value = |hand: Cards| table.by_cards(hand.plus(board));
            let mut best = Best::of(hands.iter().copied().map(value));
            for player in ranged..players.len() {
                if is_settled(seated, best.winners, player) {
                    break;
                }
                best = best.and(player, value(stub.deal(2, rng)));
            }
            sums.pay([best.winners; 2], weight);
        }
        weight * boards as f64
    }))
}

/// Whether the players from `next` on can be skipped: no `seated` player is among them or among the
/// `winners` so far.
#[inline(always)]
pub fn is_settled(seated: u16, winners: u16, next: usize) -> bool {
    seated & winners == 0 && seated >> next == 0
}
