//! Tells riichi tiles from playing cards, since `2s3s4s` could be either.

use crate::mahjong::riichi::{Hand, Tiles};
use crate::table::Sample;

pub fn tile_count(cell: &str) -> Option<usize> {
    Some(Tiles::from_bytes(cell.as_bytes()).ok()?.len())
}

/// Whether any sampled cell holds melds, which shows that `2s3s4s5s6s` beside it is not a poker
/// hand.
pub fn has_melds(sample: &Sample) -> bool {
    let mut cells = sample.rows.iter().flatten();
    cells.any(|cell| cell.contains(':') && holds_melds(cell))
}

/// Whether a row holds more tiles than a poker hand has cards, for `2s 3s 4s` could be either.
pub fn is_beyond_cards(cells: &[String]) -> bool {
    let counts = cells.iter().filter_map(|cell| tile_count(cell));
    counts.clone().any(|tiles| tiles > 7) || counts.filter(|&tiles| tiles == 1).count() >= 10
}

pub fn holds_melds(cell: &str) -> bool {
    Hand::with_melds(Tiles::default(), cell.as_bytes()).is_ok_and(|hand| hand != Hand::default())
}
