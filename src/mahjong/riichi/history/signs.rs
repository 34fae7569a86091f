//! Finds signs: the words that mark the start of a game or a hand, or the end of a game. The text
//! between them is not parsed.

use std::io::Read;

use memchr::{memchr_iter, memchr2, memchr3_iter, memmem, memrchr, memrchr2};
use serde::de::IgnoredAny;

use super::json::skip_separators;

/// How far before a sign its object, its link or its line may start.
const MOST_LEAD_BYTES: usize = 4096;
/// How many `{` before a sign are tried as the start of its object.
const BRACES_TRIED: usize = 8;
/// How soon after `"log":[` a hand must open. The slack lets a game with a damaged first hand be found.
const LIST_LEAD_BYTES: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
pub enum SignKind {
    StartGame,
    StartKyoku,
    EndGame,
    /// The `log` of a game in tenhou.net/6.
    TenhouLog,
    /// The `#json=` of a link to a game in tenhou.net/6.
    Link,
}

/// A match of a sign's words. It counts only if it has a [start](Self::start).
#[derive(Clone, Copy)]
pub struct Sign {
    pub kind: SignKind,
    /// The offset of the sign's key, or of the `#` in a link.
    at: usize,
}

/// The names of mjai's events, each split at its `_`.
const EVENTS: [(&[u8], &[u8], SignKind); 3] = [
    (b"\"start", b"kyoku\"", SignKind::StartKyoku),
    (b"\"start", b"game\"", SignKind::StartGame),
    (b"\"end", b"game\"", SignKind::EndGame),
];

/// All the signs of a text. Each has one of three rare bytes, so a single search finds them.
pub fn signs(text: &[u8]) -> impl Iterator<Item = Sign> {
    memchr3_iter(b'_', b'[', b'#', text).filter_map(|at| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let (kind, at) = match text[at] {
            b'#' => (SignKind::Link, after.starts_with(b"json=").then_some(at)?),
            b'[' => (
                SignKind::TenhouLog,
                key_start(before, b"\"log\"").filter(|_| opens_hand(after))?,
            ),
            _ => EVENTS.into_iter().find_map(|(first, second, kind)| {
                let before = before
                    .strip_suffix(first)
                    .filter(|_| after.starts_with(second))?;
                Some((kind, key_start(before, b"\"type\"")?))
            })?,
        };
        Some(Sign { kind, at })
    })
}

/// Where `key` starts, if the text ends with it and a colon.
fn key_start(text: &[u8], key: &[u8]) -> Option<usize> {
    let before_colon = text.trim_ascii_end().strip_suffix(b":")?;
    Some(before_colon.trim_ascii_end().strip_suffix(key)?.len())
}

/// Whether the text after `"log":[` looks like a list of hands: `[[` comes soon, as each hand starts
/// with a list.
fn opens_hand(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let opens_twice = |at: usize| text[at + 1..].trim_ascii_start().starts_with(b"[");
    (text.starts_with(b"[") || text.starts_with(b"null"))
        && memchr_iter(b'[', &text[..text.len().min(LIST_LEAD_BYTES)]).any(opens_twice)
}

impl Sign {
    /// Where the sign's object or link starts; `None` if that lies inside another value. Unless the
    /// text `is_whole`, its last line may go on.
    pub fn start(self, text: &[u8], is_whole: bool) -> Option<usize> {
        let floor = self.at.saturating_sub(MOST_LEAD_BYTES);
        let lead = &text[floor..self.at];
        let start = floor
            + if self.kind == SignKind::Link {
                link_start(lead)?
            } else {
                object_start(lead)?
            };
        let line_end = memrchr2(b'\n', b'\r', &text[floor..start]).map(|at| floor + at + 1);
        let is_inner = line_end.or((floor == 0).then_some(0)).is_some_and(|line| {
            let before = skip_separators(&text[line..start]);
            before.starts_with(b"{")
                && object_extends_past(&text[start - before.len()..], before.len(), is_whole)
        });
        (!is_inner && !text[..start].ends_with(b"#json=")).then_some(start)
    }
}

/// The start of the link with which the text ends, including any quote before the link.
fn link_start(text: &[u8]) -> Option<usize> {
    let is_in_link = |byte: &&u8| byte.is_ascii_graphic() && !b"\"#".contains(byte);
    let word = text.len() - text.iter().rev().take_while(is_in_link).count();
    let start = word + memmem::rfind(&text[word..], b"http")?;
    Some(start - usize::from(text[..start].ends_with(b"\"")))
}

/// The start of the innermost object that is open, and ready for a key, at the end of the text.
fn object_start(text: &[u8]) -> Option<usize> {
    let earlier = |&end: &usize| memrchr(b'{', &text[..end]);
    let mut braces = std::iter::successors(earlier(&text.len()), earlier).take(BRACES_TRIED);
    braces.find(|&brace| {
        let closed = text[brace..].chain(&b"\"\":0}"[..]);
        serde_json::from_reader::<_, IgnoredAny>(closed).is_ok()
    })
}

/// Whether the object at the start of a line goes on past `offset`. An object that is not closed on
/// that line was cut off, so the text after the cut is not inside it.
fn object_extends_past(text: &[u8], offset: usize, is_whole: bool) -> bool {
    let line_end = memchr2(b'\n', b'\r', text);
    let line = &text[..line_end.unwrap_or(text.len())];
    let mut values = serde_json::Deserializer::from_slice(line).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Err(error)) => error.is_eof() && line_end.is_none() && !is_whole,
        _ => values.byte_offset() > offset,
    }
}
