//! Finds hands that are written as bare digits.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::jobs::choose::{Wanted, counts_up, mention, mostly, with_vacant_kin};
use crate::jobs::lists::is_among;
use crate::jobs::mahjong::names::DIGIT_HANDS;
use crate::jobs::mahjong::recognise::{FEWEST_DIGITS, digit_count, resembles_digits};
use crate::mahjong::single_suit::Hand;
use crate::mahjong::single_suit::notation::is_rounded;
use crate::table::{Sample, commonest};

const HAND: Wanted = Wanted {
    item: "hand of digits",
    names: DIGIT_HANDS,
};

/// The columns of a hand with one of these numbers of tiles.
pub fn find_hand(sample: &Sample, sizes: RangeInclusive<usize>) -> Result<Vec<usize>> {
    let is_hand = |cell: &str| {
        digit_count(cell).is_some_and(|count| sizes.contains(&count)) || is_rounded(cell)
    };
    let mut parts = mostly(sample, |cell| matches!(digit_count(cell), Some(1..=3)));
    // A small id or a score beside the tiles looks like one of them, but has another name.
    let series = parts.chunk_by(|&left, &right| sample.stem(left) == sample.stem(right));
    let series = Vec::from_iter(series.filter(|series| series.len() >= FEWEST_DIGITS));
    if mostly(sample, is_hand).is_empty()
        && let Some(series) = HAND.choose_series(sample, series)?
    {
        if sample.has_header {
            return Ok(with_vacant_kin(sample, series));
        }
        parts = series.to_vec();
    }
    let spread = |size| spread_hands(sample, &parts, size);
    let mut spreads = sizes.clone().rev().map(spread);
    match spreads.find(|found| !found.is_empty()) {
        Some(found) if mostly(sample, is_hand).is_empty() => HAND.choose(sample, found),
        _ => HAND.find(sample, is_hand, resembles_digits),
    }
}

/// Stops the run if a hand's column seems to be several with spaces between them, whose ids would be
/// read as tiles. The signs are a name such as `id hand`, and first numbers that count the rows. The
/// second sign is ignored if the column `is_chosen` by `--column`.
pub fn refuse_spaced_id(sample: &Sample, columns: &[usize], is_chosen: bool) -> Result<()> {
    let &[column] = columns else { return Ok(()) };
    if column >= sample.width() {
        return Ok(());
    }
    let name = sample.heading(column).to_lowercase();
    let words = Vec::from_iter(
        name.split_whitespace()
            .map(|word| word.trim_end_matches('.')),
    );
    let has_any = |names| words.len() > 1 && words.iter().any(|word| is_among(names, word));
    let mut counts = sample
        .cells(column)
        .map(|cell| cell.split_whitespace().count());
    // `player hand` may be one column's name, so such a name counts only with a number for each word.
    let is_named = counts.clone().any(|count| count > 1)
        && (has_any("id # n no nr index idx row line")
            || has_any("number player seat game round score points shanten label")
                && counts.all(|count| count == words.len()));
    let number = |cell: &str| {
        let (number, hand) = cell.split_once(' ')?;
        (digit_count(hand)? >= 13).then(|| number.parse::<u64>().ok())?
    };
    let numbers = Option::<Vec<u64>>::from_iter(sample.cells(column).map(number));
    let counts_rows = !is_chosen && numbers.is_some_and(|all| all.len() > 1 && counts_up(&all));
    let (described, flag) = mention(sample, column);
    let keep = format!(", or --column {flag} if they are");
    ensure!(
        !is_named && !counts_rows,
        "{described} seems to be several, with spaces between them, and its other numbers are no \
         tiles; add --delimiter ' '{}",
        if is_named { "" } else { &keep }
    );
    Ok(())
}

/// The runs of columns, of a tile or a set each, that come to `size` tiles.
fn spread_hands(sample: &Sample, parts: &[usize], size: usize) -> Vec<Vec<usize>> {
    let tiles =
        |column: usize| commonest(sample.cells(column).filter_map(digit_count)).unwrap_or(0);
    let parts: Vec<(usize, usize)> = parts.iter().map(|&at| (at, tiles(at))).collect();
    let mut found: Vec<Vec<usize>> = Vec::new();
    for run in parts.chunk_by(|left, right| left.0 + 1 == right.0) {
        let windows = (5..=14).flat_map(|len| run.windows(len));
        let hands =
            windows.filter(|window| window.iter().map(|part| part.1).sum::<usize>() == size);
        found.extend(hands.map(|window| window.iter().map(|part| part.0).collect()));
    }
    // An id or a score that is read as a tile breaks most hands.
    let mostly_wins = |columns: &Vec<usize>| {
        let wins = |row: &&Vec<String>| {
            let hand = String::from_iter(columns.iter().map(|&at| &*row[at]));
            hand.parse().and_then(Hand::score).is_ok()
        };
        2 * sample.rows.iter().filter(wins).count() > sample.rows.len()
    };
    if found.iter().any(mostly_wins) {
        found.retain(mostly_wins);
    }
    found
}
