//! Tells `run` whether a table holds poker hands.

use super::evidence::holds_cards;
use crate::jobs::Fit;
use crate::jobs::choose::{fit_by_content, most_rows};
use crate::jobs::lookalikes::{has_melds, is_beyond_cards};
use crate::jobs::poker::columns::numbered::are_surely_numbered;
use crate::jobs::poker::recognise::CARDS;
use crate::table::Sample;

pub fn fit(sample: &Sample) -> Fit {
    if most_rows(sample, is_beyond_cards) || has_melds(sample) || !holds_cards(sample) {
        return Fit::No;
    }
    match fit_by_content(sample, &CARDS) {
        // Numbered cards are claimed, so that `run` asks for their `--format` and does not skip the
        // file.
        Fit::No | Fit::Weak if are_surely_numbered(sample) => Fit::Good,
        fit => fit,
    }
}
