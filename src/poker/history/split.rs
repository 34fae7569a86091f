//! Tells a log's format, and where each of its hands starts.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use memchr::memrchr2;

use super::error::lines_in;
use super::headings::{header_id, header_start, rest_of_line, table_name, table_start, unindented};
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

impl Format {
    /// The format of a log that starts with this text.
    pub fn of(text: &str) -> Option<Self> {
        let mut has_table = false;
        for line in lines(text).map(unindented) {
            has_table |= table_name(line).is_some();
            if has_key(line, "variant") || has_key(line, "actions") {
                let mut variants = lines(text).filter(|line| has_key(line, "variant"));
                let is_alone = !has_table && variants.nth(1).is_none();
                return Some(if is_alone { Self::Phh } else { Self::Phhs });
            } else if header_id(line).is_some() {
                return Some(Self::Site);
            }
        }
        None
    }

    /// Reads each hand of a log. A bad hand does no harm to the next.
    pub fn hands(self, log: &str) -> impl Iterator<Item = Result<Record<'_>, Error>> {
        let (mut rest, mut line) = (log, 1);
        std::iter::from_fn(move || {
            let Range { start, end } = self.first_hand(rest.as_bytes())?;
            let lines_to = |at: usize| line + lines_in(&rest.as_bytes()[..at], &rest[..end]);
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

    /// The id that a hand gives itself. A hand that is a file of its own has none.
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
        let len = match self {
            Self::Site => summary_end(hand),
            Self::Phh | Self::Phhs => hand.len(),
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

fn has_key(line: &str, key: &str) -> bool {
    const AROUND_KEY: [char; 4] = [' ', '\t', '"', '\''];
    let rest = line.trim_start_matches(AROUND_KEY).strip_prefix(key);
    rest.is_some_and(|rest| rest.trim_start_matches(AROUND_KEY).starts_with('='))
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
        let starts_with = |start: &&str| line.starts_with(start.as_bytes());
        // Chat and notices may stand anywhere, so only the marks of another hand end the summary.
        if STARTS.iter().any(starts_with) {
            end = next;
        } else if ["Table '", "*** ", "Total pot "].iter().any(starts_with) {
            return end;
        }
    }
    hand.len()
}

/// Whether text without a start of its own is more than titles and comments.
fn resembles_hand(text: &[u8]) -> bool {
    let is_telling = |line: &str| {
        let line = unindented(line);
        let is_street =
            line.starts_with("*** ") && line.contains("CARDS") || line.starts_with("*** SUMMARY");
        let is_letter = |c: char| c.is_ascii_lowercase() || c == '_';
        let key = line.split_once('=').map_or("", |(key, _)| key);
        let is_field = !key.is_empty() && key.trim_end().chars().all(is_letter);
        is_street
            || is_field
            || line.starts_with("Seat ") && line.contains('(')
            || line.starts_with("Total pot")
    };
    lines(&String::from_utf8_lossy(text)).any(is_telling)
}
