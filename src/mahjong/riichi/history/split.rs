//! Cuts a text into games. The notations may be mixed.

use std::ops::Range;

use super::json::skip_separators;
use super::signs::{SignKind, signs};

/// The kind of the first sign that starts a game, and the start of its object or link.
pub(super) fn first_sign(text: &[u8], is_whole: bool) -> Option<(SignKind, usize)> {
    let mut of_games = signs(text).filter(|sign| sign.kind != SignKind::EndGame);
    of_games.find_map(|sign| Some((sign.kind, sign.start(text, is_whole)?)))
}

/// Where the second game starts. Any text before the first game belongs to the first game.
fn next_start(text: &[u8], is_whole: bool) -> Option<usize> {
    let (mut first, mut is_in_mjai) = (None, false);
    signs(text).find_map(|sign| {
        // A log may lack `start_game`, so a `start_kyoku` outside a game of mjai starts a game.
        if sign.kind == SignKind::StartKyoku && is_in_mjai {
            return None;
        }
        let start = sign
            .start(text, is_whole)
            .filter(|&start| Some(start) > first)?;
        is_in_mjai = matches!(sign.kind, SignKind::StartGame | SignKind::StartKyoku);
        let is_second = sign.kind != SignKind::EndGame && first.replace(start).is_some();
        is_second.then_some(start)
    })
}

/// Whether the start of a file shows a game.
pub fn has_game(head: &[u8]) -> bool {
    first_sign(head, false).is_some()
}

/// Whether the start of a file can only be a game log. A link counts only at the very start, since a
/// table may have links to games in its cells.
pub fn is_plainly_log(head: &[u8]) -> bool {
    first_sign(head, false).is_some_and(|(kind, start)| {
        kind != SignKind::Link || skip_separators(&head[..start]).is_empty()
    })
}

/// The end of the last game that is sure to be whole; 0 if there is none.
pub fn last_end(text: &[u8]) -> usize {
    // Each game is searched from its own start, as `first_game` will search it.
    let mut end = 0;
    while let Some(len) = next_start(&text[end..], false) {
        end += len;
    }
    end
}

/// The range of the first game. The text must end with a whole game.
pub fn first_game(text: &[u8]) -> Option<Range<usize>> {
    let start = text.len() - skip_separators(text).len();
    (start < text.len()).then(|| start..next_start(text, true).unwrap_or(text.len()))
}
