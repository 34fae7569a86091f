//! One hand or range against two random hands or more. Every kind of run-out is visited, and the
//! opponents on each are counted or drawn, so little or nothing is left to chance.

use super::combinations::choices;
use super::deal::Deal;
use super::field::{RandomField, TieWorth};
use super::run_outs::{estimated_fields, for_each_field};
use crate::poker::Outcome;
use crate::poker::equity::BOARD;

/// The draws of the first pass, on top of two for each field.
const FIRST_DRAWS: f64 = 400.0;
/// Half the width of a 95% interval, in standard errors. This exceeds the usual 1.96, because the
/// error is itself estimated from few draws a field, and a pass is kept only if its error is low.
const Z: f64 = 2.2;
/// The times to build a field, to count its last two opponents, and to draw one earlier opponent.
const FIELD_NANOSECONDS: f64 = 400.0;
const LAST_TWO_NANOSECONDS: f64 = 30.0;
const HAND_NANOSECONDS: f64 = 100.0;

#[derive(Clone, Copy)]
pub enum Method {
    Count,
    Draw { margin: f64 },
}

/// The quicker method, and about how many nanoseconds it takes.
pub fn quicker_method(deal: &Deal, margin: f64) -> (Method, f64) {
    let hands = deal.players[0].holdings.len() as f64 / deal.symmetry.order();
    let (fields, before_last_two) = (
        hands.max(1.0) * estimated_fields(deal),
        deal.players.len() - 3,
    );
    // An opponent has about 150 pairs of kinds, and a draw is off by about 0.02.
    let counting =
        fields * LAST_TWO_NANOSECONDS * (0..before_last_two).map(|_| 150.0).product::<f64>();
    let needed = Z * 0.02 / margin;
    let draws = (2.0 * fields + FIRST_DRAWS).max(needed * needed);
    let drawing = FIELD_NANOSECONDS * fields
        + draws * (LAST_TWO_NANOSECONDS + HAND_NANOSECONDS * before_last_two as f64);
    let method = if counting <= drawing {
        Method::Count
    } else {
        Method::Draw { margin }
    };
    (method, FIELD_NANOSECONDS * fields + counting.min(drawing))
}

/// How the first player fares, and the margin of their share. Wins and ties take a pass each, and
/// are left at 0 unless they are wanted.
pub fn outcome(deal: &Deal, method: Method, has_outcomes: bool) -> (Outcome, f64) {
    let (share, margin) = mean(deal, method, TieWorth::Share);
    let (mut win, mut tie) = (0.0, 0.0);
    if has_outcomes {
        win = mean(deal, method, TieWorth::Nothing).0.min(share);
        tie = mean(deal, method, TieWorth::Whole).0.max(share) - win;
    }
    (Outcome { share, win, tie }, margin)
}

/// The mean worth of a deal to the first player, and the margin of that mean.
fn mean(deal: &Deal, method: Method, worth: TieWorth) -> (f64, f64) {
    let opponents = deal.players.len() - 1;
    let Method::Draw { margin } = method else {
        let mut mean = 0.0;
        for_each_weighted_field(deal, |field, weight, _| {
            mean += weight * field.count(opponents, worth);
        });
        return (mean, 0.0);
    };
    // Each field gets draws in proportion to how much its draws vary.
    let mut spreads = f64::MIN_POSITIVE;
    for_each_weighted_field(deal, |field, _, chance| {
        spreads += chance * field.spread(opponents)
    });
    let (rng, mut budget) = (&mut deal.rng(), FIRST_DRAWS);
    loop {
        // `of_one_draw` is the variance that a budget of one draw would leave, and sizes the next
        // pass.
        let (mut mean, mut variance, mut of_one_draw) = (0.0, 0.0, 0.0);
        for_each_weighted_field(deal, |field, weight, chance| {
            let part = chance * field.spread(opponents) / spreads;
            let (draws, mut sum, mut squares) = (2.0 + (budget * part).floor(), 0.0, 0.0);
            for _ in 0..draws as u64 {
                let drawn = weight * field.draw(opponents, worth, rng);
                (sum, squares) = (sum + drawn, squares + drawn * drawn);
            }
            let of_each = (squares - sum * sum / draws) / (draws - 1.0);
            mean += sum / draws;
            variance += of_each / draws;
            of_one_draw += if part > 0.0 { of_each / part } else { 0.0 };
        });
        // A margin of 0 would claim an exact share.
        let reached = Z * variance.max(1e-18).sqrt();
        if reached <= margin {
            return (mean, reached);
        }
        budget = 1.2 * budget.max(of_one_draw * (Z / margin) * (Z / margin));
    }
}

/// Visits the fields of all the first player's hands. `visit` also gets the probability of any one
/// deal in the field, and the probability of the field.
fn for_each_weighted_field(deal: &Deal, mut visit: impl FnMut(&RandomField, f64, f64)) {
    let holdings = &deal.players[0].holdings;
    let total_weight = deal.players[0].total_weight();
    let unseen = deal.stub.count_ones() as usize + deal.board.len() - BOARD;
    let hands = (1..deal.players.len()).map(|before| choices(unseen - 2 * before, 2));
    let each_deal = 1.0 / hands.product::<f64>();
    for hand in holdings.iter() {
        if let Some(copies) = deal.symmetry.copies(hand.cards.bits()) {
            let held = copies * hand.weight / total_weight;
            for_each_field(deal, hand.cards, &mut |field, chance| {
                visit(field, held * chance * each_deal, held * chance);
            });
        }
    }
}
