//! Finds cards that have a rank column and a suit column each.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Result, bail, ensure};

use crate::jobs::choose::{ENOUGH_ROWS, is_vacant, mostly};
use crate::jobs::lists::is_among;
use crate::jobs::poker::cells::notation::{paired_card, suit_in};
use crate::jobs::vocabulary::is_blank;
use crate::poker::Cards;
use crate::poker::numbers::small_number;
use crate::poker::words::{rank_alone, suit_alone};
use crate::table::Sample;

/// The column of each card's suit, by the column of its rank.
pub type Pairs = BTreeMap<usize, usize>;

const SUIT_WORDS: &str = "suit suits suite s palo naipe color farbe";
pub const RANK_WORDS: &str = "rank ranks r c value val v face valor numero rango wert";
const CARD_WORDS: &str = "card carta";
/// The fewest unnamed pairs of numbers that count as cards. Two columns of small numbers are common
/// in any table, but five such pairs are not.
const FEWEST_NUMBERED: usize = 5;

/// Pairs ranks with suits by their names, or failing that as neighbours among the `chosen` columns.
/// An empty `chosen` means all.
pub fn find_pairs(sample: &Sample, chosen: &[usize]) -> Result<Pairs> {
    let suits = mostly(sample, |cell| suit_in(cell).is_some());
    if suits.is_empty() {
        return Ok(Pairs::new());
    }
    let ranks = mostly(sample, |cell| rank_alone(cell).is_some());
    let mut pairs = by_name(sample, &ranks, &suits);
    if pairs.len() < 2 {
        let columns = match chosen {
            [] => Vec::from_iter(sample.columns()),
            _ => chosen.to_vec(),
        };
        let placed = by_place(sample, &columns, &ranks, &suits)?;
        if !placed.is_empty() {
            pairs = placed;
        }
    }
    refuse_counting_from_zero(sample, &pairs)?;
    Ok(pairs)
}

/// `suit1` goes with `rank1` or `card1`, and `p1_card2_suit` with `p1_card2_value` or `p1_card2`.
fn by_name(sample: &Sample, ranks: &[usize], suits: &[usize]) -> Pairs {
    let words = |at: usize| Sample::words(sample.heading(at));
    let may_be = |kind: &[usize], at: usize| kind.contains(&at) || is_vacant(sample, at);
    let is_suit =
        |&at: &usize| words(at).iter().any(|word| is_among(SUIT_WORDS, word)) && may_be(suits, at);
    let is_rank = |&at: &usize| !is_suit(&at) && may_be(ranks, at);
    let card_of = |at: usize| {
        let lists = [SUIT_WORDS, RANK_WORDS, CARD_WORDS];
        let is_kept = |word: &String| !lists.iter().any(|list| is_among(list, word));
        Vec::from_iter(words(at).into_iter().filter(is_kept))
    };
    let mut waiting = BTreeMap::<Vec<String>, VecDeque<usize>>::new();
    for rank in sample.columns().filter(is_rank) {
        waiting.entry(card_of(rank)).or_default().push_back(rank);
    }
    let mut pairs = Pairs::new();
    for suit in sample.columns().filter(is_suit) {
        // Columns that share a name, as in `rank,suit,rank,suit`, are paired in order.
        let rank = waiting.entry(card_of(suit)).or_default().pop_front();
        pairs.extend(rank.map(|rank| (rank, suit)));
    }
    pairs
}

/// Pairs neighbouring columns, suit first or rank first. Stops the run if both orders fit.
fn by_place(sample: &Sample, columns: &[usize], ranks: &[usize], suits: &[usize]) -> Result<Pairs> {
    let is_lettered = |at: &usize| sample.cells(*at).any(|cell| suit_alone(cell).is_some());
    let lettered = Vec::from_iter(suits.iter().copied().filter(is_lettered));
    let suits = if lettered.is_empty() {
        suits
    } else {
        &lettered
    };
    let neighbours = |rank_at: usize| {
        let (mut pairs, mut rest) = (Pairs::new(), columns);
        while let Some((two, after)) = rest.split_first_chunk::<2>() {
            let (rank, suit) = (&two[rank_at], &two[1 - rank_at]);
            if ranks.contains(rank) && suits.contains(suit) {
                pairs.insert(*rank, *suit);
                rest = after;
            } else {
                rest = &rest[1..];
            }
        }
        pairs
    };
    let mut readings = vec![neighbours(1), neighbours(0)];
    if lettered.is_empty() {
        // Without a court card, such numbers could as well be mahjong tiles.
        let is_court = |cell: &str| small_number(cell.as_bytes()) > Some(9);
        let has_courts = |pairs: &Pairs| pairs.keys().any(|&at| sample.cells(at).any(is_court));
        readings.retain(|pairs| {
            pairs.len() >= FEWEST_NUMBERED && has_courts(pairs) && are_deals(sample, pairs)
        });
    }
    let most = readings.iter().map(Pairs::len).max().unwrap_or(0);
    readings.retain(|pairs| pairs.len() == most && most >= 2);
    if readings.iter().any(|pairs| are_deals(sample, pairs)) {
        readings.retain(|pairs| are_deals(sample, pairs));
    }
    if let [first, second] = &readings[..] {
        let [first, second] = [first, second].map(|pairs| sample.flag_value(&columns_of(pairs)));
        bail!(
            "each suit could go with the rank after it or the one before; add --column {first} or --column {second}"
        );
    }
    Ok(readings.pop().unwrap_or_default())
}

pub fn columns_of(pairs: &Pairs) -> Vec<usize> {
    let mut columns = Vec::from_iter(pairs.iter().flat_map(|(&rank, &suit)| [rank, suit]));
    columns.sort_unstable();
    columns
}

/// Whether nearly all rows hold valid, different cards in these pairs. A pair of columns with other
/// numbers would fail that.
pub fn are_deals(sample: &Sample, pairs: &Pairs) -> bool {
    let is_deal = |row: &&Vec<String>| {
        let card = |(&rank, &suit): (&usize, &usize)| paired_card(&row[rank], &row[suit]);
        let cards = pairs.iter().filter_map(|pair| card(pair).transpose());
        // Two hands may come from two decks.
        let cards = cards.collect::<Result<Vec<_>, _>>();
        cards.is_ok_and(|cards| cards.len() > 7 || Cards::new(&cards).is_ok())
    };
    let rows = sample.rows.iter().take(10 * ENOUGH_ROWS);
    100 * rows.clone().filter(is_deal).count() >= 97 * rows.len()
}

/// Stops the run if ranks or suits count from 0, since most such rows would be misread as UCI's.
fn refuse_counting_from_zero(sample: &Sample, pairs: &Pairs) -> Result<()> {
    let cells = pairs
        .iter()
        .flat_map(|(&rank, &suit)| sample.rows.iter().map(move |row| [&row[rank], &row[suit]]));
    let is_zero = |cell: &String| small_number(cell.as_bytes()) == Some(0);
    let has_one_zero = |[rank, suit]: &[&String; 2]| {
        is_zero(rank) && !is_blank(suit) || is_zero(suit) && !is_blank(rank)
    };
    ensure!(
        20 * cells.clone().filter(has_one_zero).count() <= cells.count(),
        "the ranks or suits in {} count from 0, and only UCI's numbers are read: suits 1 to 4 and \
         ranks 1 to 14; write them so, or as one number a card for --format rank-major",
        sample.describe(&columns_of(pairs))
    );
    Ok(())
}
