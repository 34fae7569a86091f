//! Finds cards that are numbers from 0 to 51. An id or a label has such numbers too.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::names::{self, Family, Name, knows_name};
use super::resemble::is_garbled;
use crate::jobs::choose::{ENOUGH_ROWS, counts_up};
use crate::jobs::poker::cells::notation::numbered;
use crate::jobs::unread::is_id_name;
use crate::jobs::vocabulary::{VOCABULARY, is_common_name};
use crate::poker::Cards;
use crate::poker::numbers::{Numbering, small_number};
use crate::table::{Recogniser, Sample};

pub const ORDERS: &str = "add --format rank-major if a card is rank × 4 + suit, or --format \
    suit-major if it is suit × 13 + rank, with suits in the order clubs, diamonds, hearts, spades \
    and ranks from the two up";

/// So many rows show whether one column more repeats the others' numbers, as cards do not.
const TELLING_ROWS: usize = 40;

/// For a file whose `--format` says that it has numbers.
pub static RECOGNISER: Recogniser = Recogniser {
    weigh: |cells| {
        let is_name = |cell: &String| is_id_name(cell) || knows_name(&Sample::plain(cell));
        let has_name = cells.iter().any(is_name);
        let cards = cells.iter().filter_map(|cell| numbers(cell));
        let cards: usize = cards.map(|cards| cards.len()).sum();
        if cards < 2 || has_name { 0 } else { cards }
    },
    is_garbled,
    knows_name,
    vocabulary: &VOCABULARY,
};

/// Either order does for telling which numbers a cell has.
fn numbers(cell: &str) -> Option<Cards> {
    numbered(Numbering::RankMajor, cell.as_bytes()).ok()
}

/// How many numbers a cell has, if it has nothing else. They may be no cards.
fn count(cell: &str) -> Option<usize> {
    let is_numeric =
        cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
    let listed = is_numeric.then(|| Numbering::RankMajor.cards(cell.as_bytes()).count());
    listed.or_else(|| Some(numbers(cell)?.len()))
}

/// Whether a column has cards past 14. Smaller numbers may be ranks, suits, tiles or labels.
fn has_high(sample: &Sample, column: usize) -> bool {
    let is_high = |word: &str| matches!(word.parse(), Ok(15..=51));
    let mut cells = sample.cells(column).filter(|cell| numbers(cell).is_some());
    cells.any(|cell| cell.split(|c: char| !c.is_ascii_digit()).any(is_high))
}

fn name_of(sample: &Sample, column: usize) -> Name {
    Name::of(&names::words(sample.heading(column)))
}

fn is_named_for_cards(sample: &Sample, column: usize) -> bool {
    let (key, stem) = (sample.key(column), sample.stem(column));
    let family = Family::of(&names::words(sample.heading(column)));
    // A number under `bb` is the blind.
    let is_seat = name_of(sample, column) == Name::Seat && family != Some(Family::Position);
    stem != key && stem.contains("card")
        || is_seat
        || matches!(family, Some(Family::Owned(_)))
        || matches!(
            name_of(sample, column),
            Name::Hand | Name::Board | Name::Dead
        )
        || stem == "carta"
}

fn most_cells(sample: &Sample, column: usize, test: impl Fn(&str) -> bool) -> bool {
    let cells = sample.cells(column).take(ENOUGH_ROWS);
    2 * cells.clone().filter(|cell| test(cell)).count() >= cells.count()
}

/// The columns of numbers or of nothing that have no role, and no name or look of something else.
fn numeric_columns(sample: &Sample) -> Vec<usize> {
    let is_other = |at: usize| {
        let name = sample.heading(at);
        matches!(name_of(sample, at), Name::Id | Name::Outcome | Name::Spare)
            || is_common_name(name)
            || counts_rows(sample, at)
            || sample.has_header && name.is_empty()
    };
    let is_numeric =
        |&at: &usize| !is_other(at) && most_cells(sample, at, |cell| count(cell).is_some());
    sample.columns().filter(is_numeric).collect()
}

/// The columns that are named for cards if those make a deal, and whether they do; or else also
/// those with the numbers of cards, and the rest of their series. A bad number must become an
/// error, and not a column that is left out.
fn candidates(sample: &Sample) -> (Vec<usize>, bool) {
    let numeric = numeric_columns(sample).into_iter();
    let is_filled = |at: usize| most_cards(sample, &[at]) > 0;
    let named = Vec::from_iter(numeric.clone().filter(|&at| is_named_for_cards(sample, at)));
    let is_hand = |&at: &usize| name_of(sample, at) != Name::Board && is_filled(at);
    let has_hand = named.iter().any(is_hand);
    if has_hand && most_cards(sample, &named) >= 5 {
        return (named, true);
    }
    let fits =
        |&at: &usize| is_filled(at) && most_cells(sample, at, |cell| numbers(cell).is_some());
    let fitting = Vec::from_iter(numeric.clone().filter(fits));
    let series = BTreeSet::from_iter(fitting.iter().map(|&at| sample.pattern(at)));
    let is_kin =
        |at: usize| sample.pattern(at) != sample.key(at) && series.contains(&sample.pattern(at));
    let is_taken = |&at: &usize| named.contains(&at) || fitting.contains(&at) || is_kin(at);
    let columns = Vec::from_iter(numeric.filter(is_taken));
    let are_named = has_hand && columns == named;
    (columns, are_named)
}

/// Whether a column that is not named for cards goes up by one with each row.
fn counts_rows(sample: &Sample, column: usize) -> bool {
    let values =
        Option::<Vec<u64>>::from_iter(sample.rows.iter().map(|row| row[column].parse().ok()));
    column == 0
        && values.is_some_and(|values| values.len() > 2 && counts_up(&values))
        && !is_named_for_cards(sample, column)
}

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

/// The columns of cards in a table that is said to have numbers. Those that are `chosen` are.
pub fn find_numbered(
    sample: &Sample,
    chosen: &[usize],
    are_hands_chosen: bool,
) -> Result<BTreeSet<usize>> {
    let (mut columns, are_named) = candidates(sample);
    if are_hands_chosen {
        columns.retain(|&at| is_named_for_cards(sample, at));
    } else if !are_named && let Some(doubt) = doubt(sample, &columns) {
        bail!(doubt);
    }
    columns.extend(chosen.iter().filter(|&&at| at < sample.width()));
    let has = |number: &str| {
        let cells = columns.iter().flat_map(|&at| sample.cells(at));
        let mut words =
            cells.flat_map(|cell| cell.split(|c: char| !c.is_ascii_digit() && c != '.'));
        words.any(|word| word.trim_end_matches(".0") == number)
    };
    ensure!(
        !has("52") || has("0"),
        "the numbers in {} seem to run from 1 to 52, and cards are 0 to 51; take 1 from each",
        sample.describe(&columns)
    );
    // It is the rule for unread columns that stops the run for such a card.
    let could_be_card =
        |&at: &usize| has_high(sample, at) && are_distinct(sample, &[&columns[..], &[at]].concat());
    let others = Vec::from_iter(numeric_columns(sample).into_iter().filter(could_be_card));
    ensure!(
        !could_be_header(sample),
        "the first line could be cards, or number the columns; add --input-header no or \
         --input-header yes"
    );
    Ok(columns.into_iter().chain(others).collect())
}

/// pandas names columns `0,1,2…`, which is also a hand.
fn could_be_header(sample: &Sample) -> bool {
    let first = sample
        .rows
        .first()
        .filter(|_| !sample.has_header && !sample.is_header_stated);
    let number = |cell: &String| small_number(cell.as_bytes()).map(u64::from);
    let first = Vec::from_iter(first.into_iter().flatten().filter_map(number));
    first.len() > 4 && first[0] <= 1 && counts_up(&first)
}

/// Past five cards, a lone number could be a label or an amount, unless many rows or its name say no.
fn doubt(sample: &Sample, columns: &[usize]) -> Option<String> {
    let is_in_series = |at: usize| {
        let stem = sample.stem(at);
        let is_kin = |&other: &usize| other != at && sample.stem(other) == stem;
        !stem.is_empty() && columns.iter().any(is_kin)
    };
    let is_lone = |&at: &usize| {
        most_cards(sample, &[at]) == 1 && !is_in_series(at) && !is_named_for_cards(sample, at)
    };
    let is_shown = || sample.rows.len() >= TELLING_ROWS && are_distinct(sample, columns);
    (most_cards(sample, columns) > 5 && columns.iter().any(is_lone) && !is_shown()).then(|| {
        format!(
            "cannot tell which of {} are cards, since an id or a label may have such numbers too; \
             name them with --column and --board-column",
            sample.describe(columns)
        )
    })
}

/// The columns that seem to hold numbers of cards, and whether their names say so too.
pub fn suspect_numbered(sample: &Sample, chosen: &[usize]) -> Option<(Vec<usize>, bool)> {
    let (mut columns, are_named) = match chosen {
        [] => candidates(sample),
        _ => (chosen.to_vec(), true),
    };
    columns.retain(|&at| at < sample.width());
    let fewest = if are_named { 4 } else { 5 };
    let are_cards =
        columns.iter().any(|&at| has_high(sample, at)) && most_cards(sample, &columns) >= fewest;
    are_cards.then_some((columns, are_named))
}

/// Whether the numbers are named as cards and make deals, so that they are no other command's.
pub fn are_surely_numbered(sample: &Sample) -> bool {
    let are_valid = |&at: &usize| sample.cells(at).all(|cell| numbers(cell).is_some());
    suspect_numbered(sample, &[]).is_some_and(|(columns, are_named)| {
        are_named && columns.iter().all(are_valid) && are_distinct(sample, &columns)
    })
}
