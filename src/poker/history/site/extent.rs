//! Finds where a hand ends and which hand it is, without parsing it.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::header::start_time_key;
use super::values::{is_chat, seat_line};
use crate::poker::history::caseless::Caseless;
use crate::poker::history::headings::{rest_of_line, site_and_id};
use crate::poker::history::words::lines;
use crate::poker::slices::offset_in;

pub const TOTAL: &str = "Total pot ";
/// How the lines of a summary start, other than the lines of seats.
const SUMMARY: [&str; 7] = [
    "Board [",
    "Hand was run ",
    "FIRST Board",
    "SECOND Board",
    "THIRD Board",
    "FOURTH Board",
    "No low ",
];
/// Notices about a player may come at any moment. These words end such a line.
const NOTICE_ENDINGS: [&str; 5] = [
    " leaves the table",
    " is connected",
    " is disconnected",
    " has returned",
    " is sitting out",
];
/// Words that make a line a notice wherever they stand in it.
const NOTICES: [&str; 5] = [
    " joins the table at seat #",
    " has timed out",
    " was removed from the table",
    " finished the tournament",
    " wins the tournament",
];

/// The offset just past the `Total pot` line and its line end; `None` if the hand is cut off before
/// that.
pub fn total_end(hand: &str) -> Option<usize> {
    static USUAL: LazyLock<Finder> = LazyLock::new(|| Finder::new("\nTotal pot "));
    let in_any_spelling = || {
        Some(offset_in(
            hand,
            lines(hand).find(|line| line.opens_with(TOTAL))?,
        ))
    };
    let start = USUAL
        .find(hand.as_bytes())
        .map(|before| before + 1)
        .or_else(in_any_spelling)?;
    let end = start + rest_of_line(&hand.as_bytes()[start..]).len() + 1;
    (end <= hand.len()).then_some(end)
}

/// The length of the hand in a text that runs from its header to the next. A whole hand ends with its
/// summary.
pub fn hand_len(text: &str) -> usize {
    let Some(mut end) = total_end(text) else {
        return cut_off_len(text);
    };
    if let Some(other) = second_table(&text[..end]) {
        return cut_off_len(&text[..other]);
    }
    let mut seats = 0u64;
    for line in lines(&text[end..]) {
        // A seat that comes again, or has a stack, belongs to a following hand that has lost its
        // header.
        let is_own = match seat_line(line) {
            Some((number, rest)) => {
                let before = seats;
                seats |= 1 << (number % 64);
                seats != before && rest.before(" in chips)").is_none()
            }
            None => SUMMARY.iter().any(|start| line.opens_with(start)),
        };
        if !(is_own || is_chat(line) || is_notice(line)) {
            break;
        }
        end = end_of(text, line);
    }
    end
}

fn is_notice(line: &str) -> bool {
    NOTICE_ENDINGS
        .iter()
        .any(|words| line.before(words).is_some())
        || NOTICES.iter().any(|notice| line.has(notice))
}

/// Where a line of the text ends, after its line end.
fn end_of(text: &str, line: &str) -> usize {
    let start = offset_in(text, line);
    let end = start + rest_of_line(&text.as_bytes()[start..]).len() + 1;
    end.min(text.len())
}

/// The start of a second `Table …` line. It shows that the hand is cut off, and that a hand with an
/// unknown header follows.
fn second_table(hand: &str) -> Option<usize> {
    let bytes = hand.as_bytes();
    let table_line = |mark: usize| {
        rest_of_line(&bytes[mark..])
            .trim_ascii_end()
            .before(" is the button")?;
        let start = memchr::memrchr2(b'\n', b'\r', &bytes[..mark])? + 1;
        let is_table = bytes[start..].trim_ascii_start().opens_with("Table ");
        is_table.then_some(start)
    };
    // The first `#` is the header's.
    let mut tables = memchr::memchr_iter(b'#', bytes)
        .skip(1)
        .filter_map(table_line);
    let first = tables.next()?;
    tables.find(|&start| start != first)
}

/// The length of a hand that is cut off. It ends at the first run of blank lines longer than the run
/// after its header.
#[cold]
fn cut_off_len(text: &str) -> usize {
    let gap = |(above, below): (&str, &str)| {
        let blanks = &text.as_bytes()[offset_in(text, above) + above.len()..offset_in(text, below)];
        let ends = [b'\n', b'\r'].map(|end| memchr::memchr_iter(end, blanks).count());
        (ends[0].max(ends[1]), end_of(text, above))
    };
    let mut gaps = lines(text).zip(lines(text).skip(1)).map(gap);
    let usual = gaps.next().map_or(0, |(usual, _)| usual);
    let wider = gaps.find(|&(gap, _)| gap > usual);
    wider.map_or(text.len(), |(_, end)| end)
}

/// What all copies of a hand have in common: its site, its id and the second at which it began.
pub fn identity(hand: &str) -> Option<(&'static str, &str, u64)> {
    let (site, id) = site_and_id(hand).filter(|(_, id)| !id.is_empty())?;
    Some((site, id, start_time_key(lines(hand).next()?)))
}
