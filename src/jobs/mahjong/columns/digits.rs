//! Finds hands that are written as bare digits.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use crate::jobs::choose::{Wanted, counts_up, mostly, with_vacant_kin};
use crate::jobs::lists::is_among;
use crate::mahjong::single_suit::notation::is_rounded;
use crate::mahjong::single_suit::{Hand, TileCounts};
use crate::table::{Sample, commonest};

pub const HAND: Wanted = Wanted {
    item: "hand of digits",
    names: &["hand", "tiles", "hands"],
};
/// Fewer digits than this are more likely an id or a date.
const FEWEST_TILES: usize = 10;

/// 2 for a row with a clean hand, 1 for one with something like a hand, and else 0.
pub fn weigh(cells: &[String]) -> usize {
    let counts = cells.iter().filter_map(|cell| tile_count(cell));
    let spread: usize = counts.clone().filter(|&count| count <= 3).sum();
    let is_clean =
        spread >= FEWEST_TILES || counts.max().is_some_and(|most| (13..=14).contains(&most));
    if is_clean {
        2
    } else {
        cells.iter().any(|cell| resembles_hand(cell)).into()
    }
}

/// The columns of a hand with one of these numbers of tiles.
pub fn find_hand(sample: &Sample, sizes: RangeInclusive<usize>) -> Result<Vec<usize>> {
    let is_hand = |cell: &str| {
        tile_count(cell).is_some_and(|count| sizes.contains(&count)) || is_rounded(cell)
    };
    let mut parts = mostly(sample, |cell| matches!(tile_count(cell), Some(1..=3)));
    // A small id or a score beside the tiles looks like one of them, but has another name.
    let series = parts.chunk_by(|&left, &right| sample.stem(left) == sample.stem(right));
    let series = Vec::from_iter(series.filter(|series| series.len() >= FEWEST_TILES));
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
        _ => HAND.find(sample, is_hand, resembles_hand),
    }
}

/// Under a name such as `id hand`, one of a cell's numbers is no tile.
pub fn refuse_spaced_id(sample: &Sample, columns: &[usize]) -> Result<()> {
    const IDS: &str = "id # n no nr index idx row line";
    // These words may also say what kind of hand it is, as in `player hand`.
    const OTHERS: &str = "number player seat game round score points shanten label";
    let &[column] = columns else { return Ok(()) };
    let name = sample.names.get(column).filter(|_| sample.has_header);
    let name = name.map(|name| name.to_lowercase()).unwrap_or_default();
    let words = name.split_whitespace();
    let words = Vec::from_iter(words.map(|word| word.trim_end_matches('.')));
    if words.len() < 2 {
        return Ok(());
    }
    let cells = sample.cells(column);
    let mut counts = cells.map(|cell| cell.split_whitespace().count());
    let has_any = |names: &str| words.iter().any(|word| is_among(names, word));
    if counts.clone().any(|count| count > 1)
        && (has_any(IDS) || has_any(OTHERS) && counts.all(|count| count == words.len()))
    {
        bail!(
            "{} seems to be several, with spaces between them, and its other numbers are no \
             tiles; add --delimiter ' '",
            sample.describe(columns)
        );
    }
    Ok(())
}

/// Warns of numbers before a space that count the rows, whatever the header says.
pub fn suspect_row_numbers(sample: &mut Sample, columns: &[usize]) {
    let &[column] = columns else { return };
    let number = |cell: &str| {
        let (number, hand) = cell.split_once(' ')?;
        (tile_count(hand)? >= 13).then(|| number.parse::<u64>().ok())?
    };
    let cells = sample.rows.iter().filter_map(|row| row.get(column));
    let numbers: Option<Vec<u64>> = cells.map(|cell| number(cell)).collect();
    if numbers.is_some_and(|numbers| numbers.len() > 1 && counts_up(&numbers)) {
        sample.warnings.push(format!(
            "the numbers before the space in {} count the rows, but are read as tiles; if they are \
             ids, add --delimiter ' '",
            sample.describe(columns)
        ));
    }
}

fn tile_count(cell: &str) -> Option<usize> {
    Some(TileCounts::default().and(cell.as_bytes()).ok()?.len())
}

/// Mostly digits, and not a time or a date.
fn resembles_hand(cell: &str) -> bool {
    let digits = cell.bytes().filter(u8::is_ascii_digit).count();
    let letters = cell.chars().filter(|c| c.is_alphabetic()).count();
    (digits >= FEWEST_TILES && digits > 2 * letters && !cell.contains([':', '/']))
        || is_rounded(cell)
}

/// The runs of columns, of a tile or a set each, that come to `size` tiles.
fn spread_hands(sample: &Sample, parts: &[usize], size: usize) -> Vec<Vec<usize>> {
    let tiles = |column: usize| commonest(sample.cells(column).filter_map(tile_count)).unwrap_or(0);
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
