//! Finds how a table writes its cards: with letters, as numbers, or with ranks and suits apart.

use anyhow::{Result, bail};

use super::names::{self, Name};
use super::numbered::{ORDERS, find_numbered, suspect_numbered};
use super::pairs::{are_deals, columns_of, find_pairs};
use super::profile::{Content, lettered_content};
use super::uci::{are_uci, find_uci, pairs_in};
use crate::jobs::choose::most_rows;
use crate::jobs::poker::cells::notation::{CardNotation, paired_card};
use crate::jobs::poker::flags::CardFormat;
use crate::poker::Cards;
use crate::table::Sample;

/// The columns that flags name.
pub struct Given {
    pub hands: Vec<Vec<usize>>,
    pub board: Option<Vec<usize>>,
    pub dead: Option<Vec<usize>>,
    /// Whether a row has one hand, which UCI's own layout may be.
    pub is_one_hand: bool,
}

impl Given {
    pub fn columns(&self) -> Vec<usize> {
        let lists = self.hands.iter().chain(&self.board).chain(&self.dead);
        Vec::from_iter(lists.flatten().copied())
    }

    /// Leaves each card that has two columns with only that of its rank, which stands for both.
    pub fn drop_suits(&mut self, notation: &CardNotation) {
        for columns in self
            .hands
            .iter_mut()
            .chain(&mut self.board)
            .chain(&mut self.dead)
        {
            for at in std::mem::take(columns) {
                let rank = notation.rank_column(at).unwrap_or(at);
                if !notation.covers(rank) || !columns.contains(&rank) {
                    columns.push(rank);
                }
            }
        }
    }
}

pub fn find_notation(
    sample: &Sample,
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

/// The columns that hold cards in letters, among the `chosen` or all, and whether each is a whole hand.
fn letter_columns(sample: &Sample, chosen: &[usize]) -> Vec<(usize, bool)> {
    let is_chosen = |at: &usize| chosen.is_empty() || chosen.contains(at);
    // `As` is also a rank.
    let is_rank = |at: usize| sample.cells(at).all(|cell| cell.eq_ignore_ascii_case("as"));
    let columns = sample.columns().filter(|at| is_chosen(at) && !is_rank(*at));
    let with_cards = |at: usize| {
        let name = Name::of(&names::words(sample.heading(at)));
        let (content, cards) = lettered_content(sample, at, name);
        let is_id = name == Name::Id || name == Name::Label && cards == 1;
        (content == Content::Cards && !is_id).then_some((at, cards >= 5 && name != Name::Board))
    };
    columns.filter_map(with_cards).collect()
}

/// Beside letters, a rank and a suit often only describe the hand. They are a card if they are named
/// as cards are, and add to a hand that is not whole.
fn adds_a_card(sample: &Sample, letters: &[(usize, bool)], rank: usize, suit: usize) -> bool {
    let is_in_letters = |row: &[String]| {
        let card = paired_card(&row[rank], &row[suit]).ok().flatten();
        let mut cells = letters
            .iter()
            .filter_map(|&(at, _)| row[at].parse::<Cards>().ok());
        card.is_some_and(|card| cells.any(|cards| cards.has_any(card.into())))
    };
    let is_named = |word: &String| {
        let name = Name::of(std::slice::from_ref(word));
        word.starts_with(char::is_numeric) || matches!(name, Name::Hand | Name::Seat | Name::Board)
    };
    names::words(sample.heading(suit)).iter().any(is_named)
        && !letters.iter().any(|&(_, is_whole)| is_whole)
        && !most_rows(sample, is_in_letters)
}
