//! Tells whether a table holds puzzles.

use super::outcome::format_of;
use super::resemblance::{is_puzzle_cell, resembles_puzzle};
use crate::jobs::Fit;
use crate::jobs::choose::{Wanted, fit_by_content, is_vacant};
use crate::jobs::vocabulary::VOCABULARY;
use crate::table::{Recogniser, Reject, Row, Sample};

pub const PUZZLE: Wanted = Wanted {
    item: "puzzle",
    names: &["puzzle", "problem", "grid"],
};

/// How well a table suits `kakuro`. A name such as `grid` or `problem` is not enough unless its column
/// is empty, since it could hold anything.
pub fn fit(sample: &Sample) -> Fit {
    let has_puzzle = sample
        .rows
        .iter()
        .flatten()
        .any(|cell| is_puzzle_cell(cell));
    let awaits_puzzles = sample
        .named(PUZZLE.names)
        .is_some_and(|at| is_vacant(sample, at));
    if has_puzzle || awaits_puzzles {
        fit_by_content(sample, &RECOGNISER)
    } else {
        Fit::No
    }
}

pub static RECOGNISER: Recogniser = Recogniser {
    weigh: |cells| cells.iter().any(|cell| is_puzzle_cell(cell)).into(),
    is_garbled: resembles_puzzle,
    knows_name: |name| PUZZLE.names.contains(&name),
    vocabulary: &VOCABULARY,
};

/// Rejects a row that neither starts like a puzzle nor parses as one. Nothing is solved.
pub fn vet(sample: &Sample, row: Row) -> Result<(), Reject> {
    let text = row.item_text(sample.item_columns().next());
    if !is_puzzle_cell(text) {
        format_of(text, None).parse(text)?;
    }
    Ok(())
}
