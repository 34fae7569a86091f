//! Finds cards that are numbers from 0 to 51. An id or a label has such numbers too.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::names::{is_board_name, is_hand_name, is_id_name, is_outcome_name, knows_name};
use super::resemble::is_garbled;
use crate::jobs::choose::ENOUGH_ROWS;
use crate::jobs::poker::spelling::numbered;
use crate::poker::Cards;
use crate::poker::numbers::{Numbering, small_number};
use crate::table::{Recogniser, Table, is_common_name};

pub const ORDERS: &str = "add --format rank-major if a card is rank × 4 + suit, or --format \
    suit-major if it is suit × 13 + rank, with suits in the order clubs, diamonds, hearts, spades \
    and ranks from the two up";

/// So many rows show whether one column more repeats the others' numbers, as cards do not.
const TELLING_ROWS: usize = 40;

/// That of a file which is said to have numbers.
pub static RECOGNISER: Recogniser = Recogniser {
    weigh: |cells| {
        let has_name = cells
            .iter()
            .any(|cell| is_id_name(cell) || knows_name(&Table::plain(cell)));
        let count: usize = cells
            .iter()
            .filter_map(|cell| Some(numbers(cell)?.len()))
            .sum();
        if count < 2 || has_name { 0 } else { count }
    },
    is_garbled,
    knows_name,
};

/// Either order does for telling which numbers a cell has.
fn numbers(cell: &str) -> Option<Cards> {
    numbered(Numbering::RankMajor, cell.as_bytes()).ok()
}

fn is_named_for_cards(table: &Table, column: usize) -> bool {
    let (key, words) = (table.key(column), Table::words(table.heading(column)));
    // `flop_bet` and `p1_stack` are not.
    (is_hand_name(&key) || is_board_name(&key) || key.starts_with("carta"))
        && !is_common_name(table.heading(column))
        || matches!(&words[..], [_, .., last] if last.starts_with(char::is_numeric) && key.contains("card"))
}

/// The columns that have no role and hold numbers of cards or nothing: those that are named so, or
/// else all that are not named as something else.
fn candidates(table: &Table) -> (Vec<usize>, bool) {
    let holds_numbers = |&at: &usize| {
        let cells = table.cells(at).take(ENOUGH_ROWS);
        10 * cells.clone().filter(|cell| numbers(cell).is_some()).count() >= 9 * cells.count()
    };
    let is_other = |at: usize| {
        let name = table.heading(at);
        is_id_name(name)
            || is_outcome_name(&table.key(at))
            || counts_rows(table, at)
            || table.has_header && name.is_empty()
    };
    let columns = Vec::from_iter(
        table
            .columns()
            .filter(holds_numbers)
            .filter(|&at| !is_other(at)),
    );
    let is_filled = |&at: &usize| {
        table
            .cells(at)
            .any(|cell| numbers(cell).is_some_and(|cards| !cards.is_empty()))
    };
    let named = Vec::from_iter(
        columns
            .iter()
            .copied()
            .filter(|&at| is_named_for_cards(table, at)),
    );
    let is_hand = |at: &usize| !is_board_name(&table.key(*at)) && is_filled(at);
    if named.iter().any(is_hand) && most_cards(table, &named) >= 2 {
        return (named, true);
    }
    let is_free =
        |at: &usize| named.contains(at) || is_filled(at) && !is_common_name(table.heading(*at));
    (columns.into_iter().filter(is_free).collect(), false)
}

/// Whether a column that is not named for cards goes up by one with each row.
fn counts_rows(table: &Table, column: usize) -> bool {
    let values = Vec::from_iter(table.rows.iter().map(|row| row[column].parse::<u64>().ok()));
    let goes_up = |two: &[Option<u64>]| {
        two[0]
            .zip(two[1])
            .is_some_and(|(a, b)| b.checked_sub(a) == Some(1))
    };
    column == 0
        && values.len() > 2
        && values.windows(2).all(goes_up)
        && !is_named_for_cards(table, column)
}

fn most_cards(table: &Table, columns: &[usize]) -> usize {
    let count = |row: &Vec<String>| {
        columns
            .iter()
            .filter_map(|&at| Some(numbers(&row[at])?.len()))
            .sum()
    };
    table
        .rows
        .iter()
        .take(ENOUGH_ROWS)
        .map(count)
        .max()
        .unwrap_or(0)
}

/// Whether nearly all rows have each number only once in these columns.
fn are_distinct(table: &Table, columns: &[usize]) -> bool {
    let is_deal = |row: &&Vec<String>| {
        let mut cells = columns.iter().filter_map(|&at| numbers(&row[at]));
        cells
            .try_fold(Cards::EMPTY, |all, cards| all.join(cards).ok())
            .is_some()
    };
    100 * table.rows.iter().filter(is_deal).count() >= 97 * table.rows.len()
}

/// The columns of cards in a table that is said to have numbers. Those that are `chosen` are.
pub fn find_numbered(
    table: &mut Table,
    chosen: &[usize],
    are_hands_chosen: bool,
) -> Result<BTreeSet<usize>> {
    let (mut columns, are_named) = candidates(table);
    if are_hands_chosen {
        columns.retain(|&at| is_named_for_cards(table, at));
    } else if !are_named && let Some(doubt) = doubt(table, &columns) {
        bail!(doubt);
    }
    let first = table
        .rows
        .first()
        .into_iter()
        .flatten()
        .filter_map(|cell| small_number(cell.as_bytes()));
    let first = Vec::from_iter(first);
    if !table.has_header
        && first.len() > 4
        && first[0] <= 1
        && first
            .windows(2)
            .all(|two| two[1].checked_sub(two[0]) == Some(1))
    {
        table.warnings.push("the first line is taken as a row, but could number the columns; if it does, add --input-header yes".into());
    }
    Ok(columns
        .into_iter()
        .chain(chosen.iter().copied().filter(|&at| at < table.width()))
        .collect())
}

/// Past five cards, a lone number could be a label or an amount, unless many rows or its name say no.
fn doubt(table: &Table, columns: &[usize]) -> Option<String> {
    let is_in_series = |at: usize| {
        let stem = table.stem(at);
        !stem.is_empty()
            && columns
                .iter()
                .any(|&other| other != at && table.stem(other) == stem)
    };
    let is_lone = |&at: &usize| {
        most_cards(table, &[at]) == 1 && !is_in_series(at) && !is_named_for_cards(table, at)
    };
    let is_shown = || table.rows.len() >= TELLING_ROWS && are_distinct(table, columns);
    (most_cards(table, columns) > 5 && columns.iter().any(is_lone) && !is_shown()).then(|| {
        format!(
            "cannot tell which of {} are cards, since an id or a label may have such numbers too; \
             name them with --column and --board-column",
            table.describe(columns)
        )
    })
}

/// The columns that seem to hold numbers of cards, and whether their names say so too.
pub fn suspect_numbered(table: &Table, chosen: &[usize]) -> Option<(Vec<usize>, bool)> {
    let (columns, are_named) = match chosen {
        [] => candidates(table),
        _ => (
            Vec::from_iter(chosen.iter().copied().filter(|&at| at < table.width())),
            true,
        ),
    };
    // Smaller numbers are ranks, suits or tiles.
    let is_high = |cell: &str| {
        cell.split(|c: char| !c.is_ascii_digit())
            .any(|word| matches!(word.parse(), Ok(15..=51)))
    };
    let has_high = columns.iter().any(|&at| {
        table
            .cells(at)
            .any(|cell| numbers(cell).is_some() && is_high(cell))
    });
    (has_high && most_cards(table, &columns) >= if are_named { 4 } else { 5 })
        .then_some((columns, are_named))
}
