//! Tells a table of mahjong hands from the ids, counts and times that can be read as tiles too.

use std::ops::Range;

use crate::jobs::choose::{ENOUGH_ROWS, is_vacant, most_rows, mostly};
use crate::jobs::lists::is_among;
use crate::jobs::lookalikes::{has_melds, tile_count};
use crate::jobs::mahjong::cells::numbers::tile_numbers;
use crate::jobs::vocabulary::is_blank;
use crate::mahjong::single_suit::notation::is_rounded;
use crate::mahjong::single_suit::{Hand, TileCounts};
use crate::table::Sample;

/// One in seven random numbers with 14 digits from 1 to 9 has a digit five times, which no hand has.
/// This many rows without a fifth copy are therefore unlikely to be ids.
const CONVINCING_ROWS: usize = 30;

/// Whether a table holds hands of one suit, as bare digits.
pub fn holds_digits(sample: &Sample) -> bool {
    let are_short = |cell: &str| cell.len() <= 4 && cell.starts_with(char::is_numeric);
    let parts = mostly(sample, are_short);
    let runs = parts.chunk_by(|left, right| left + 1 == *right);
    let spreads = runs.flat_map(|run| (5..=14).flat_map(|len| run.windows(len)));
    let spreads = spreads.map(|columns| columns[0]..columns[0] + columns.len());
    let mut places = sample.columns().map(|at| at..at + 1).chain(spreads);
    let is_for_hands = |at: usize| is_vacant(sample, at) || sample.cells(at).any(is_rounded);
    named(sample).any(is_for_hands) || places.any(|columns| are_hands(sample, columns))
}

/// Whether a table holds hands in any of the notations of riichi.
pub fn holds_tiles(sample: &Sample) -> bool {
    let suited = |cell: &str| {
        let has_suit = cell.contains(|c: char| c.is_alphabetic() || !c.is_ascii());
        tile_count(cell).filter(|_| has_suit).unwrap_or(0)
    };
    let numbers_in = |cell: &str| tile_numbers(cell.as_bytes()).map_or(0, |numbers| numbers.len());
    let is_hand = |cell: &str| suited(cell) >= 4 || (13..=14).contains(&numbers_in(cell));
    let is_spread = |row: &[String]| {
        let mut tiles = row.iter().filter(|cell| suited(cell) == 1);
        // `5s` may be seconds, and `E` a point of the compass.
        let is_telling = |tile: &String| !tile.ends_with(['s', 'E', 'S', 'W', 'N']);
        let is_number = |cell: &str| !cell.starts_with('-') && numbers_in(cell) == 1;
        let is_part = |&at: &usize| suited(&row[at]) == 1 || is_number(&row[at]);
        tiles.clone().count() >= 10 && tiles.any(is_telling)
            || named(sample).filter(is_part).count() >= 10
    };
    named(sample).any(|at| sample.cells(at).any(is_hand))
        || !mostly(sample, |cell| suited(cell) >= 7).is_empty()
        || most_rows(sample, is_spread)
        || has_melds(sample)
        || holds_digits(sample)
}

fn named(sample: &Sample) -> impl Iterator<Item = usize> {
    sample.columns().filter(|&at| is_named(sample, at))
}

fn is_named(sample: &Sample, column: usize) -> bool {
    let words = Sample::words(sample.heading(column));
    let last = words
        .iter()
        .rfind(|word| !word.starts_with(char::is_numeric));
    last.is_some_and(|word| is_among("hand hands tile tiles concealed tehai 手牌", word))
}

/// Whether these columns hold hands. Length alone does not show it: most must be named, sorted or
/// winning, or else nearly all of many rows must be legal.
fn are_hands(sample: &Sample, columns: Range<usize>) -> bool {
    let rows = sample.rows.iter().map(|row| &row[columns.clone()]);
    let filled = rows.filter(|cells| !cells.iter().all(|cell| is_blank(cell)));
    let (mut all, mut possible, mut convincing) = (0, 0, 0);
    let is_named = is_named(sample, columns.start);
    for cells in filled.take(ENOUGH_ROWS) {
        all += 1;
        let add = |tiles: TileCounts, cell: &String| tiles.and(cell.as_bytes()).ok();
        let Some(tiles) = cells.iter().try_fold(TileCounts::default(), add) else {
            continue;
        };
        let numbers = Vec::from_iter(tiles.numbers().into_iter().flatten());
        let is_sorted = cells
            .concat()
            .matches(|c| matches!(c, '1'..='9'))
            .is_sorted();
        let fewest = match (is_sorted, is_named) {
            (true, true) => 4,
            (true, false) if sample.own_width() == 1 => 7,
            _ => 13,
        };
        if numbers.len() >= fewest && numbers.windows(5).all(|five| five[0] != five[4]) {
            possible += 1;
            convincing += usize::from(
                is_named || is_sorted || tiles.into_hand().and_then(Hand::score).is_ok(),
            );
        }
    }
    convincing > 0 && 2 * convincing >= all || all >= CONVINCING_ROWS && 50 * possible >= 49 * all
}
