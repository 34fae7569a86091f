//! Where fu come from.

use std::fmt::Display;

use super::reading::{Facts, Reading, Wait};
use crate::mahjong::riichi::set::Shape;
use crate::mahjong::riichi::tile::mask;

const SEVEN_PAIRS: u8 = 25;

/// The fu, rounded up to tens but for seven pairs.
#[inline]
pub fn total(hand: &Facts) -> u8 {
    let mut sum = 0;
    for_each(hand, |_, fu| sum += fu);
    if sum == SEVEN_PAIRS {
        sum
    } else {
        sum.next_multiple_of(10)
    }
}

/// Each source of fu, as in `base:20 closed-ron:10 999s:8`.
pub fn describe(hand: &Facts) -> String {
    let mut parts = Vec::new();
    for_each(hand, |source, fu| {
        parts.extend((fu > 0).then(|| format!("{source}:{fu}")))
    });
    parts.join(" ")
}

#[inline(always)]
fn for_each(hand: &Facts, mut add: impl FnMut(&dyn Display, u8)) {
    let (sets, wait) = match hand.reading {
        Reading::Sets { sets, wait, .. } => (sets, wait),
        Reading::SevenPairs => return add(&"seven-pairs", SEVEN_PAIRS),
        Reading::ThirteenOrphans => return,
    };
    add(&"base", 20);
    match (hand.is_tsumo(), hand.is_closed, hand.is_plain()) {
        // Pinfu gives up the fu of a tsumo.
        (true, true, true) => {}
        (true, ..) => add(&"tsumo", 2),
        (false, true, _) => add(&"closed-ron", 10),
        // An open hand is never worth less than 30.
        (false, false, true) => add(&"open-pinfu", 2),
        (false, false, false) => {}
    }
    for set in sets {
        let doublings = u8::from(set.tile.is_in(mask::ORPHANS))
            + u8::from(hand.is_concealed(set))
            + 2 * u8::from(set.shape == Shape::Kan);
        add(
            &set,
            (2 * u8::from(set.shape != Shape::Sequence)) << doublings,
        );
    }
    let values = [mask::DRAGONS, hand.seat_wind(), hand.round_wind()];
    let pair: u8 = values
        .iter()
        .map(|tiles| 2 * u8::from(hand.pair & tiles != 0))
        .sum();
    add(
        &"value-pair",
        pair.min(if hand.rules.double_wind_is_4_fu { 4 } else { 2 }),
    );
    match wait {
        Wait::Edge => add(&"edge-wait", 2),
        Wait::Middle => add(&"middle-wait", 2),
        Wait::Pair => add(&"pair-wait", 2),
        Wait::TwoSided | Wait::Triplet => {}
    }
}
