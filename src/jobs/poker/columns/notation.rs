//! Finds how a table writes its cards, and shows it as if they were letters, so that hands and
//! boards are found in one way.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::names::{is_board_name, is_hand_name};
use super::numbered::{ORDERS, find_numbered, suspect_numbered};
use super::pairs::{Pairs, are_deals, columns_of, find_pairs};
use super::survey::{CardColumn, Content, most_are_true};
use super::uci::{are_uci, find_uci, pairs_in};
use crate::jobs::poker::cells::notation::{CardNotation, paired_card};
use crate::jobs::poker::flags::CardFormat;
use crate::poker::Cards;
use crate::table::{Role, Sample};

/// What the user has said of the cards.
pub struct Said<'a> {
    pub format: Option<CardFormat>,
    /// The hands' columns and the board's, as far as they are given.
    pub columns: &'a [usize],
    pub are_hands_chosen: bool,
    /// Whether a row has one hand, which UCI's own layout may be.
    pub is_one_hand: bool,
}

impl Said<'_> {
    /// The columns to look among; none means all, since a given board does not say where hands are.
    fn chosen(&self) -> &[usize] {
        if self.are_hands_chosen {
            self.columns
        } else {
            &[]
        }
    }
}

pub fn find_notation(sample: &mut Sample, said: &Said) -> Result<CardNotation> {
    if let Some(numbering) = said.format.and_then(CardFormat::numbering) {
        let columns = find_numbered(sample, said.columns, said.are_hands_chosen)?;
        return Ok(CardNotation::Numbers(numbering, columns));
    }
    let hands = said.chosen();
    if said.is_one_hand && said.format == Some(CardFormat::Uci) {
        return Ok(CardNotation::Letters);
    }
    let letters = letter_columns(sample, hands);
    if !letters.is_empty() {
        let pairs = pairs_beside_letters(sample, &letters, said);
        return Ok(if pairs.is_empty() {
            CardNotation::Letters
        } else {
            CardNotation::Pairs(pairs)
        });
    }
    let uci = match hands {
        _ if !said.is_one_hand => None,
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
        (_, None) if said.is_one_hand && hands.is_empty() && find_uci(sample).is_err() => None,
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
    let columns = sample
        .columns()
        .filter(|at| chosen.is_empty() || chosen.contains(at));
    // `As` is also a rank.
    let columns =
        columns.filter(|&at| !sample.cells(at).all(|cell| cell.eq_ignore_ascii_case("as")));
    let with_cards = |at: usize| match Content::of(sample, at) {
        Content::Cards(cards) => Some(CardColumn { at, cards }),
        _ => None,
    };
    columns.filter_map(with_cards).collect()
}

/// Beside letters, a rank and a suit often only describe the hand. They are cards if they are
/// chosen, or else if they are named as cards are and add to a hand that is not whole.
fn pairs_beside_letters(sample: &Sample, letters: &[CardColumn], said: &Said) -> Pairs {
    let mut pairs = find_pairs(sample, said.chosen()).unwrap_or_default();
    let is_whole = letters
        .iter()
        .any(|column| column.cards >= 5 && !is_board_name(&sample.key(column.at)));
    let repeats = |rank: usize, suit: usize| {
        let is_in_letters = |row: &Vec<String>| {
            let card = Cards::from(paired_card(&row[rank], &row[suit]).ok()??);
            Some(letters.iter().any(|column| {
                row[column.at]
                    .parse()
                    .is_ok_and(|cards| card.has_any(cards))
            }))
        };
        most_are_true(sample.rows.iter().filter_map(is_in_letters))
    };
    pairs.retain(|&rank, &mut suit| {
        let words = Sample::words(sample.heading(suit));
        let is_named = words.iter().any(|word| {
            word.starts_with(char::is_numeric) || is_hand_name(word) || is_board_name(word)
        });
        said.columns.contains(&suit) || is_named && !is_whole && !repeats(rank, suit)
    });
    pairs
}

/// A table while its cards are shown as letters.
pub struct Translated {
    rows: Arc<[Vec<String>]>,
    /// The columns of ranks, each with that of its suits, which is hidden.
    pairs: Vec<(usize, usize)>,
}

impl Translated {
    pub fn new(sample: &mut Sample, notation: &CardNotation) -> Self {
        let covered = Vec::from_iter((0..sample.width()).filter(|&at| notation.covers(at)));
        let in_letters = |row: &Vec<String>| {
            let mut letters = row.clone();
            for &at in &covered {
                // A bad card stands as a good one, so that its column is read and its row rejected.
                let cards = notation.list(at, |column| &row[column]).into_iter();
                letters[at] = cards
                    .map(|card| card.map_or("AS".into(), |card| card.to_string()))
                    .collect();
            }
            letters
        };
        let rows = sample.rows.clone();
        if !covered.is_empty() {
            sample.rows = rows.iter().map(in_letters).collect();
        }
        let pairs = Vec::from_iter(
            covered
                .iter()
                .filter_map(|&at| Some((at, notation.suit_column(at)?))),
        );
        sample
            .roles
            .extend(pairs.iter().map(|&(_, suit)| (suit, Role::Ignored)));
        Self { rows, pairs }
    }

    /// Puts each rank's column in place of its suit's, once.
    pub fn without_suits(&self, columns: &mut Vec<usize>) {
        let given = std::mem::take(columns);
        for at in given.iter().copied() {
            match self.pairs.iter().find(|&&(_, suit)| suit == at) {
                Some((rank, _)) if given.contains(rank) => {}
                pair => columns.push(pair.map_or(at, |&(rank, _)| rank)),
            }
        }
    }

    /// Gives the table its cells back, and each suit's column the use of its rank's.
    pub fn undo(self, sample: &mut Sample) {
        sample.rows = self.rows;
        for (rank, suit) in self.pairs {
            sample.roles.remove(&suit);
            sample
                .roles
                .extend(sample.roles.get(&rank).cloned().map(|role| (suit, role)));
            sample
                .watched
                .extend(sample.watched.contains(&rank).then_some(suit));
        }
    }
}
