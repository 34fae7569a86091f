//! Chooses what the poker commands tell a format about their items.

use crate::jobs::poker::columns::{numbered, ranges, resemble};
use crate::jobs::poker::flags::{CardFormat, DealFlags};
use crate::table::Recogniser;

impl DealFlags {
    pub fn recogniser(&self, takes_ranges: bool) -> &'static Recogniser {
        match self.format.and_then(CardFormat::numbering) {
            Some(_) => &numbered::RECOGNISER,
            None if takes_ranges => &ranges::RECOGNISER,
            None => &resemble::RECOGNISER,
        }
    }
}
