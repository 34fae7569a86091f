//! Detects a log's format, and cuts the log into items: hands, and the stretches of other text between
//! them.

use std::ops::Range;

use memchr::memrchr2;

use super::caseless::Caseless;
use super::error::Fault;
use super::headings::{header_start, key_of, site_and_id, table_name, table_start};
use super::words::{count_line_ends, lines};
use super::{Error, Record, phh, site};
use crate::poker::slices::offset_in;

/// Other text that reaches this length may be cut anywhere, so that it never exceeds the limit on an
/// item.
const LONG_STRETCH: usize = 256 << 10;
/// More bytes than any header has before its `#`.
const HEADER_BYTES: usize = 64;

/// The formats that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// PHH with one hand, as in a `.phh` file.
    Phh,
    /// PHH with a table for each hand, as in a `.phhs` file.
    Phhs,
    /// The text of PokerStars, GGPoker and Betfair.
    Site,
}

impl Format {
    /// The format of a log that starts with this text.
    pub fn of(text: &str) -> Option<Self> {
        let mut has_table = false;
        for line in lines(text) {
            has_table |= table_name(line).is_some();
            if has_required_key(line) {
                let mut variants = lines(text).filter(|&line| key_of(line) == Some("variant"));
                let is_alone = !has_table && variants.nth(1).is_none();
                return Some(if is_alone { Self::Phh } else { Self::Phhs });
            } else if site_and_id(line).is_some() {
                return Some(Self::Site);
            }
        }
        None
    }

    /// Whether a text opens as only a log does. A table may have a hand's header as its title, or
    /// whole hands in its cells.
    pub(crate) fn is_plainly_log(text: &str) -> bool {
        let is_said = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
        let mut first = lines(text).filter(is_said).take(32);
        match first.next() {
            Some(line) if site_and_id(line).is_some() => {
                first.any(|line| line.starts_with("Seat ") && line.contains(" in chips"))
            }
            Some(line) if table_name(line).is_some() || has_required_key(line) => {
                first.any(has_required_key)
            }
            _ => false,
        }
    }

    /// Reads each hand of a log. A bad hand does no harm to the next, and a stretch of other text
    /// gives one error.
    pub fn hands(self, log: &str) -> impl Iterator<Item = Result<Record<'_>, Error>> {
        let (mut rest, mut line) = (log, 1);
        std::iter::from_fn(move || {
            let Range { start, end } = self.first_item(rest)?;
            let lines_to = |at: usize| line + count_line_ends(&rest.as_bytes()[..at], &rest[..end]);
            let read = self.read(&rest[start..end], lines_to(start));
            (line, rest) = (lines_to(end), &rest[end..]);
            Some(read)
        })
    }

    /// Reads one hand.
    pub(crate) fn read(self, text: &str, first_line: u64) -> Result<Record<'_>, Error> {
        let mut record = Record::blank(text, first_line);
        let read = match self {
            _ if !self.is_hand(text) => {
                let cause = "text that is no part of a hand, up to the next hand that is known";
                Err(Fault::Unreadable.because(cause).at(0))
            }
            Self::Phh | Self::Phhs => phh::read(&mut record),
            Self::Site => site::read(&mut record),
        };
        read.map_err(|flaw| flaw.into_error(text, first_line))?;
        Ok(record)
    }

    /// Whether an item is a hand, however broken, rather than other text.
    pub(crate) fn is_hand(self, item: &str) -> bool {
        match self {
            Self::Site => site_and_id(item).is_some(),
            Self::Phhs if lines(item).next().and_then(table_name).is_some() => true,
            Self::Phh | Self::Phhs => lines(item).any(has_required_key),
        }
    }

    /// The id in a hand's header or table name, which is empty for other text. `None` for the lone hand
    /// of a `.phh`, which is named after its file.
    pub(crate) fn id(self, item: &str) -> Option<&str> {
        match self {
            Self::Phh => (!self.is_hand(item)).then_some(""),
            Self::Phhs => lines(item).next().and_then(table_name).or(Some("")),
            Self::Site => Some(site_and_id(item).map_or("", |(_, id)| id)),
        }
    }

    /// The range of the first item. The text must end with a whole item.
    pub(crate) fn first_item(self, text: &str) -> Option<Range<usize>> {
        let mut starts = self.starts(text.as_bytes(), true);
        let start = starts.next().unwrap_or(text.len());
        let above = &text[..start];
        let Some(first) = lines(above).find(|line| !self.is_filler(line)) else {
            let hand = &text[start..starts.next().unwrap_or(text.len())];
            return (!hand.is_empty()).then(|| start..start + self.hand_len(hand));
        };
        // A hand in PHH may lack a `[name]`, and then starts at its first key.
        let mut keys = lines(above).filter(|&line| key_of(line).is_some());
        let has_hand = self != Self::Site && keys.clone().any(has_required_key);
        let hand_start = keys
            .next()
            .filter(|_| has_hand)
            .map(|key| offset_in(text, key));
        let first = offset_in(text, first);
        Some(if hand_start == Some(first) {
            first..first + self.hand_len(&above[first..])
        } else {
            first..hand_start.unwrap_or(start)
        })
    }

    /// The length of the hand in a text that runs from its start to the next hand's start.
    fn hand_len(self, text: &str) -> usize {
        match self {
            Self::Site => site::hand_len(text),
            Self::Phh | Self::Phhs => phh::hand_len(text),
        }
    }

    /// Whether a line is blank, a comment, or a separator or title that archives and mails put around
    /// hands.
    fn is_filler(self, line: &str) -> bool {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c.is_control());
        let numbered = line
            .strip_prefix("***")
            .map(|line| line.trim_matches(['*', ' ']));
        let number = numbered.and_then(|inside| inside.strip_prefix('#'));
        line.is_empty()
            || number.is_some_and(|number| number.trim_start().parse::<u64>().is_ok())
            || line.opens_with("Transcript for ") && line.has(" requested by ")
            || self != Self::Site && line.starts_with('#')
    }

    /// The end of the last item that is sure to be whole. A long stretch of other text counts as whole,
    /// and the caller must skip its continuation.
    pub(crate) fn last_end(self, text: &[u8]) -> usize {
        let whole = memrchr2(b'\n', b'\r', text).unwrap_or(0);
        let last_start = self.starts(&text[..whole], false).next_back().unwrap_or(0);
        let last = &text[last_start..];
        if last.len() < LONG_STRETCH {
            return last_start;
        }
        let unsure = self.starts(last, true).find(|&start| start > 0);
        let mut characters = last[..unsure.unwrap_or(last.len() - HEADER_BYTES)].utf8_chunks();
        let last = characters.next().map_or("", |chunk| chunk.valid());
        let mut tail = last;
        while let Some(item) = self.first_item(tail) {
            if !self.is_hand(&tail[item.clone()]) && item.len() >= LONG_STRETCH / 2 {
                return last_start + offset_in(last, tail) + item.end;
            }
            tail = &tail[item.end..];
        }
        last_start
    }

    /// The offset of each header or `[name]`. Unless the text `is_whole`, a doubtful one near its end
    /// is left out.
    fn starts(self, text: &[u8], is_whole: bool) -> impl DoubleEndedIterator<Item = usize> {
        let mark = if self == Self::Site { b'#' } else { b'[' };
        memchr::memchr_iter(mark, text).filter_map(move |at| match self {
            Self::Phh => None,
            Self::Phhs => table_start(text, at, is_whole),
            Self::Site => header_start(text, at),
        })
    }
}

/// Whether a line has a key that every hand in PHH has.
fn has_required_key(line: &str) -> bool {
    matches!(key_of(line), Some("variant" | "actions"))
}
