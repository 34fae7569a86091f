//! Where fu come from.

use super::reading::{Facts, HandReading, Wait};
use super::split::SplitMasks;
use crate::mahjong::riichi::tile::mask;

const SEVEN_PAIRS: u8 = 25;

/// A source of fu, and how many it gives this hand.
type FuSource = (&'static str, u8);

/// The fu, rounded up to tens. Seven pairs have a fixed 25, and thirteen orphans none.
#[inline(always)]
pub fn total(facts: &Facts) -> u8 {
    let split = match facts.reading {
        HandReading::Sets(split, _) => split,
        HandReading::SevenPairs => return SEVEN_PAIRS,
        HandReading::ThirteenOrphans => return 0,
    };
    let sum = |sources: [FuSource; 4]| sources.iter().map(|(_, fu)| fu).sum::<u8>();
    (sum(of_win(facts)) + of_sets(facts, split) + sum(of_pair_and_wait(facts))).div_ceil(10) * 10
}

/// Each source of fu, as in `base:20 closed-ron:10 999s:8`.
pub fn describe(facts: &Facts) -> String {
    let split = match facts.reading {
        HandReading::Sets(split, _) => split,
        HandReading::SevenPairs => return format!("seven-pairs:{SEVEN_PAIRS}"),
        HandReading::ThirteenOrphans => return String::new(),
    };
    let named = |sources: [FuSource; 4]| sources.map(|(name, fu)| (name.to_owned(), fu));
    let mut sources = Vec::from(named(of_win(facts)));
    let concealed = split.sets(&facts.hand.concealed);
    for set in facts.hand.melds.list.iter().chain(&concealed) {
        let is_concealed = !set.is_open && !set.tile.is_in(facts.claimed);
        sources.push((set.to_string(), set.fu(is_concealed)));
    }
    sources.extend(named(of_pair_and_wait(facts)));
    sources.retain(|&(_, fu)| fu > 0);
    Vec::from_iter(sources.iter().map(|(name, fu)| format!("{name}:{fu}"))).join(" ")
}

#[inline(always)]
fn of_win(facts: &Facts) -> [FuSource; 4] {
    let (is_tsumo, is_closed, has_pinfu_shape) =
        (facts.is_tsumo(), facts.is_closed, facts.has_pinfu_shape());
    let is_open_ron = !is_tsumo & !is_closed;
    [
        ("base", 20),
        // Pinfu gives up the fu of a tsumo.
        (
            "tsumo",
            2 * u8::from(is_tsumo & !(is_closed & has_pinfu_shape)),
        ),
        ("closed-ron", 10 * u8::from(!is_tsumo & is_closed)),
        // An open hand is never worth less than 30.
        ("open-pinfu", 2 * u8::from(is_open_ron & has_pinfu_shape)),
    ]
}

/// The sum of each set's own fu, without a loop over them.
#[inline(always)]
fn of_sets(facts: &Facts, split: SplitMasks) -> u8 {
    let as_open =
        |triplets: u64| 2 * (triplets.count_ones() + (triplets & mask::ORPHANS).count_ones()) as u8;
    let claimed = 2 * (u8::from(facts.claimed != 0) + u8::from(facts.claimed & mask::ORPHANS != 0));
    facts.hand.melds.fu + 2 * as_open(split.triplets) - claimed
}

#[inline(always)]
fn of_pair_and_wait(facts: &Facts) -> [FuSource; 4] {
    let values = [mask::DRAGONS, facts.seat_wind(), facts.round_wind()];
    let fu_for = |tiles: &u64| 2 * u8::from(facts.pair & tiles != 0);
    let pair: u8 = values.iter().map(fu_for).sum();
    let most_for_pair = 2 + 2 * u8::from(facts.rules.double_wind_is_4_fu);
    let waiting = |wait| 2 * u8::from(facts.wait == Some(wait));
    [
        ("value-pair", pair.min(most_for_pair)),
        ("edge-wait", waiting(Wait::Edge)),
        ("middle-wait", waiting(Wait::Middle)),
        ("pair-wait", waiting(Wait::Pair)),
    ]
}
