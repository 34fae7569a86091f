//! Finds hands that are written as UCI's numbers: a suit and a rank column for each card.

use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};

use super::names::HAND;
use super::pairs::{Pairs, are_deals};
use crate::jobs::choose::{is_vacant, mostly};
use crate::jobs::poker::cells::deal_columns::Seats;
use crate::jobs::poker::cells::notation::uci_number;
use crate::table::Sample;

/// How many columns five to seven cards take.
const WIDTHS: RangeInclusive<usize> = 10..=14;
const LEAST: usize = *WIDTHS.start();
const MAHJONG_TILES: usize = 14;

/// The columns of five to seven `suit,rank` pairs, if the table has them.
pub fn find_uci(sample: &Sample) -> Result<Option<Vec<usize>>> {
    let (suits, ranks) = (up_to(sample, 4), up_to(sample, 14));
    let is_pair = |at: usize| suits.contains(&at) && ranks.contains(&(at + 1));
    let fits = |&first: &usize| (first..first + LEAST).step_by(2).all(is_pair);
    let firsts: Vec<usize> = suits.iter().copied().filter(fits).collect();
    let named = sample.named(&["s1", "suit1"]);
    let named_rank = sample.named(&["r1", "rank1"]);
    if named_rank.is_some() && named_rank < named {
        return Ok(None);
    }
    let named = named.filter(|named| firsts.contains(named) || sample.rows.len() < 3);
    let first = named.or(firsts.first().copied());
    let Some(first) = first.filter(|first| first + LEAST <= sample.width()) else {
        return Ok(None);
    };
    let are_in_series = |at: usize| {
        let alike = |at: usize| sample.pattern(at) == sample.pattern(at - 2);
        !sample.pattern(first).is_empty() && alike(at) && alike(at + 1)
    };
    // If the first five cards are named as a series, the names say how far the hand goes.
    let is_told_by_names = named.is_some() && are_in_series(first + 2);
    let goes_on = |&at: &usize| {
        let is_unused = |at: usize| is_vacant(sample, at) && !sample.has_header;
        let is_by_content = is_pair(at) || is_unused(at) && is_unused(at + 1);
        are_in_series(at) || !is_told_by_names && is_by_content
    };
    let is_free = |at: &usize| (*at..at + 2).all(|at| !sample.roles.contains_key(&at));
    let more = (first + LEAST..sample.own_width() - 1).step_by(2);
    let width = LEAST + 2 * more.take_while(|at| is_free(at) && goes_on(at)).count();
    let columns = Vec::from_iter(first..first + width);

    let is_sound =
        WIDTHS.contains(&width) && (width == LEAST || are_deals(sample, &pairs_in(&columns)));
    let mut cells = columns.iter().flat_map(|&at| sample.cells(at));
    let has_tens = cells.any(|cell| number(cell) > 9);
    if named.is_none() && up_to(sample, 9).len() >= MAHJONG_TILES && !(is_sound && has_tens) {
        return Ok(None);
    }
    let is_elsewhere = |other: &&usize| !columns.contains(other) || (**other - first) % 2 == 1;
    let rival = firsts.iter().find(is_elsewhere).filter(|_| named.is_none());
    let five = |first: usize| Vec::from_iter(first..first + LEAST);
    match rival {
        None if is_sound || is_told_by_names && WIDTHS.contains(&width) => Ok(Some(columns)),
        None => bail!(HAND.ambiguity(sample, &five(first), &five(first + width - LEAST))),
        Some(&rival) => bail!(HAND.ambiguity(sample, &columns, &five(rival))),
    }
}

fn number(cell: &str) -> u8 {
    uci_number(cell.as_bytes())
}

/// The columns whose cells are mostly numbers from 1 to `most`, blanks aside.
fn up_to(sample: &Sample, most: u8) -> Vec<usize> {
    mostly(sample, |cell| (1..=most).contains(&number(cell)))
}

/// Pairs `columns` in UCI's order of suit and then rank.
pub fn pairs_in(columns: &[usize]) -> Pairs {
    let pairs = columns.as_chunks().0.iter();
    pairs.map(|&[suit, rank]| (rank, suit)).collect()
}

/// The hand for `--format uci`, in the `chosen` columns or else wherever it fits.
pub fn uci_seats(sample: &Sample, chosen: Option<Vec<usize>>) -> Result<Seats> {
    let columns = match chosen {
        Some(columns) => columns,
        None => find_uci(sample)?.unwrap_or_else(|| (0..LEAST).collect()),
    };
    ensure!(
        columns.len() % 2 == 0
            && (sample.rows.is_empty() || columns.iter().all(|&at| at < sample.width())),
        "--format uci needs a suit and a rank column for each card; the columns are {}",
        sample.listing()
    );
    Ok(Seats::Uci(columns))
}

/// Whether `columns` hold UCI's numbers rather than spelled cards.
pub fn are_uci(sample: &Sample, columns: &[usize]) -> bool {
    WIDTHS.contains(&columns.len()) && columns.len().is_multiple_of(2) && {
        let numeric = up_to(sample, u8::MAX);
        columns[..LEAST].iter().all(|at| numeric.contains(at))
    }
}
