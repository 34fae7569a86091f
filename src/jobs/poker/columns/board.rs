//! Finds the board, by its name or by its shape.

use anyhow::{Result, bail};

use super::names::Name;
use super::profile::{Content, Profile, Survey, columns_of};
use crate::poker::Cards;
use crate::table::Sample;

#[derive(Default)]
pub struct Board {
    pub columns: Vec<usize>,
    /// Columns that say again what the board is, as far as it had come.
    pub echoes: Vec<usize>,
}

/// The columns that are named as the board. If they overlap, as a whole board beside its streets
/// does, the fullest is the board. A second board is left unread.
pub fn named_board(survey: &Survey) -> Board {
    // Misspelled cards must become errors, not a street that is left out.
    let is_street = |each: &&Profile| each.name == Name::Board && each.content != Content::Data;
    let mut streets = Vec::from_iter(survey.profiles.iter().filter(is_street));
    let (columns, total) = (columns_of(streets.clone()), total(&streets));
    let Some(fullest) = (0..streets.len()).rev().max_by_key(|&at| streets[at].cards) else {
        return Board::default();
    };
    let whole = streets.remove(fullest);
    let repeats =
        |part: &Profile| survey.share(&whole.columns, &part.columns, Cards::has_all) > 0.5;
    if total <= 5 && !streets.iter().any(|part| part.cards >= 3 && repeats(part)) {
        let echoes = Vec::new();
        return Board { columns, echoes };
    }
    streets.retain(|part| whole.cards + part.cards <= 5 || repeats(part));
    Board {
        columns: whole.columns.clone(),
        echoes: columns_of(streets),
    }
}

fn total(profiles: &[&Profile]) -> usize {
    profiles.iter().map(|each| each.cards).sum()
}

/// The cards that are in no hand, if they have the shape of a board: all in one cell, street by
/// street, or one by one. Two cards in a cell are a player's.
pub fn unnamed_board(survey: &Survey, hands: &[usize]) -> Option<Vec<usize>> {
    let is_open = |each: &&Profile| {
        matches!(each.name, Name::Unknown | Name::Hand)
            && each.cards != 2
            && !hands.contains(&each.at())
    };
    let parts = Vec::from_iter(survey.filled().filter(is_open));
    let sizes = Vec::from_iter(parts.iter().map(|each| each.cards));
    let is_board =
        total(&parts) == 5 || matches!(sizes[..], [3 | 4] | [3, 1] | [1, 1, 1] | [1, 1, 1, 1]);
    is_board.then(|| columns_of(parts))
}

/// Five cards beside hole cards that they repeat are no board, but the five that play.
pub fn refuse_best_five(
    sample: &Sample,
    survey: &Survey,
    five: &[usize],
    hands: &[usize],
) -> Result<()> {
    if survey.usual_count(five) == 5 && survey.share(five, hands, Cards::has_any) > 0.5 {
        let (names, flag) = (sample.describe(five), sample.flag_value(five));
        bail!(
            "the five cards in {names} repeat the hole cards in most rows, so they seem to be the \
             best five and no board; score them with `croupier poker --column {flag}`, or add \
             --board-column {flag}"
        );
    }
    Ok(())
}
