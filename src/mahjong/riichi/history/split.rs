//! Cuts a text into games. The notations may be mixed.

use std::ops::Range;

use super::json::after_gap;
use super::signs::{SignKind, signs};

/// The first sign of a game, and where that starts.
pub(super) fn first_sign(text: &[u8], is_whole: bool) -> Option<(SignKind, usize)> {
    let mut of_games = signs(text).filter(|sign| sign.kind != SignKind::EndGame);
    of_games.find_map(|sign| Some((sign.kind, sign.start(text, is_whole)?)))
}

/// Where the second game starts. Any text before the first belongs to that.
fn next_start(text: &[u8], is_whole: bool) -> Option<usize> {
    let (mut first, mut is_in_mjai) = (None, false);
    signs(text).find_map(|sign| {
        // Hands need no `start_game`, so one that follows no game of mjai starts its own.
        if sign.kind == SignKind::StartKyoku && is_in_mjai {
            return None;
        }
        let start = sign
            .start(text, is_whole)
            .filter(|&start| Some(start) > first)?;
        is_in_mjai = matches!(sign.kind, SignKind::StartGame | SignKind::StartKyoku);
        (sign.kind != SignKind::EndGame).then(|| first.replace(start).and(Some(start)))?
    })
}

/// Whether the start of a file shows a game.
pub fn has_game(head: &[u8]) -> bool {
    first_sign(head, false).is_some()
}

/// Whether it can be nothing but a log. A table may have links to games among its cells.
pub fn is_plainly_log(head: &[u8]) -> bool {
    first_sign(head, false)
        .is_some_and(|(kind, start)| kind != SignKind::Link || after_gap(&head[..start]).is_empty())
}

/// Where the last game ends that is sure to be whole; 0 if there is none.
pub fn last_end(text: &[u8]) -> usize {
    // Each game is searched from its own start, as `first_game` will search it.
    let mut end = 0;
    while let Some(len) = next_start(&text[end..], false) {
        end += len;
    }
    end
}

/// The first game of a text that ends with a whole one.
pub fn first_game(text: &[u8]) -> Option<Range<usize>> {
    let start = text.len() - after_gap(text).len();
    (start < text.len()).then(|| start..next_start(text, true).unwrap_or(text.len()))
}
