//! Finds cards that are numbers from 0 to 51. An id or a label has such numbers too.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::names::{Family, Heading, Topic};
use crate::jobs::choose::{ENOUGH_ROWS, counts_up, mention};
use crate::jobs::poker::cells::notation::numbered;
use crate::jobs::poker::flags::DealOptions;
use crate::jobs::vocabulary::is_common_name;
use crate::poker::Cards;
use crate::poker::numbers::Numbering;
use crate::table::Sample;

pub const ORDERS: &str = "add --format rank-major if a card is rank × 4 + suit, or --format \
    suit-major if it is suit × 13 + rank, with suits in the order clubs, diamonds, hearts, spades \
    and ranks from the two up";

/// With this many rows, a column that is not cards would soon repeat a number from the others.
const TELLING_ROWS: usize = 40;

/// The numbers in a cell, as a set of cards. Either order of the deck will do for comparing them.
pub fn numbers(cell: &str) -> Option<Cards> {
    numbered(Numbering::RankMajor, cell.as_bytes()).ok()
}

/// How many numbers a cell has, even outside 0 to 51. `None` if it holds other text.
fn count(cell: &str) -> Option<usize> {
    let is_numeric =
        cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
    let listed = is_numeric.then(|| Numbering::RankMajor.cards(cell.as_bytes()).count());
    listed.or_else(|| Some(numbers(cell)?.len()))
}

/// Every number in the sampled cells of `columns`.
fn all_numbers<'a>(sample: &'a Sample, columns: &'a [usize]) -> impl Iterator<Item = f64> {
    let cells = columns.iter().flat_map(|&at| sample.cells(at));
    let cells = cells.filter(|cell| count(cell).is_some());
    let words = cells.flat_map(|cell| cell.split(|c: char| !c.is_ascii_digit() && c != '.'));
    words.flat_map(str::parse)
}

/// Whether any number is from 15 to 51. Smaller numbers may be ranks, suits, tiles or labels.
fn has_high(sample: &Sample, columns: &[usize]) -> bool {
    let is_high = |number: f64| (15.0..52.0).contains(&number) && number.fract() == 0.0;
    all_numbers(sample, columns).any(is_high)
}

fn is_named_for_cards(sample: &Sample, column: usize) -> bool {
    let heading = Heading::of(sample.heading(column));
    matches!(heading.topic, Topic::Hand | Topic::Board | Topic::Dead)
        || heading.is_surely_a_seat()
        || heading.has("card carta")
        || matches!(heading.family, Some(Family::Owned(_)))
}

fn most_cells(sample: &Sample, column: usize, test: impl Fn(&str) -> bool) -> bool {
    let cells = sample.cells(column).take(ENOUGH_ROWS);
    2 * cells.clone().filter(|cell| test(cell)).count() >= cells.count()
}

/// Whether there are at least `fewest` cells, and each is one more than the one before.
fn are_counter<'a>(cells: impl Iterator<Item = &'a String>, fewest: usize) -> bool {
    let values = Option::<Vec<u64>>::from_iter(cells.map(|cell| cell.parse().ok()));
    values.is_some_and(|values| values.len() >= fewest && counts_up(&values))
}

/// The most numbers that any of the first rows has in `columns` together.
fn most_cards(sample: &Sample, columns: &[usize]) -> usize {
    let all = |row: &Vec<String>| columns.iter().filter_map(|&at| count(&row[at])).sum();
    let rows = sample.rows.iter().take(ENOUGH_ROWS);
    rows.map(all).max().unwrap_or(0)
}

/// Whether nearly all rows have each number only once in these columns.
fn are_distinct(sample: &Sample, columns: &[usize]) -> bool {
    let is_deal = |row: &&Vec<String>| {
        let mut cells = columns.iter().filter_map(|&at| numbers(&row[at]));
        cells.try_fold(Cards::EMPTY, Cards::join).is_ok()
    };
    100 * sample.rows.iter().filter(is_deal).count() >= 97 * sample.rows.len()
}

/// The numeric columns that are named for cards, and the unnamed ones that hold numbers up to 51 or
/// are in a series with one that does. The series counts so that a bad number becomes an error, and
/// not a column that is left out.
fn candidates(sample: &Sample) -> (Vec<usize>, Vec<usize>) {
    let is_numeric = |&at: &usize| {
        let (name, topic) = (sample.heading(at), Heading::of(sample.heading(at)).topic);
        let is_index = sample.has_header && name.is_empty();
        let is_other = is_index || matches!(topic, Topic::Id | Topic::Outcome | Topic::Spare);
        !is_other && !is_common_name(name) && most_cells(sample, at, |cell| count(cell).is_some())
    };
    let numeric = sample.columns().filter(is_numeric);
    let (named, mut others): (_, Vec<_>) = numeric.partition(|&at| is_named_for_cards(sample, at));
    let are_cards = |at| most_cells(sample, at, |cell| numbers(cell).is_some());
    let fits = |&at: &usize| most_cards(sample, &[at]) > 0 && are_cards(at);
    others.retain(|&at| at > 0 || !are_counter(sample.rows.iter().map(|row| &row[0]), 3));
    let fitting = others.iter().copied().filter(fits);
    let series = BTreeSet::from_iter(fitting.map(|at| sample.pattern(at)));
    let is_kin = |at| sample.pattern(at) != sample.key(at) && series.contains(&sample.pattern(at));
    others.retain(|at| fits(at) || is_kin(*at));
    (named, others)
}

/// Whether the `named` columns make a deal without any others.
fn are_enough(sample: &Sample, named: &[usize], others: &[usize]) -> bool {
    let is_hand = |&at: &usize| {
        Heading::of(sample.heading(at)).topic != Topic::Board && most_cards(sample, &[at]) > 0
    };
    named.iter().any(is_hand) && (others.is_empty() || most_cards(sample, named) >= 5)
}

/// The columns of cards in a table whose `--format` says that it has numbers. The `chosen` columns,
/// which flags name, are always among them.
pub fn find_numbered(
    sample: &Sample,
    options: &DealOptions,
    chosen: &[usize],
) -> Result<Vec<usize>> {
    let (named, mut others) = candidates(sample);
    others.retain(|at| !chosen.contains(at));
    let mut columns = Vec::from_iter(BTreeSet::from_iter([&named, chosen].concat()));
    let has_hands = !options.columns.is_empty();
    let doubt = if has_hands || are_enough(sample, &named, &others) {
        let fits_in = |at| are_distinct(sample, &[&columns[..], &[at]].concat());
        let is_settled =
            has_hands && (options.board_column.is_some() || most_cards(sample, &columns) >= 5);
        let could_be_card = |&at: &usize| !is_settled && has_high(sample, &[at]) && fits_in(at);
        others.into_iter().find(could_be_card)
    } else {
        // Beyond five cards, a lone number could be a label or an amount, unless many rows never
        // repeat one.
        columns.extend(&others);
        let is_shown = sample.rows.len() >= TELLING_ROWS && are_distinct(sample, &columns);
        let is_open = !is_shown && most_cards(sample, &columns) > 5;
        let stems = Vec::from_iter(columns.iter().map(|&at| sample.stem(at)));
        let is_in_series =
            |own: String| !own.is_empty() && stems.iter().filter(|&stem| *stem == own).count() > 1;
        let is_lone =
            |&at: &usize| most_cards(sample, &[at]) == 1 && !is_in_series(sample.stem(at));
        others.into_iter().rfind(|at| is_open && is_lone(at))
    };
    if let Some((column, flag)) = doubt.map(|at| mention(sample, at)) {
        bail!(
            "cannot tell whether {column} holds cards, since an id or a label may have such numbers \
             too; name the cards with --column and --board-column, or add --ignore-column {flag}"
        );
    }
    let has = |number: f64| all_numbers(sample, &columns).any(|other| other == number);
    ensure!(
        !has(52.0) || has(0.0),
        "the numbers in {} seem to run from 1 to 52, and cards are 0 to 51; take 1 from each",
        sample.describe(&columns)
    );
    // pandas names columns `0,1,2…`, which is also a hand.
    let first = sample.rows.iter().flatten().take(sample.own_width());
    let is_numbering = first.clone().any(|cell| cell == "1") && are_counter(first, 5);
    ensure!(
        sample.has_header || sample.is_header_stated || !is_numbering,
        "the first line could be cards, or number the columns; add --input-header no or \
         --input-header yes"
    );
    Ok(columns)
}

/// The columns that seem to hold numbers of cards, and whether their names say so too.
pub fn suspect_numbered(sample: &Sample, chosen: &[usize]) -> Option<(Vec<usize>, bool)> {
    let (mut columns, others) = match chosen {
        [] => candidates(sample),
        _ => (chosen.to_vec(), Vec::new()),
    };
    let are_named = are_enough(sample, &columns, &others);
    columns.extend(others.iter().filter(|_| !are_named));
    columns.sort_unstable();
    let are_cards =
        has_high(sample, &columns) && most_cards(sample, &columns) >= 5 - usize::from(are_named);
    are_cards.then_some((columns, are_named))
}

/// Whether the numbers are named as cards and make valid deals, so that no other command should
/// claim the file.
pub fn are_surely_numbered(sample: &Sample) -> bool {
    let are_valid = |&at: &usize| sample.cells(at).all(|cell| numbers(cell).is_some());
    suspect_numbered(sample, &[]).is_some_and(|(columns, are_named)| {
        are_named && columns.iter().all(are_valid) && are_distinct(sample, &columns)
    })
}
