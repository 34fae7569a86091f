//! Tells a table of playing cards from the logs, prose and numbers that merely look like one.

use std::collections::HashSet;

use crate::jobs::choose::{filled_cells, is_vacant, most_rows, mostly};
use crate::jobs::lists::{contains_any, is_among};
use crate::jobs::poker::columns::resemble::likeness;
use crate::jobs::poker::recognise::knows_name;
use crate::poker::numbers::{Numbering, small_number, uci_card};
use crate::poker::words::suit_alone;
use crate::poker::{Card, notation};
use crate::table::Sample;

/// A cell with more cards than this is a deck or a bridge hand.
const MOST_CARDS: usize = 12;

pub fn holds_cards(sample: &Sample) -> bool {
    let is_for_cards = |at| is_vacant(sample, at) || sample.cells(at).any(|cell| cards(cell) > 1);
    let are_suits = |&at: &usize| {
        !is_vacant(sample, at) && filled_cells(sample, at).all(|cell| suit_alone(cell).is_some())
    };
    let mut named = sample.columns().filter(|&at| is_named(sample, at));
    !most_rows(sample, is_cut_sentence)
        && (named.any(is_for_cards)
            || has_card_columns(sample)
            || sample.columns().filter(are_suits).count() > 1
            || has_uci_hands(sample)
            || has_named_numbers(sample))
}

/// How many cards a cell has, if it has nothing else.
fn cards(cell: &str) -> usize {
    let clean = likeness(cell).filter(|found| found.is_clean && found.cards <= MOST_CARDS);
    clean.map_or(0, |found| found.cards)
}

/// Whether a row is a line such as `Ann shows [ As, Kd ]`, which its commas have cut into cells.
fn is_cut_sentence(row: &[String]) -> bool {
    row.windows(2).any(|two| {
        let last_word = two[0].rsplit_once([' ', '[', '(', ':']);
        let ends_in_card = last_word.is_some_and(|(_, word)| cards(word) == 1);
        ends_in_card && cards(&two[0]) == 0 && cards(&two[1]) == 1
    })
}

fn has_card_columns(sample: &Sample) -> bool {
    let columns = mostly(sample, |cell| cards(cell) > 0);
    let cards_in = |row: &Vec<String>| columns.iter().map(|&at| cards(&row[at])).sum::<usize>();
    let cells = columns.iter().flat_map(|&at| filled_cells(sample, at));
    // `2d 3h` and `9s` are also lengths of time.
    let mut seen = cells.flat_map(notation::cards).flatten();
    let is_no_time = |card: Card| {
        let text = card.to_string();
        !text.starts_with(char::is_numeric) || text.ends_with('C')
    };
    let count =
        |test: &dyn Fn(&Vec<String>) -> bool| sample.rows.iter().filter(|row| test(row)).count();
    let is_log = 2 * count(&|row| is_cut_sentence(row)) > count(&|row| cards_in(row) > 0);
    match sample.rows.iter().map(cards_in).max() {
        _ if is_log => false,
        Some(5..) if sample.rows.len() <= 2 => true,
        Some(2..) => seen.any(is_no_time),
        _ => false,
    }
}

/// Whether ten columns are the suits and ranks of five cards.
fn has_uci_hands(sample: &Sample) -> bool {
    let number = |cell: &String| small_number(cell.as_bytes());
    let are_hands = |start: usize, suit: usize| {
        let card = |two: &[String]| uci_card(number(&two[suit])?, number(&two[1 - suit])?);
        let is_hand = |row: &[String]| {
            HashSet::<Card>::from_iter(row[start..][..10].chunks(2).filter_map(card)).len() == 5
        };
        // Counts and ratings stay low, where a hand has three or four ranks over 4.
        let cells = sample.rows.iter().flat_map(|row| &row[start..][..10]);
        let high_ranks = || cells.filter(|cell| number(cell) > Some(4)).count();
        most_rows(sample, is_hand)
            && (is_named(sample, start) || 2 * high_ranks() >= 3 * sample.rows.len())
    };
    (0..sample.width().saturating_sub(9)).any(|start| are_hands(start, 0) || are_hands(start, 1))
}

fn is_named(sample: &Sample, column: usize) -> bool {
    knows_name(&sample.key(column))
}

/// Whether the columns that are named for cards hold numbers that hardly ever repeat within a row.
/// Counts of hands, flops and turns would repeat.
fn has_named_numbers(sample: &Sample) -> bool {
    let is_for_cards = |&at: &usize| {
        is_named(sample, at)
            || contains_any(&sample.key(at), "card hand hole board flop turn river")
            || is_among("c p player", &sample.stem(at))
    };
    let columns = Vec::from_iter(sample.columns().filter(is_for_cards));
    let is_deal = |row: &&Vec<String>| {
        let numbered = |&at: &usize| {
            Numbering::RankMajor
                .cards(row[at].as_bytes())
                .map_while(Result::ok)
        };
        let cards = Vec::from_iter(columns.iter().flat_map(numbered));
        cards.len() >= 4 && HashSet::<&Card>::from_iter(&cards).len() == cards.len()
    };
    let deals = sample.rows.iter().filter(is_deal).count();
    let has_word = |word| sample.columns().any(|at| sample.key(at).contains(word));
    deals > 0 && 10 * deals >= 9 * sample.rows.len() || has_word("suit") && has_word("rank")
}
