//! Tells a log's format, and where each of its hands starts.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::{self, Finder};
use memchr::{memchr2, memrchr2};

use super::error::lines_in;
use super::words::lines;
use super::{Error, Record, phh, site};

/// The formats that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// PHH with one hand, as in a `.phh` file.
    Phh,
    /// PHH with a table for each hand, as in a `.phhs` file.
    Phhs,
    /// The text of PokerStars and GGPoker.
    Site,
}

const HEADERS: [&str; 6] = [
    "PokerStars Hand ",
    "Poker Hand ",
    "PokerStars Zoom Hand ",
    "PokerStars Game ",
    "PokerStars Home Game Hand ",
    "PokerStars Home Game ",
];
const BOM: char = '\u{feff}';

impl Format {
    /// The format of a log that starts with this text.
    pub fn of(text: &str) -> Option<Self> {
        let mut has_table = false;
        for line in lines(text).map(|line| line.trim_start_matches([' ', '\t', BOM])) {
            has_table |= table_name(line).is_some();
            if has_key(line, "variant") || has_key(line, "actions") {
                let is_alone = !has_table
                    && lines(text)
                        .filter(|line| has_key(line, "variant"))
                        .nth(1)
                        .is_none();
                return Some(if is_alone { Self::Phh } else { Self::Phhs });
            } else if HEADERS.iter().any(|start| line.starts_with(start))
                && header_id(line).is_some()
            {
                return Some(Self::Site);
            }
        }
        None
    }

    /// Reads each hand of a log. A bad one does no harm to the next.
    pub fn hands(self, log: &str) -> impl Iterator<Item = Result<Record<'_>, Error>> {
        let (mut rest, mut line) = (log, 1);
        std::iter::from_fn(move || {
            let Range { start, end } = self.first_hand(rest.as_bytes())?;
            let lines_to =
                |offset: usize| line + lines_in(&rest.as_bytes()[..offset], &rest[..end]);
            let read = self.read(&rest[start..end], lines_to(start));
            (line, rest) = (lines_to(end), &rest[end..]);
            Some(read)
        })
    }

    /// Reads one hand.
    pub(crate) fn read(self, text: &str, first_line: u64) -> Result<Record<'_>, Error> {
        let mut record = Record::blank(text, first_line);
        let read = match self {
            Self::Phh | Self::Phhs => phh::read(&mut record),
            Self::Site => site::read(&mut record),
        };
        read.map_err(|flaw| flaw.into_error(text, first_line))?;
        Ok(record)
    }

    /// What a hand calls itself. One that is a file of its own does not.
    pub(crate) fn id(self, hand: &str) -> Option<&str> {
        let first = lines(hand).next().unwrap_or_default();
        match self {
            Self::Phh => None,
            Self::Phhs => table_name(first).or(Some("")),
            Self::Site => header_id(first).or(Some("")),
        }
    }

    /// Where the first hand is in text that ends with a whole one. Lines that resemble a hand count as
    /// one even without a start, so that they become an error and are not lost.
    pub(crate) fn first_hand(self, text: &[u8]) -> Option<Range<usize>> {
        let mut starts = self.starts(text);
        let start = starts.next().unwrap_or(text.len());
        if start > 0 && resembles_hand(&text[..start]) {
            let blank = text.len() - text.trim_ascii_start().len();
            return Some(blank..start);
        }
        let hand = &text[start..starts.next().unwrap_or(text.len())];
        let len = if self == Self::Site {
            summary_end(hand)
        } else {
            hand.len()
        };
        (len > 0).then_some(start..start + len)
    }

    /// Where the last hand starts, as far as whole lines show.
    pub(crate) fn last_start(self, text: &[u8]) -> usize {
        let whole = memrchr2(b'\n', b'\r', text).unwrap_or(0);
        self.starts(&text[..whole]).next_back().unwrap_or(0)
    }

    fn starts(self, text: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
        let mark = if self == Self::Site { b'#' } else { b'[' };
        memchr::memchr_iter(mark, text).filter_map(move |at| match self {
            Self::Phh => None,
            Self::Phhs => table_start(text, at),
            Self::Site => header_start(text, at),
        })
    }
}

fn rest_of_line(text: &[u8]) -> &[u8] {
    &text[..memchr2(b'\n', b'\r', text).unwrap_or(text.len())]
}

fn has_key(line: &str, key: &str) -> bool {
    let rest = line
        .trim_start_matches([' ', '\t', '"', '\''])
        .strip_prefix(key);
    rest.is_some_and(|rest| {
        rest.trim_start_matches([' ', '\t', '"', '\''])
            .starts_with('=')
    })
}

/// The name in a line such as `[30-0]` or `["a b"] # remark`.
pub(super) fn table_name(line: &str) -> Option<&str> {
    let inside = line
        .trim_start_matches([' ', '\t', BOM])
        .strip_prefix('[')?
        .trim_start();
    let (name, rest) = match inside.chars().next()? {
        quote @ ('"' | '\'') => inside[1..].split_once(quote)?,
        _ => inside.split_at(inside.find([']', '[', ',', '"', '\'', '#'])?),
    };
    let after = rest.trim_start().strip_prefix(']')?.trim_start();
    (!name.is_empty() && (after.is_empty() || after.starts_with('#'))).then(|| name.trim_end())
}

/// The start of the line, if the `[` at `at` opens a table.
fn table_start(text: &[u8], at: usize) -> Option<usize> {
    let indent = text[..at]
        .iter()
        .rev()
        .take_while(|byte| matches!(byte, b' ' | b'\t'))
        .count();
    let before = &text[..at - indent];
    // Files joined end to end keep their BOMs.
    let before = before.strip_suffix("\u{feff}".as_bytes()).unwrap_or(before);
    matches!(before, [] | [.., b'\n' | b'\r']).then_some(())?;
    let line = String::from_utf8_lossy(rest_of_line(&text[at..]));
    // PHH starts the fields that users add with `_`, so `[1._notes]` is part of the hand `[1]`.
    let is_part = table_name(&line)?.contains("._") && !line.contains(['"', '\'']);
    (!is_part).then_some(before.len())
}

pub(super) fn header_id(line: &str) -> Option<&str> {
    let rest = HEADERS
        .iter()
        .find_map(|start| line.strip_prefix(start)?.strip_prefix('#'))?;
    Some(&rest[..rest.bytes().take_while(u8::is_ascii_alphanumeric).count()])
}

/// The start of the header, if the `#` at `at` is in one. That is in mid-line after a hand that was
/// cut off, but not in chat.
fn header_start(text: &[u8], at: usize) -> Option<usize> {
    let start = HEADERS
        .iter()
        .find_map(|start| text[..at].strip_suffix(start.as_bytes()))?
        .len();
    let is_chat = || {
        // No chat is longer, and searching all of a long line for each header would take too long.
        let near = &text[start.saturating_sub(1000)..start];
        let before = &near[memrchr2(b'\n', b'\r', near).map_or(0, |end| end + 1)..];
        let after = rest_of_line(&text[at..text.len().min(at + 1000)]);
        memmem::find(before, b" said, \"").is_some() && after.trim_ascii_end().ends_with(b"\"")
    };
    (matches!(text[..start], [] | [.., b'\n']) || !is_chat()).then_some(start)
}

/// Where a hand's own lines end. Any after them may be those of a hand that has lost its header.
fn summary_end(hand: &[u8]) -> usize {
    const STARTS: [&str; 8] = [
        "Seat ",
        "Board ",
        "Hand was ",
        "FIRST ",
        "SECOND ",
        "THIRD ",
        "FOURTH ",
        "No low ",
    ];
    static TOTAL: LazyLock<Finder> = LazyLock::new(|| Finder::new("Total pot "));
    let starts_line = |&at: &usize| matches!(hand[..at], [.., b'\n' | b'\r']);
    let Some(total) = TOTAL.find_iter(hand).find(starts_line) else {
        return hand.len();
    };
    let mut end = total + rest_of_line(&hand[total..]).len() + 1;
    let mut next = end;
    while let Some(rest) = hand.get(next..) {
        let line = rest_of_line(rest);
        next += line.len() + 1;
        // Chat and notices may stand anywhere, so only the marks of another hand end the summary.
        if STARTS
            .iter()
            .any(|start| line.starts_with(start.as_bytes()))
        {
            end = next;
        } else if ["Table '", "*** ", "Total pot "]
            .iter()
            .any(|start| line.starts_with(start.as_bytes()))
        {
            return end;
        }
    }
    hand.len()
}

/// Whether text without a start of its own is more than titles and comments.
fn resembles_hand(text: &[u8]) -> bool {
    let is_telling = |line: &str| {
        let line = line.trim_start_matches([' ', '\t', BOM]);
        let is_street =
            line.starts_with("*** ") && line.contains("CARDS") || line.starts_with("*** SUMMARY");
        let is_field = line.split_once('=').is_some_and(|(key, _)| {
            !key.is_empty()
                && key
                    .trim_end()
                    .chars()
                    .all(|c| c.is_ascii_lowercase() || c == '_')
        });
        is_street
            || is_field
            || line.starts_with("Seat ") && line.contains('(')
            || line.starts_with("Total pot")
    };
    lines(&String::from_utf8_lossy(text)).any(is_telling)
}
