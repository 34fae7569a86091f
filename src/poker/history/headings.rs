//! The lines that start a hand: the name of a table in PHH, and a site's header.

use memchr::{memchr2, memmem, memrchr2};

pub const HEADERS: [&str; 6] = [
    "PokerStars Hand ",
    "Poker Hand ",
    "PokerStars Zoom Hand ",
    "PokerStars Game ",
    "PokerStars Home Game Hand ",
    "PokerStars Home Game ",
];

/// A line without the spaces, tabs and BOMs at its start.
pub fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '\u{feff}'])
}

pub fn rest_of_line(text: &[u8]) -> &[u8] {
    &text[..memchr2(b'\n', b'\r', text).unwrap_or(text.len())]
}

/// The name in a line such as `[30-0]` or `["a b"] # remark`.
pub fn table_name(line: &str) -> Option<&str> {
    let inside = unindented(line).strip_prefix('[')?.trim_start();
    let (name, rest) = match inside.chars().next()? {
        quote @ ('"' | '\'') => inside[1..].split_once(quote)?,
        _ => inside.split_at(inside.find([']', '[', ',', '"', '\'', '#'])?),
    };
    let after = rest.trim_start().strip_prefix(']')?.trim_start();
    (!name.is_empty() && (after.is_empty() || after.starts_with('#'))).then(|| name.trim_end())
}

/// The start of the line, if the `[` at `at` opens a table.
pub fn table_start(text: &[u8], at: usize) -> Option<usize> {
    let mut before = &text[..at];
    while let [rest @ .., b' ' | b'\t'] = before {
        before = rest;
    }
    // Files joined end to end keep their BOMs.
    let before = before.strip_suffix("\u{feff}".as_bytes()).unwrap_or(before);
    matches!(before, [] | [.., b'\n' | b'\r']).then_some(())?;
    let line = String::from_utf8_lossy(rest_of_line(&text[at..]));
    // PHH starts the fields that users add with `_`, so `[1._notes]` is part of the hand `[1]`.
    let is_part = table_name(&line)?.contains("._") && !line.contains(['"', '\'']);
    (!is_part).then_some(before.len())
}

/// The hand's number in a line such as `PokerStars Hand #17: …`.
pub fn header_id(line: &str) -> Option<&str> {
    let mut starts = HEADERS.iter();
    let rest = starts.find_map(|start| line.strip_prefix(start)?.strip_prefix('#'))?;
    Some(&rest[..rest.bytes().take_while(u8::is_ascii_alphanumeric).count()])
}

/// The start of the header, if the `#` at `at` is in one. That is in mid-line after a hand that was
/// cut off, but not in chat.
pub fn header_start(text: &[u8], at: usize) -> Option<usize> {
    let before = |header: &&str| text[..at].strip_suffix(header.as_bytes());
    let start = HEADERS.iter().find_map(before)?.len();
    let is_chat = || {
        // No chat is longer, and searching all of a long line for each header would take too long.
        let near = &text[start.saturating_sub(1000)..start];
        let before = &near[memrchr2(b'\n', b'\r', near).map_or(0, |end| end + 1)..];
        let after = rest_of_line(&text[at..text.len().min(at + 1000)]);
        memmem::find(before, b" said, \"").is_some() && after.trim_ascii_end().ends_with(b"\"")
    };
    (matches!(text[..start], [] | [.., b'\n']) || !is_chat()).then_some(start)
}
