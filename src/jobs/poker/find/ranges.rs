//! Finds the columns of ranges that are players, and shows them as cards, so that seats are found in
//! one way. Many tables describe a hand as `AKs` beside its cards, and those columns are no players.

use super::columns::Content;
use super::names::{
    Family, is_board_name, is_hand_name, is_outcome_name, is_player_name, knows_name,
};
use super::pairs::find_pairs;
use super::resemble::{self, is_garbled};
use crate::jobs::choose::ENOUGH_ROWS;
use crate::poker::range::{is_range, parts};
use crate::poker::{Card, Cards, Error, Range, Rank, Suit};
use crate::table::{Recogniser, Table, is_blank, is_common_name};

pub static RECOGNISER: Recogniser = Recogniser {
    weigh,
    is_garbled,
    knows_name: |key| knows_name(key) || key.ends_with("range"),
};

/// Each part of a range weighs as a hand does.
fn weigh(cells: &[String]) -> usize {
    // `at` is a name, and `88` a number.
    let is_telling = |part: &&str| {
        part.eq_ignore_ascii_case("random")
            || part.contains(['+', ':'])
            || !part.starts_with(char::is_lowercase) && part.contains(char::is_alphabetic)
    };
    let ranges = cells.iter().filter(|cell| holds_range(cell));
    resemble::weigh(cells)
        + 4 * ranges
            .flat_map(|cell| parts(cell).filter(is_telling))
            .count()
}

fn is_no_cards(cell: &str) -> bool {
    matches!(cell.parse::<Cards>(), Err(Error::NotACard(_))) && !is_blank(cell)
}

fn holds_range(cell: &str) -> bool {
    is_range(cell) && is_no_cards(cell)
}

/// `AKx` or `QQ+,oops`, which under a player's name must become errors.
fn is_bad_range(cell: &str) -> bool {
    let starts_well = cell
        .get(..2)
        .is_some_and(|start| is_range(start) && !start.contains(char::is_lowercase));
    starts_well && cell.contains(|c: char| c.is_alphabetic() || c == '+') && is_no_cards(cell)
}

/// Gives the cells of the `chosen` players, or of enough columns to make the `wanted` players, two
/// cards in place of each range. The caller puts the rows back.
pub fn show_as_cards(table: &mut Table, chosen: &[Vec<usize>], wanted: usize) {
    let columns = match chosen {
        [] => choose(table, wanted),
        _ => {
            let lone = chosen
                .iter()
                .filter(|columns| columns.len() == 1)
                .flatten()
                .copied();
            lone.filter(|&at| has_ranges(table, at, true)).collect()
        }
    };
    let in_cards = |row: &Vec<String>| {
        let held = row
            .iter()
            .filter_map(|cell| cell.parse().ok())
            .fold(Cards::EMPTY, Cards::union);
        let deck = Rank::ALL
            .into_iter()
            .flat_map(|rank| Suit::ALL.map(|suit| Card::new(rank, suit)));
        let mut free = deck.filter(|&card| !held.has_any(card.into())).cycle();
        let mut row = row.clone();
        for &at in &columns {
            if is_no_cards(&row[at]) {
                row[at] = free.by_ref().take(2).map(|card| card.to_string()).collect();
            }
        }
        row
    };
    if !columns.is_empty() {
        table.rows = table.rows.iter().map(in_cards).collect();
    }
}

/// Whether a column has ranges, and mostly those or cards. A name may vouch for misspelled ones.
fn has_ranges(table: &Table, at: usize, is_named: bool) -> bool {
    let cells = table
        .cells(at)
        .filter(|cell| !is_blank(cell))
        .take(ENOUGH_ROWS);
    let (mut ranges, mut cards, mut all) = (0, 0, 0);
    for cell in cells {
        ranges += usize::from(holds_range(cell) || is_named && is_bad_range(cell));
        cards += usize::from(!is_no_cards(cell));
        all += 1;
    }
    ranges > 0 && 2 * (ranges + cards) >= all + usize::from(!is_named)
}

fn choose(table: &mut Table, wanted: usize) -> Vec<usize> {
    let is_free = |&at: &usize| !is_board_name(&table.key(at)) && !is_outcome_name(&table.key(at));
    let is_named = |at: usize| {
        let key = table.key(at);
        key.contains("range") || is_hand_name(&key) || Family::of(table.heading(at)).is_some()
    };
    let mut left = Vec::from_iter(
        table
            .columns()
            .filter(is_free)
            .filter(|&at| has_ranges(table, at, is_named(at))),
    );
    if left.is_empty() {
        return left;
    }
    let size = |at: usize| match Content::of(table, at) {
        Content::Cards(_) if left.contains(&at) => Some((at, 2)),
        Content::Cards(cards) => Some((at, cards)),
        _ => None,
    };
    let holders = Vec::from_iter(table.columns().filter(is_free).filter_map(size));
    let holding = |sizes: std::ops::RangeInclusive<usize>| {
        holders
            .iter()
            .filter(|(_, cards)| sizes.contains(cards))
            .count()
    };
    let single_cards = holding(1..=1) + find_pairs(table, &[]).map_or(0, |pairs| pairs.len());
    // One column of more cards is a board.
    let mut players = holding(2..=2) + single_cards / 2 + holding(4..=6) / 2 * 2;
    let holders = Vec::from_iter(holders.iter().map(|&(at, _)| at));
    let mut taken = Vec::from_iter(left.extract_if(.., |at| holders.contains(at)));

    let families = Vec::from_iter(
        holders
            .iter()
            .filter_map(|&at| Family::of(table.heading(at))),
    );
    let is_kin =
        |at: usize| Family::of(table.heading(at)).is_some_and(|family| families.contains(&family));
    let are_seats_named = holders.iter().any(|&at| is_player_name(&table.key(at)));
    let is_seat = |at: usize| is_kin(at) || !are_seats_named && is_player_name(&table.key(at));
    let is_numbers = |at: usize| table.cells(at).all(|cell| cell.parse::<f64>().is_ok());
    left.retain(|&at| {
        let (key, is_common) = (table.key(at), is_common_name(table.heading(at)));
        let is_rival = ["range", "villain", "opp"]
            .iter()
            .any(|word| key.contains(word));
        is_kin(at)
            || !is_common
                && (is_rival || !describes_a_hand(table, at, &holders))
                && (is_named(at) || !is_numbers(at))
    });
    // Seats always play. The others do if players are lacking, and first those with a name for it.
    let tests: [&dyn Fn(usize) -> bool; 3] = [&is_seat, &is_named, &|_| true];
    for (turn, test) in tests.into_iter().enumerate() {
        if turn == 0 || players < wanted {
            let before = taken.len();
            taken.extend(left.extract_if(.., |at| test(*at)));
            players += taken.len() - before;
        }
    }
    let warning = |at: usize| {
        let (column, flag) = (table.describe(&[at]), table.spell(&[at]));
        format!(
            "{column} holds ranges, but is no player; give --column once for each player, or add --ignore-column {flag}"
        )
    };
    let warnings = Vec::from_iter(left.into_iter().filter(|&at| !is_numbers(at)).map(warning));
    table.warnings.extend(warnings);
    taken
}

/// Whether a column mostly has the class, such as `AKs`, of a hand in one of the `holders`.
fn describes_a_hand(table: &Table, at: usize, holders: &[usize]) -> bool {
    const LARGEST_CLASS: usize = 16;
    let describes = |row: &Vec<String>| {
        let class = row[at].parse::<Range>().ok()?;
        let hands = holders.iter().filter_map(|&at| row[at].parse().ok());
        let held = hands.fold(Cards::EMPTY, Cards::union);
        Some(
            class.iter().count() <= LARGEST_CLASS
                && class.iter().any(|(hand, _)| held.has_all(hand)),
        )
    };
    let verdicts = Vec::from_iter(table.rows.iter().filter_map(describes).take(ENOUGH_ROWS));
    2 * verdicts.iter().filter(|&&it_does| it_does).count() > verdicts.len()
}
