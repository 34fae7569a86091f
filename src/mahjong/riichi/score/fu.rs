//! Where fu come from.

use super::reading::{Facts, Reading, Wait};
use super::split::Split;
use crate::mahjong::riichi::tile::mask;

const SEVEN_PAIRS: u8 = 25;

/// A source of fu, and how many it gives this hand.
type Source = (&'static str, u8);

/// The fu, rounded up to tens but for seven pairs.
#[inline(always)]
pub fn total(hand: &Facts) -> u8 {
    let split = match hand.reading {
        Reading::Sets(split, _) => split,
        Reading::SevenPairs => return SEVEN_PAIRS,
        Reading::ThirteenOrphans => return 0,
    };
    let sum = |sources: [Source; 4]| sources.iter().map(|(_, fu)| fu).sum::<u8>();
    (sum(of_win(hand)) + of_sets(hand, split) + sum(of_pair_and_wait(hand))).div_ceil(10) * 10
}

/// Each source of fu, as in `base:20 closed-ron:10 999s:8`.
pub fn describe(hand: &Facts) -> String {
    let split = match hand.reading {
        Reading::Sets(split, _) => split,
        Reading::SevenPairs => return format!("seven-pairs:{SEVEN_PAIRS}"),
        Reading::ThirteenOrphans => return String::new(),
    };
    let named = |sources: [Source; 4]| sources.map(|(name, fu)| (name.to_owned(), fu));
    let sets = hand
        .hand
        .melds
        .iter()
        .chain(split.sets(&hand.hand.concealed));
    let sets = sets.map(|set| {
        (
            set.to_string(),
            set.fu(!set.is_open && !set.tile.is_in(hand.claimed)),
        )
    });
    let sources = named(of_win(hand))
        .into_iter()
        .chain(sets)
        .chain(named(of_pair_and_wait(hand)));
    let parts = sources
        .filter(|&(_, fu)| fu > 0)
        .map(|(name, fu)| format!("{name}:{fu}"));
    Vec::from_iter(parts).join(" ")
}

#[inline(always)]
fn of_win(hand: &Facts) -> [Source; 4] {
    let (is_tsumo, is_closed, is_plain) = (hand.is_tsumo(), hand.is_closed, hand.is_plain());
    [
        ("base", 20),
        // Pinfu gives up the fu of a tsumo.
        ("tsumo", 2 * u8::from(is_tsumo & !(is_closed & is_plain))),
        ("closed-ron", 10 * u8::from(!is_tsumo & is_closed)),
        // An open hand is never worth less than 30.
        (
            "open-pinfu",
            2 * u8::from(!is_tsumo & !is_closed & is_plain),
        ),
    ]
}

/// The sum of each set's own fu, without a loop over them.
#[inline(always)]
fn of_sets(hand: &Facts, split: Split) -> u8 {
    let as_open =
        |triplets: u64| 2 * (triplets.count_ones() + (triplets & mask::ORPHANS).count_ones()) as u8;
    let claimed = 2 * (u8::from(hand.claimed != 0) + u8::from(hand.claimed & mask::ORPHANS != 0));
    hand.hand.melds.fu + 2 * as_open(split.triplets) - claimed
}

#[inline(always)]
fn of_pair_and_wait(hand: &Facts) -> [Source; 4] {
    let values = [mask::DRAGONS, hand.seat_wind(), hand.round_wind()];
    let pair: u8 = values
        .iter()
        .map(|tiles| 2 * u8::from(hand.pair & tiles != 0))
        .sum();
    let waiting = |wait| 2 * u8::from(hand.wait == Some(wait));
    [
        (
            "value-pair",
            pair.min(if hand.rules.double_wind_is_4_fu { 4 } else { 2 }),
        ),
        ("edge-wait", waiting(Wait::Edge)),
        ("middle-wait", waiting(Wait::Middle)),
        ("pair-wait", waiting(Wait::Pair)),
    ]
}
