//! Finds how a table writes its cards, and shows it as if they were letters, so that hands and
//! boards are found in one way.

use anyhow::{Result, bail};

use super::names::{is_board_name, is_hand_name};
use super::numbered::{ORDERS, find_numbered, suspect_numbered};
use super::pairs::{are_deals, columns_of, find_pairs};
use super::survey::{CardColumn, Content, cards_in, most_are_true, places};
use super::uci::{are_uci, find_uci, pairs_in};
use crate::jobs::poker::cells::notation::{CardNotation, paired_card};
use crate::jobs::poker::flags::CardFormat;
use crate::poker::Cards;
use crate::table::{Role, Sample};

/// The columns that flags name.
pub struct Given {
    pub hands: Vec<Vec<usize>>,
    pub board: Option<Vec<usize>>,
    pub game: Option<usize>,
    pub street: Option<usize>,
    /// Whether a row has one hand, which UCI's own layout may be.
    pub is_one_hand: bool,
}

impl Given {
    /// The hands' columns and the board's.
    pub fn columns(&self) -> Vec<usize> {
        Vec::from_iter(self.hands.iter().chain(&self.board).flatten().copied())
    }
}

pub fn find_notation(
    sample: &mut Sample,
    given: &Given,
    format: Option<CardFormat>,
) -> Result<CardNotation> {
    let (columns, are_chosen) = (given.columns(), !given.hands.is_empty());
    if let Some(numbering) = format.and_then(CardFormat::numbering) {
        let columns = find_numbered(sample, &columns, are_chosen)?;
        return Ok(CardNotation::Numbers(numbering, columns));
    }
    // The columns to look among; none means all, since a given board does not say where hands are.
    let hands = if are_chosen { &columns[..] } else { &[] };
    if given.is_one_hand && format == Some(CardFormat::Uci) {
        return Ok(CardNotation::Letters);
    }
    let letters = letter_columns(sample, hands);
    if !letters.is_empty() {
        let mut pairs = find_pairs(sample, hands).unwrap_or_default();
        pairs.retain(|&rank, &mut suit| {
            columns.contains(&suit) || adds_a_card(sample, &letters, rank, suit)
        });
        if pairs.is_empty() {
            return Ok(CardNotation::Letters);
        }
        return Ok(CardNotation::Pairs(pairs));
    }
    let uci = match hands {
        _ if !given.is_one_hand => None,
        [] => find_uci(sample).ok().flatten(),
        _ => are_uci(sample, hands).then(|| hands.to_vec()),
    };
    let pairs = match (find_pairs(sample, hands), &uci) {
        (Ok(pairs), _) if pairs.len() < 2 => None,
        (Ok(pairs), Some(uci)) if pairs == pairs_in(uci) => None,
        // Names know better than UCI's order does, but nothing else.
        (Ok(pairs), Some(uci)) if columns_of(&pairs) == *uci && sample.has_header => Some(pairs),
        (_, Some(uci)) if are_deals(sample, &pairs_in(uci)) => None,
        // UCI's layout has its own words for its own doubts.
        (_, None) if given.is_one_hand && hands.is_empty() && find_uci(sample).is_err() => None,
        (pairs, _) => Some(pairs?),
    };
    if let Some(pairs) = pairs {
        return Ok(CardNotation::Pairs(pairs));
    }
    if uci.is_none()
        && let Some((columns, _)) = suspect_numbered(sample, hands)
    {
        bail!(
            "the cards in {} seem to be numbers, which have two orders; {ORDERS}",
            sample.describe(&columns)
        );
    }
    Ok(CardNotation::Letters)
}

/// The columns that hold cards in letters, among the `chosen` or all, and how many each holds.
fn letter_columns(sample: &Sample, chosen: &[usize]) -> Vec<CardColumn> {
    let is_chosen = |at: &usize| chosen.is_empty() || chosen.contains(at);
    // `As` is also a rank.
    let is_rank = |at: usize| sample.cells(at).all(|cell| cell.eq_ignore_ascii_case("as"));
    let columns = sample.columns().filter(|at| is_chosen(at) && !is_rank(*at));
    let with_cards = |at: usize| match Content::of(sample, at) {
        Content::Cards(cards) => Some(CardColumn { at, cards }),
        _ => None,
    };
    columns.filter_map(with_cards).collect()
}

/// Beside letters, a rank and a suit often only describe the hand. They are a card if they are named
/// as cards are, and add to a hand that is not whole.
fn adds_a_card(sample: &Sample, letters: &[CardColumn], rank: usize, suit: usize) -> bool {
    let is_whole =
        |column: &CardColumn| column.cards >= 5 && !is_board_name(&sample.key(column.at));
    let is_in_letters = |row: &Vec<String>| {
        let card = Cards::from(paired_card(&row[rank], &row[suit]).ok()??);
        Some(cards_in(row, &places(letters)).has_any(card))
    };
    let is_named = Sample::words(sample.heading(suit)).iter().any(|word| {
        word.starts_with(char::is_numeric) || is_hand_name(word) || is_board_name(word)
    });
    is_named
        && !letters.iter().any(is_whole)
        && !most_are_true(sample.rows.iter().filter_map(is_in_letters))
}

/// Rewrites the sample's cards as letters, and hides each column of suits behind that of its ranks,
/// also among the `given` columns. The caller puts the rows back.
pub fn show_as_letters(sample: &mut Sample, notation: &CardNotation, given: &mut Given) {
    let covered = Vec::from_iter((0..sample.width()).filter(|&at| notation.covers(at)));
    let in_letters = |row: &Vec<String>| {
        let mut letters = row.clone();
        for &at in &covered {
            // A bad card stands as a good one, so that its column is read and its row rejected.
            let cards = notation.list(at, |column| &row[column]).into_iter();
            let texts = cards.map(|card| card.map_or("AS".into(), |card| card.to_string()));
            letters[at] = texts.collect();
        }
        letters
    };
    if !covered.is_empty() {
        sample.rows = sample.rows.iter().map(in_letters).collect();
    }
    let CardNotation::Pairs(pairs) = notation else {
        return;
    };
    for &suit in pairs.values() {
        sample.roles.insert(suit, Role::Ignored);
    }
    for columns in given.hands.iter_mut().chain(&mut given.board) {
        let named = std::mem::take(columns);
        for &at in &named {
            match pairs.iter().find(|&(_, &suit)| suit == at) {
                Some((rank, _)) if named.contains(rank) => {}
                pair => columns.push(pair.map_or(at, |(&rank, _)| rank)),
            }
        }
    }
}

/// Gives each column of suits that [`show_as_letters`] hid the use of its column of ranks.
pub fn give_suits_their_roles(sample: &mut Sample, notation: &CardNotation) {
    let CardNotation::Pairs(pairs) = notation else {
        return;
    };
    for (rank, &suit) in pairs {
        sample.roles.remove(&suit);
        let role = sample.roles.get(rank).cloned();
        sample.roles.extend(role.map(|role| (suit, role)));
        if sample.watched.contains(rank) {
            sample.watched.insert(suit);
        }
    }
}
