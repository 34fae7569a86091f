//! Finds the games in a text without reading their moves. The notations may be mixed.

use std::io::Read;
use std::ops::Range;

use memchr::{memchr3_iter, memrchr, memrchr2};
use serde::de::IgnoredAny;

use super::json::after_gap;

/// How far before a telling key its object, or its line, may start.
const MOST_LEAD_BYTES: usize = 4096;
/// The `{` before that key that are tried as the start of its object.
const BRACES_TRIED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GameNotation {
    Mjai,
    Tenhou,
    /// Tenhou's JSON after the `#json=` of a link.
    Url,
}

#[derive(Clone, Copy, PartialEq)]
enum SignKind {
    Game(GameNotation),
    /// The `start_kyoku` and the `end_game` of mjai.
    Hand,
    End,
}

/// A word that shows a log, unless it is part of some other value.
#[derive(Clone, Copy)]
struct Sign {
    kind: SignKind,
    /// Where its key starts, or the `#` of its link.
    at: usize,
}

/// One search for three rare bytes finds them all.
fn signs(text: &[u8]) -> impl Iterator<Item = Sign> {
    memchr3_iter(b'_', b'[', b'#', text).filter_map(|at| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let event = |first: &[u8], second: &[u8]| {
            let before = before
                .strip_suffix(first)
                .filter(|_| after.starts_with(second))?;
            key_start(before, b"\"type\"")
        };
        let (kind, at) = match text[at] {
            b'#' => (
                SignKind::Game(GameNotation::Url),
                after.starts_with(b"json=").then_some(at)?,
            ),
            b'[' => {
                let at = key_start(before, b"\"log\"")?;
                let hand = after.trim_ascii_start().strip_prefix(b"[")?;
                hand.trim_ascii_start().strip_prefix(b"[")?;
                (SignKind::Game(GameNotation::Tenhou), at)
            }
            _ => (event(b"\"start", b"kyoku\"").map(|at| (SignKind::Hand, at)))
                .or_else(|| {
                    Some((
                        SignKind::Game(GameNotation::Mjai),
                        event(b"\"start", b"game\"")?,
                    ))
                })
                .or_else(|| Some((SignKind::End, event(b"\"end", b"game\"")?)))?,
        };
        Some(Sign { kind, at })
    })
}

/// Where `key` starts, if the text ends with it and a colon.
fn key_start(text: &[u8], key: &[u8]) -> Option<usize> {
    let before_colon = text.trim_ascii_end().strip_suffix(b":")?;
    Some(before_colon.trim_ascii_end().strip_suffix(key)?.len())
}

impl Sign {
    /// Where its object or its link starts; `None` if it is only part of some other value.
    fn start(self, text: &[u8]) -> Option<usize> {
        let floor = self.at.saturating_sub(MOST_LEAD_BYTES);
        let line_before =
            |at| memrchr2(b'\n', b'\r', &text[floor..at]).map_or(floor, |end| floor + end + 1);
        let first_on_line = |at| at - after_gap(&text[line_before(at)..at]).len();
        if self.kind == SignKind::Game(GameNotation::Url) {
            let start = first_on_line(self.at);
            let link = &text[start..self.at];
            return (link.starts_with(b"http") && !link.contains(&b' ')).then_some(start);
        }
        let earlier = |&end: &usize| Some(floor + memrchr(b'{', &text[floor..end])?);
        let mut braces = std::iter::successors(earlier(&self.at), earlier).take(BRACES_TRIED);
        let start = braces.find(|&brace| awaits_key(&text[brace..self.at]))?;
        let outer = first_on_line(start);
        let is_inner = text[..start].ends_with(b"#json=")
            || outer < start && text[outer] == b'{' && is_open_at(&text[outer..], start - outer);
        (!is_inner).then_some(start)
    }
}

/// Whether a text is the start of an object, up to one of that object's own keys.
fn awaits_key(text: &[u8]) -> bool {
    text == b"{" || serde_json::from_reader::<_, IgnoredAny>(text.chain(&b"\"\":0}"[..])).is_ok()
}

/// Whether the value at the start of a text holds the object at `offset`. One that was cut off before
/// that object fails soon after it, and holds nothing.
fn is_open_at(text: &[u8], offset: usize) -> bool {
    let text = &text[..text.len().min(2 * MOST_LEAD_BYTES)];
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Err(error)) => error.is_eof(),
        _ => values.byte_offset() > offset,
    }
}

/// The notation of the first game, and where the first sign of that starts.
pub(super) fn first_mark(text: &[u8]) -> Option<(GameNotation, usize)> {
    signs(text).find_map(|sign| match sign.kind {
        SignKind::Game(notation) => Some((notation, sign.start(text)?)),
        SignKind::Hand => Some((GameNotation::Mjai, sign.start(text)?)),
        SignKind::End => None,
    })
}

/// Where each game but the first starts. Any text before the first belongs to it.
fn later_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    let (mut latest, mut has_ended) = (None, false);
    signs(text).filter_map(move |sign| {
        // Hands need no `start_game` before them, so the first after an `end_game` starts a game.
        if sign.kind == SignKind::Hand && latest.is_some() && !has_ended {
            return None;
        }
        let start = sign.start(text).filter(|&start| Some(start) > latest)?;
        has_ended = sign.kind == SignKind::End;
        (!has_ended).then(|| latest.replace(start).and(Some(start)))?
    })
}

pub fn has_game(text: &[u8]) -> bool {
    first_mark(text).is_some()
}

/// Whether a text can be nothing but a log. A table may have links to games in its first column.
pub fn is_plainly_log(text: &[u8]) -> bool {
    first_mark(text).is_some_and(|(notation, start)| {
        notation != GameNotation::Url || after_gap(&text[..start]).is_empty()
    })
}

/// Where the last game ends that is sure to be whole; 0 if there is none.
pub fn last_end(text: &[u8]) -> usize {
    later_starts(text).last().unwrap_or(0)
}

/// The first game of a text that ends with a whole one.
pub fn first_game(text: &[u8]) -> Option<Range<usize>> {
    let start = text.len() - after_gap(text).len();
    (start < text.len()).then(|| start..later_starts(text).next().unwrap_or(text.len()))
}
