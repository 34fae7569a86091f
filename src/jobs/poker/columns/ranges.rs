//! Tells ranges from other text.

use super::resemble::likeness;
use crate::jobs::vocabulary::is_blank;
use crate::poker::range_notation::{is_bare, is_range, parts};
use crate::poker::{Cards, Range, notation};

/// How many of a cell's parts can only be parts of a range. `at` could be a word, and `88` a
/// number.
pub fn unambiguous_parts(cell: &str) -> usize {
    let is_telling = |part: &&str| {
        let is_upper_case =
            !part.starts_with(char::is_lowercase) && part.contains(char::is_alphabetic);
        is_upper_case || part.contains(['+', ':', '@', '/']) || part.eq_ignore_ascii_case("random")
    };
    if !holds_range(cell) {
        return 0;
    }
    parts(cell).filter(is_telling).count()
}

/// Whether a cell holds several cards, or a range that could be nothing else.
pub fn is_surely_a_hand(cell: &str) -> bool {
    likeness(cell).is_some_and(|found| found.cards > 1) || unambiguous_parts(cell) > 0
}

fn is_no_cards(cell: &str) -> bool {
    notation::cards(cell).any(|card| card.is_err()) && !is_blank(cell)
}

/// Whether a cell is a range whatever its column is called, which `*` and `46%` are not.
pub fn holds_range(cell: &str) -> bool {
    is_range(cell) && !is_bare(cell) && is_no_cards(cell)
}

/// Whether a cell is a mistyped range, such as `AKx` or `QQ+,oops`. Its row must become an error,
/// and not lose a player.
fn is_bad_range(cell: &str) -> bool {
    let is_start = |start: &str| is_range(start) && !start.contains(char::is_lowercase);
    let starts_well = cell.get(..2).is_some_and(is_start);
    let goes_on = cell.len() <= 4 || cell.contains(['+', ',', ';', ':', '@', '-']);
    let is_no_number = cell.contains(|c: char| c.is_alphabetic() || c == '+');
    starts_well && goes_on && is_no_number && is_no_cards(cell)
}

pub fn resembles_range(cell: &str) -> bool {
    holds_range(cell) || is_bad_range(cell)
}

/// Whether a cell is `*` or a percentage such as `15%`, which is a range only under a player's
/// name.
pub fn is_bare_range(cell: &str) -> bool {
    is_bare(cell) && (cell == "*" || !is_blank(cell))
}

/// Whether a cell is the class, such as `AKs`, of two of the `held` cards.
pub fn describes(cell: &str, held: Cards) -> bool {
    let is_held = |class: Range| class.iter().any(|(hand, _)| held.has_all(hand));
    cell.len() <= "AKs".len() && !cell.ends_with('+') && cell.parse().is_ok_and(is_held)
}
