//! Tells, without reading a hand, where it ends and which hand it is.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::header::instant;
use super::values::{is_chat, seat_line};
use crate::poker::history::caseless::Caseless;
use crate::poker::history::headings::{rest_of_line, site_and_id};
use crate::poker::history::words::{lines, offset_in};

pub const TOTAL: &str = "Total pot ";
/// How the lines of a summary start, but for those of its seats.
const SUMMARY: [&str; 7] = [
    "Board ",
    "Hand was ",
    "FIRST ",
    "SECOND ",
    "THIRD ",
    "FOURTH ",
    "No low ",
];
/// What the table may say of a player at any moment.
const NOTICES: [&str; 8] = [
    " joins the table at seat #",
    " leaves the table",
    " is connected",
    " is disconnected",
    " has timed out",
    " has returned",
    " is sitting out",
    " was removed from the table",
];

/// Where the line of the total ends, after its line end. A hand without that is cut off.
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

/// How much of the text from a header to the next is the hand's. It ends with its summary.
pub fn own_len(text: &str) -> usize {
    let (Some(mut end), mut last_seat) = (total_end(text), None) else {
        return text.len();
    };
    for line in lines(&text[end..]) {
        // Seats that start over, or have stacks, are those of a hand that has lost its header.
        let is_own = match seat_line(line) {
            Some((number, rest)) => {
                last_seat.replace(number) < Some(number) && rest.before(" in chips)").is_none()
            }
            None => SUMMARY.iter().any(|start| line.opens_with(start)),
        };
        if !(is_own || is_chat(line) || NOTICES.iter().any(|notice| line.has(notice))) {
            break;
        }
        let start = offset_in(text, line);
        end = text
            .len()
            .min(start + rest_of_line(&text.as_bytes()[start..]).len() + 1);
    }
    end
}

/// What all copies of a hand have in common: its site, its id and the second at which it began.
pub fn identity(hand: &str) -> Option<(&'static str, &str, u64)> {
    let (site, id) = site_and_id(hand).filter(|(_, id)| !id.is_empty())?;
    Some((site, id, instant(lines(hand).next()?)))
}
