//! Finds the board, by its name or by its shape.

use anyhow::{Result, bail};

use super::names::Topic;
use super::profile::{Content, Profile, columns_of};
use super::survey::Survey;
use crate::poker::Cards;

const DRAWS: &str = "draw drawn drew discard discards discarded";

impl Survey<'_> {
    /// The columns named as the board, and the echoes: columns that repeat the board's cards. Where
    /// columns overlap, as a whole board does its streets, the fullest is the board. A second board
    /// is left unread.
    pub fn named_board(&self) -> [Vec<usize>; 2] {
        // Misspelled cards must become errors, not a street that is left out.
        let mut streets =
            self.all(|each| each.topic == Topic::Board && each.content != Content::Data);
        // Beside a whole board, words under `flop` are something else, such as actions.
        if total(&streets) >= 5 {
            streets.retain(|each| each.content != Content::Text);
        }
        let (all, total) = (columns_of(streets.clone()), total(&streets));
        let Some(fullest) = (0..streets.len()).rev().max_by_key(|&at| streets[at].cards) else {
            return Default::default();
        };
        let whole = streets.remove(fullest);
        let repeats = |part: &Profile| {
            self.fraction_of_rows(&whole.columns, &part.columns, Cards::has_all) > 0.5
        };
        if total <= 5 && !streets.iter().any(|part| part.cards >= 3 && repeats(part)) {
            return [all, Vec::new()];
        }
        streets.retain(|part| whole.cards + part.cards <= 5 || repeats(part));
        [whole.columns.clone(), columns_of(streets)]
    }

    /// The columns of cards outside the `hands`, if they have the shape of a board: all in one
    /// cell, street by street, or one by one. A cell of two cards is a player's, and a draw game
    /// has no board.
    pub fn unnamed_board(&self, hands: &[usize]) -> Option<Vec<usize>> {
        let mut parts = self.all(|each| matches!(each.topic, Topic::Unknown | Topic::Hand));
        parts.retain(|each| each.is_filled() && each.cards != 2 && !hands.contains(&each.at));
        let sizes = Vec::from_iter(parts.iter().map(|each| each.cards));
        let is_short = matches!(sizes[..], [3 | 4] | [3, 1] | [1, 1, 1] | [1, 1, 1, 1]);
        let draws = self.all(|each| each.is_filled() && each.has(DRAWS));
        (draws.is_empty() && (is_short || total(&parts) == 5)).then(|| columns_of(parts))
    }

    /// The `named` board plus the unnamed cards between the hands and the river, if that makes
    /// five.
    pub fn completed_board(&self, named: &[usize], hands: &[usize]) -> Option<Vec<usize>> {
        let river = self
            .all(|each| named.contains(&each.at) && each.has("river"))
            .pop()?;
        let between = *hands.iter().max()? + 1..river.at;
        let is_street =
            |each: &Profile| each.topic == Topic::Unknown && each.is_filled() && each.cards != 2;
        let parts = self
            .all(|each| named.contains(&each.at) || between.contains(&each.at) && is_street(each));
        (total(&parts) == 5).then(|| columns_of(parts))
    }

    /// Stops the run if `five` cards usually repeat the hole cards: they are the best five, and not
    /// a board.
    pub fn refuse_best_five(&self, five: &[usize], hands: &[usize]) -> Result<()> {
        if self.usual_count(five) == 5 && self.fraction_of_rows(five, hands, Cards::has_any) > 0.5 {
            let (names, flag) = (self.sample.describe(five), self.sample.flag_value(five));
            bail!(
                "the five cards in {names} repeat the hole cards in most rows, so they seem to be \
                 the best five and no board; score them with `croupier poker --column {flag}`, or \
                 add --board-column {flag}"
            );
        }
        Ok(())
    }
}

fn total(profiles: &[&Profile]) -> usize {
    profiles.iter().map(|each| each.cards).sum()
}
