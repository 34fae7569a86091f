//! Reads the cells beside a hand, which hold tiles or counts.

use super::numbers::{is_list, with_format_hint};
use crate::jobs::vocabulary::{Blank, yes_or_no};
use crate::mahjong::riichi::notation::bare;
use crate::mahjong::riichi::{Error, Tiles};
use crate::table::Reject;

/// The empty value for a cell such as `None`, `nan` or `0`, and the `error` for any other.
#[cold]
pub fn none_if_empty<T: Default>(cell: &[u8], error: Error) -> Result<T, Error> {
    let is_empty = Blank::of(cell) == Some(Blank::Empty) || yes_or_no(cell) == Some(false);
    is_empty.then(T::default).ok_or(error)
}

/// Adds the tiles in a cell that holds some `part` of what lies on the table.
#[inline(always)]
pub fn add_tiles(all: &mut Tiles, cell: &[u8], part: &str) -> Result<(), Reject> {
    match Tiles::at_most_one(cell) {
        Some(first) if all.len() == 0 => *all = first,
        _ => add_any_tiles(all, cell)
            .map_err(|error| with_format_hint(error.into(), cell).within(part))?,
    }
    Ok(())
}

fn add_any_tiles(all: &mut Tiles, cell: &[u8]) -> Result<(), Error> {
    let more = Tiles::from_bytes(cell).or_else(|error| none_if_empty(cell, error))?;
    *all = all.join(&more)?;
    Ok(())
}

/// The count in a cell, or 0 for a cell such as `None` or `nan`.
#[inline]
pub fn read_count(cell: &[u8]) -> Result<u16, Error> {
    parse_count(cell).or_else(|error| none_if_empty(cell, error))
}

#[inline]
fn parse_count(text: &[u8]) -> Result<u16, Error> {
    match bare(text) {
        [] => Ok(0),
        digits => {
            let digits = str::from_utf8(digits.strip_suffix(b".0").unwrap_or(digits));
            let count = digits.ok().and_then(|digits| digits.parse().ok());
            count.ok_or_else(|| Error::unreadable("a count", text))
        }
    }
}

/// The count in a cell, or `None` if it is blank or no count. A yes is 1, and a no is 0.
pub fn count_in(cell: &str) -> Option<u8> {
    let cell = cell.as_bytes();
    let number = || {
        parse_count(cell)
            .ok()
            .filter(|_| !bare(cell).is_empty() && !is_list(cell))
    };
    let small = |count: u16| count.try_into().unwrap_or(u8::MAX);
    yes_or_no(cell)
        .map(u8::from)
        .or_else(|| number().map(small))
}

#[inline]
pub fn read_kita(cell: &[u8]) -> Result<u8, Reject> {
    let count = read_count(cell).map_err(|error| Reject::from(error).within("kita"))?;
    Ok(count.try_into().unwrap_or(u8::MAX))
}
