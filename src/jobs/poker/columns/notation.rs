//! Finds how a table writes its cards: with letters, as numbers, or with ranks and suits apart.

use anyhow::{Result, bail};

use super::names::Topic;
use super::numbered::{ORDERS, find_numbered, suspect_numbered};
use super::pairs::{are_deals, columns_of, find_pairs};
use super::profile::Profile;
use super::uci::{are_uci, find_uci, pairs_in};
use crate::jobs::choose::most_rows;
use crate::jobs::poker::cells::notation::{CardNotation, paired_card};
use crate::jobs::poker::flags::{CardFormat, DealOptions};
use crate::poker::Cards;
use crate::table::Sample;

/// Finds the table's notation. `chosen` are the columns that flags name. UCI's own layout, which is
/// only for one hand a row, gives `Letters` here and is found later as the seats.
pub fn find_notation(
    sample: &Sample,
    options: &DealOptions,
    chosen: &[usize],
) -> Result<CardNotation> {
    let (has_hands, is_one_hand) = (!options.columns.is_empty(), options.is_one_hand);
    if let Some(numbering) = options.format.and_then(CardFormat::numbering) {
        let columns = find_numbered(sample, options, chosen)?
            .into_iter()
            .collect();
        return Ok(CardNotation::Numbers(numbering, columns));
    }
    if is_one_hand && options.format == Some(CardFormat::Uci) {
        return Ok(CardNotation::Letters);
    }
    // The columns to search, where an empty list means all. A flag for the board alone does not say
    // where the hands are.
    let hands = if has_hands { chosen } else { &[] };
    let letters = letter_columns(sample, hands);
    if !letters.is_empty() {
        let mut pairs = find_pairs(sample, hands).unwrap_or_default();
        // Beside letters, a rank and a suit often only describe one of those cards.
        let is_in_letters = |rank: usize, suit: usize| {
            most_rows(sample, |row| {
                let card = paired_card(&row[rank], &row[suit]).ok().flatten();
                let mut cells = letters.iter().flat_map(|&at| row[at].parse::<Cards>());
                card.is_some_and(|card| cells.any(|cards| cards.has_any(card.into())))
            })
        };
        pairs.retain(|&rank, &mut suit| chosen.contains(&suit) || !is_in_letters(rank, suit));
        if pairs.is_empty() {
            return Ok(CardNotation::Letters);
        }
        return Ok(CardNotation::Pairs(pairs));
    }
    let uci = match hands {
        _ if !is_one_hand => None,
        [] => find_uci(sample).ok().flatten(),
        _ => are_uci(sample, hands).then(|| hands.to_vec()),
    };
    let pairs = match (find_pairs(sample, hands), &uci) {
        (Ok(pairs), _) if pairs.len() < 2 => None,
        (Ok(pairs), Some(uci)) if pairs == pairs_in(uci) => None,
        // Only a header may pair the columns differently from UCI's order of suit and then rank.
        (Ok(pairs), Some(uci)) if columns_of(&pairs) == *uci && sample.has_header => Some(pairs),
        (_, Some(uci)) if are_deals(sample, &pairs_in(uci)) => None,
        // An ambiguous UCI layout gets its own error when the hand is looked for.
        (_, None) if is_one_hand && hands.is_empty() && find_uci(sample).is_err() => None,
        (pairs, _) => Some(pairs?),
    };
    if let Some(pairs) = pairs {
        return Ok(CardNotation::Pairs(pairs));
    }
    if let Some((columns, _)) = suspect_numbered(sample, hands).filter(|_| uci.is_none()) {
        let columns = sample.describe(&columns);
        bail!("the cards in {columns} seem to be numbers, which have two orders; {ORDERS}");
    }
    Ok(CardNotation::Letters)
}

/// The columns that hold cards in letters, among the `chosen` or all.
fn letter_columns(sample: &Sample, chosen: &[usize]) -> Vec<usize> {
    let is_chosen = |at: &usize| chosen.is_empty() || chosen.contains(at);
    // `As` is also the ace's rank in Spanish and Portuguese.
    let is_rank = |at: usize| sample.cells(at).all(|cell| cell.eq_ignore_ascii_case("as"));
    let columns = sample.columns().filter(|at| is_chosen(at) && !is_rank(*at));
    let profiles = columns.map(|at| Profile::of_letters(sample, at, false));
    let filled = profiles.filter(|each| each.is_filled() && each.topic != Topic::Id);
    Vec::from_iter(filled.map(|each| each.at))
}
