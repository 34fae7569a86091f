//! Reads a hand from its cells: the concealed tiles, sets in brackets, and melds.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::Result;

use super::numbers::{
    FORMAT_FLAGS, TileFormat, could_be_numbers, has_small_numbers, with_format_hint,
};
use super::values::none_if_empty;
use crate::jobs::lookalikes::holds_melds;
use crate::jobs::vocabulary::is_blank;
use crate::mahjong::riichi::{Error, Hand, Tiles};
use crate::mahjong::single_suit::notation::negative_number;
use crate::mahjong::single_suit::{self, TileCounts};
use crate::table::{ErrorKind, Reject, Row, excerpt};

/// How a hand may be written.
#[derive(Clone, Copy, Default)]
pub struct TileNotation {
    pub bracket_calls: bool,
    /// Whether bare digits are tiles of one suit, in the forms that `mahjong` reads.
    pub allows_digits: bool,
    /// Whether the hands are known to be digits in groups, so that `111 123 55` is no list of numbers.
    pub groups_digits: bool,
    pub format: Option<TileFormat>,
}

#[derive(Clone)]
pub struct HandColumns {
    pub tiles: Vec<usize>,
    pub melds: Vec<usize>,
    pub notation: TileNotation,
}

impl HandColumns {
    /// Fills `hand` in place, since moving a hand just after writing it stalls the processor.
    #[inline(always)]
    pub fn read(&self, row: Row, hand: &mut Hand) -> Result<(), Reject> {
        *hand = match self.tiles[..] {
            [only] if let Some(tiles) = Tiles::from_mpsz(row.cell(only)) => Hand::concealing(tiles),
            _ => self
                .notation
                .hand(self.tiles.iter().map(|&at| row.cell(at)))?,
        };
        for cell in self.melds.iter().map(|&column| row.cell(column)) {
            hand.add_melds(cell)
                .or_else(|error| none_if_empty(cell, error))?;
        }
        Ok(())
    }
}

impl TileNotation {
    pub fn typed(self, concealed: &str, melds: &str) -> Result<Hand, Reject> {
        let mut hand = self.hand([&*self.spelled(concealed.as_bytes())?].into_iter())?;
        hand.add_melds(&self.spelled(melds.as_bytes())?)?;
        Ok(hand)
    }

    /// The text with its numbers as tiles, if a format says how they stand for them.
    pub fn spelled(self, text: &[u8]) -> Result<Cow<'_, [u8]>, Reject> {
        self.format
            .map_or(Ok(text.into()), |format| Ok(format.spelled(text)?.into()))
    }

    /// The number of tiles in a cell. Bare digits are tiles only if a format says so.
    pub fn count(self, cell: &str) -> Option<usize> {
        Some(
            Tiles::from_bytes(&self.spelled(cell.as_bytes()).ok()?)
                .ok()?
                .len(),
        )
    }

    /// Whether the cell `part` only repeats tiles of the cell `whole`. A part that `is_later`, such as
    /// `dora2`, may be a second copy of the first tile, so it counts as a repeat only of a longer cell.
    pub fn repeats(self, part: &str, whole: &str, is_later: bool) -> bool {
        match [part, whole].map(|cell| self.tiles_in(cell.as_bytes())) {
            [Ok(part), _] if part.len() == 0 => true,
            [Ok(part), Ok(whole)] => {
                whole.contains(&part) && (!is_later || whole.len() > part.len())
            }
            _ => is_blank(part) || whole.contains(part),
        }
    }

    pub fn holds_melds(self, cell: &str) -> bool {
        let holds = |text: Cow<[u8]>| holds_melds(&String::from_utf8_lossy(&text));
        cell.contains(':') && self.spelled(cell.as_bytes()).is_ok_and(holds)
    }

    /// The tiles of some text, whatever brackets it has.
    pub fn tiles_in(self, text: &[u8]) -> Result<Tiles, Reject> {
        self.tiles([&*self.spelled(text)?].into_iter())
    }

    fn tiles<'a>(self, cells: impl Iterator<Item = &'a [u8]> + Clone) -> Result<Tiles, Reject> {
        let join = |all: Tiles, cell| all.join(&Tiles::from_bytes(cell)?);
        // In `123s456` the last digits lack their suit, so text with any suit is never bare digits.
        let has_suit = |cell: &[u8]| cell.iter().any(|byte| b"mpsMPS".contains(byte));
        let error = match cells.clone().try_fold(Tiles::default(), join) {
            Err(error) if !cells.clone().any(has_suit) => error,
            read => return Ok(read?),
        };
        let joined = || Vec::from_iter(cells.clone()).join(&b' ');
        if !self.allows_digits {
            return Err(with_format_hint(error.into(), &joined()));
        }
        if !self.groups_digits
            && cells.clone().all(has_small_numbers)
            && could_be_numbers(&joined())
        {
            return Err(Reject::new(
                ErrorKind::Syntax,
                numbers_or_digits("the tiles"),
            ));
        }
        match cells
            .clone()
            .try_fold(TileCounts::default(), TileCounts::and)
        {
            Ok(digits) if matches!(error, Error::Unreadable { .. }) => {
                Ok(Tiles::from_single_suit(digits)?)
            }
            Err(rounded @ single_suit::Error::Rounded(_)) => Err(rounded.into()),
            Err(negative) if negative_number(&joined()).is_some() => Err(negative.into()),
            _ => Err(error.into()),
        }
    }

    fn hand<'a>(self, cells: impl Iterator<Item = &'a [u8]> + Clone) -> Result<Hand, Reject> {
        let all = self.tiles(cells.clone())?;
        let brackets = |cell| memchr::memchr2_iter(b'(', b'[', cell);
        let mut openings = cells.clone().flat_map(brackets);
        let is_list = || {
            let mut cells = cells.clone().map(<[u8]>::trim_ascii);
            matches!(cells.next(), Some([b'(' | b'[', .., b')' | b']'])) && cells.next().is_none()
        };
        if openings.next().is_none() || openings.next().is_none() && is_list() {
            return Ok(Hand::concealing(all));
        }
        self.with_brackets(all, Vec::from_iter(cells).join(&b' '))
    }

    /// Reads a hand whose `text` has brackets, which may mark calls. `all` is every tile in the text.
    fn with_brackets(self, all: Tiles, text: Vec<u8>) -> Result<Hand, Reject> {
        let read = |group: Range<usize>| Some((self.tiles_in(&text[group.clone()]).ok()?, group));
        let groups: Vec<_> = innermost_brackets(&text).filter_map(read).collect();
        let is_call = |(tiles, _): &&(Tiles, _)| tiles.is_set() && tiles.len() < all.len();
        let (calls, others): (Vec<_>, Vec<_>) = groups.iter().partition(is_call);
        if self.bracket_calls {
            let mut concealed = text.clone();
            for (_, call) in &calls {
                concealed[call.clone()].fill(b' ');
            }
            let mut hand = Hand::concealing(self.tiles_in(&concealed)?);
            for (tiles, call) in calls {
                hand.add_call(tiles, &text[call.clone()])?;
            }
            return Ok(hand);
        }
        // Nobody calls a pair, so brackets of one kind around every part can only group.
        let is_alike =
            |(_, group): &(_, Range<usize>)| text[group.start] == text[groups[0].1.start];
        let only_group = groups.iter().map(|(tiles, _)| tiles.len()).sum::<usize>() == all.len()
            && matches!(
                others.iter().map(|(tiles, _)| tiles.len()).max(),
                Some(..=2)
            )
            && groups.iter().all(is_alike);
        let Some((_, call)) = calls.first().filter(|_| !only_group) else {
            return Ok(Hand::concealing(all));
        };
        let cause = format!(
            "the brackets of {} may mean a call or only grouping; add --bracket-calls to read \
             them as open melds, or remove them",
            excerpt(&String::from_utf8_lossy(&text[call.clone()]))
        );
        Err(Reject::new(ErrorKind::Syntax, cause))
    }
}

/// The advice for `tiles` that could be numbers from 0 as well as bare digits.
pub fn numbers_or_digits(tiles: &str) -> String {
    format!(
        "{tiles} could be numbers from 0; add {FORMAT_FLAGS}, or --format digits if each digit is a tile"
    )
}

/// Each pair of brackets that holds no other, with what is in it.
fn innermost_brackets(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut opening = None;
    (0..text.len()).filter_map(move |at| match text[at] {
        b'(' | b'[' => {
            opening = Some(at);
            None
        }
        b')' | b']' => opening.take().map(|start| start..at + 1),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, bracket_calls: bool) -> Option<Hand> {
        let notation = TileNotation {
            bracket_calls,
            allows_digits: true,
            ..TileNotation::default()
        };
        notation.typed(text, "").ok()
    }

    #[test]
    fn a_set_in_brackets_beside_other_tiles_needs_the_flag() {
        for (text, concealed, melds) in [
            ("234m55s(567p)", "234m55s", "chi:567p"),
            ("[111m] 22s [7777z] [3s]", "223s", "pon:111m kan:7777z"),
            (
                "[['2m','3m','5s','5s'],['P','P','P']]",
                "23m55s",
                "pon:555z",
            ),
            ("(123m)[111z](22z)", "22z", "chi:123m pon:111z"),
            ("1(234)", "1m", "chi:234m"),
        ] {
            assert_eq!(read(text, false), None, "{text}");
            assert_eq!(
                read(text, true),
                Some(Hand::new(concealed, melds).unwrap()),
                "{text}"
            );
        }
    }

    #[test]
    fn brackets_that_can_be_no_call_need_none() {
        for text in [
            "['1m','2m','3m','E','E']",
            "(123m)(11z)",
            "12m11z[3m]",
            "(12m1z)3m1z",
        ] {
            assert_eq!(
                read(text, false),
                Some(Hand::new("123m11z", "").unwrap()),
                "{text}"
            );
        }
    }
}
