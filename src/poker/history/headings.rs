//! The lines that start a hand: the name of a table in PHH, and a site's header.

use memchr::{memchr2, memmem, memrchr2};

use super::caseless::Caseless;
use super::words::lines;

/// The start of each header, up to its `#`, and its site.
const HEADERS: [(&str, &str); 9] = [
    ("PokerStars Hand ", "pokerstars"),
    ("Poker Hand ", "ggpoker"),
    ("PokerStars Zoom Hand ", "pokerstars"),
    ("PokerStars Game ", "pokerstars"),
    ("PokerStars Home Game Hand ", "pokerstars"),
    ("PokerStars Home Game ", "pokerstars"),
    ("Betfair Hand ", "betfair"),
    ("Betfair Zoom Hand ", "betfair"),
    ("Betfair Game ", "betfair"),
];
/// How many lines below a table's name are searched for the end of a string that holds it.
const LOOKAHEAD_LINES: usize = 100;

pub fn rest_of_line(text: &[u8]) -> &[u8] {
    &text[..memchr2(b'\n', b'\r', text).unwrap_or(text.len())]
}

/// The name in a line such as `[30-0]` or `["a b"] # remark`.
pub fn table_name(line: &str) -> Option<&str> {
    let inside = line.strip_prefix('[')?.trim_start();
    let (name, rest) = match inside.chars().next()? {
        quote @ ('"' | '\'') => inside[1..].split_once(quote)?,
        _ => inside.split_at(inside.find([']', '[', ',', '"', '\'', '#'])?),
    };
    let after = rest.trim_start().strip_prefix(']')?.trim_start();
    (!name.is_empty() && (after.is_empty() || after.starts_with('#'))).then(|| name.trim_end())
}

/// The key that a line of TOML gives a value, without its quotes.
pub fn key_of(line: &str) -> Option<&str> {
    let is_bare = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
    let (key, rest) = match line.as_bytes().first()? {
        &quote @ (b'"' | b'\'') => line[1..].split_once(char::from(quote))?,
        _ => line.split_at(line.bytes().take_while(is_bare).count()),
    };
    (!key.is_empty() && rest.trim_ascii_start().starts_with('=')).then_some(key)
}

/// The start of the line, if the `[` at `at` opens a hand's table. If the text ends too soon to tell,
/// the `[` counts only when the text `is_whole`.
pub fn table_start(text: &[u8], at: usize, is_whole: bool) -> Option<usize> {
    let mut before = &text[..at];
    while let [rest @ .., b' ' | b'\t'] = before {
        before = rest;
    }
    // Files joined end to end keep their BOMs.
    let before = before.strip_suffix("\u{feff}".as_bytes()).unwrap_or(before);
    matches!(before, [] | [.., b'\n' | b'\r']).then_some(())?;
    let line = rest_of_line(&text[at..]);
    let (below, line) = (&text[at + line.len()..], String::from_utf8_lossy(line));
    // PHH starts the fields that users add with `_`, so `[1._notes]` is part of the hand `[1]`.
    let is_part = table_name(&line)?.contains("._") && !line.contains(['"', '\'']);
    (!is_part && !is_within_value(below).unwrap_or(!is_whole)).then_some(before.len())
}

/// Whether a line lies inside an array or a string; `None` if the text ends too soon to tell. Only the
/// text `below` the line is used, since the text above could be broken.
fn is_within_value(mut below: &[u8]) -> Option<bool> {
    let mut is_first = true;
    for _ in 0..LOOKAHEAD_LINES {
        below = below.trim_ascii_start();
        let line = rest_of_line(below);
        below = &below[line.len()..];
        match line {
            [] => return None,
            [b'#', ..] if is_first => continue,
            [b']' | b',', ..] if is_first => return Some(true),
            _ if line.starts_with(b"variant ") => return Some(false),
            _ => is_first = false,
        }
        let line = String::from_utf8_lossy(line);
        let key = lines(&line).next().and_then(key_of);
        if key == Some("variant") || line.contains("\"\"\"") || line.contains("'''") {
            return Some(key.is_none());
        }
    }
    Some(false)
}

/// The site, and the hand's number, in a line such as `PokerStars Hand #17: …`.
#[inline]
pub fn site_and_id(line: &str) -> Option<(&'static str, &str)> {
    let mut headers = HEADERS.iter();
    let (site, rest) =
        headers.find_map(|&(start, site)| Some((site, line.after(start)?.strip_prefix('#')?)))?;
    Some((
        site,
        &rest[..rest.bytes().take_while(u8::is_ascii_alphanumeric).count()],
    ))
}

/// The start of the header, if the `#` at `at` is in one. A header may start in mid-line, after a hand
/// that was cut off, but not in chat.
pub fn header_start(text: &[u8], at: usize) -> Option<usize> {
    // A header's `#` follows `Hand` or `Game`. This quickly rules out `Seat #` and `Tournament #`.
    matches!(text[..at], [.., b'd' | b'e' | b'D' | b'E', b' ']).then_some(())?;
    let start = HEADERS
        .iter()
        .find_map(|(header, _)| text[..at].before(header))?
        .len();
    let is_chat = || {
        // No chat is over 1,000 bytes, and searching all of a long line for each header would be
        // quadratic.
        let near = &text[start.saturating_sub(1000)..start];
        let before = &near[memrchr2(b'\n', b'\r', near).map_or(0, |end| end + 1)..];
        let after = rest_of_line(&text[at..text.len().min(at + 1000)]);
        let has_said = memmem::find(&before.to_ascii_lowercase(), b" said, \"").is_some();
        has_said && after.trim_ascii_end().ends_with(b"\"")
    };
    (matches!(text[..start], [] | [.., b'\n']) || !is_chat()).then_some(start)
}
