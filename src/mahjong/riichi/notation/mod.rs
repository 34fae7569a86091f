//! Reads tiles, melds and situations as logs and programs write them.

mod kanji;
mod melds;
mod mpsz;
mod words;

use std::str::FromStr;

pub use words::FLAG_NAMES;

use super::tile::{HONOUR_SUIT, KINDS, SUIT_LETTERS};
use super::{Error, Flags, Tile, Tiles, WinBy, Wind};
use crate::mahjong::single_suit;

/// The honours as mjai writes them, in the order of `1z` to `7z`.
const HONOUR_LETTERS: [u8; 7] = *b"ESWNPFC";

fn is_separator(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || b",;|+[]()'\"".contains(byte)
}

/// `text` without the separators around it; empty if it only marks a missing value.
#[inline]
pub fn bare(mut text: &[u8]) -> &[u8] {
    while let [first, rest @ ..] = text
        && !first.is_ascii_alphanumeric()
        && is_separator(first)
    {
        text = rest;
    }
    while let [rest @ .., last] = text
        && !last.is_ascii_alphanumeric()
        && is_separator(last)
    {
        text = rest;
    }
    match text {
        b"-" | b"NA" | b"\xE2\x80\x94" => b"",
        _ => text,
    }
}

impl Tiles {
    /// Reads UTF-8 text, as `parse` does: mpsz, spaced or not, mjai, kanji or Unicode tiles.
    pub fn from_bytes(text: &[u8]) -> Result<Self, Error> {
        Self::from_mpsz(text).map_or_else(|| Self::from_any_notation(text), Ok)
    }

    /// The fast path for a cell of indicators, which is mostly empty or one tile such as `3p`.
    #[inline(always)]
    pub(crate) fn at_most_one(text: &[u8]) -> Option<Self> {
        match text {
            [] => Some(Self::default()),
            _ => Tile::from_pair(text).map(Self::from),
        }
    }

    pub(crate) fn from_any_notation(text: &[u8]) -> Result<Self, Error> {
        let (mut tiles, mut rest) = (Self::default(), bare(text));
        while !rest.is_empty() {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let after = match digits {
                0 => tiles.read_symbol(rest)?,
                _ => tiles.read_suited(&rest[..digits], &rest[digits..])?,
            };
            let after = after.map_or_else(|| tiles.read_kanji(rest), |after| Ok(Some(after)))?;
            rest = after.ok_or_else(|| Error::unreadable("a tile", rest))?;
        }
        Ok(tiles)
    }

    /// Adds `digits` of the suit that `rest` starts with, and gives the text after it.
    #[inline(always)]
    fn read_suited<'a>(
        &mut self,
        digits: &[u8],
        rest: &'a [u8],
    ) -> Result<Option<&'a [u8]>, Error> {
        let (letter, is_red, rest) = match (digits, rest) {
            (b"5", [letter, b'r', rest @ ..]) => (letter, true, rest),
            (_, [letter, rest @ ..]) => (letter, false, rest),
            (_, []) => return Ok(None),
        };
        let is_letter = |&known: &u8| known == letter | 0x20;
        let Some(suit) = SUIT_LETTERS.iter().position(is_letter) else {
            return Ok(None);
        };
        for number in digits.iter().map(|digit| digit - b'0') {
            if suit == HONOUR_SUIT && (is_red || !(1..=7).contains(&number)) {
                return Ok(None);
            }
            match number {
                0 => self.add(suit, 5, true)?,
                _ => self.add(suit, number, is_red)?,
            }
        }
        Ok(Some(rest))
    }

    /// Adds an honour's letter or a Unicode tile, or passes a separator, and gives the text after it.
    fn read_symbol<'a>(&mut self, text: &'a [u8]) -> Result<Option<&'a [u8]>, Error> {
        let (suit, number, rest) = match text {
            [first, rest @ ..] if is_separator(first) => return Ok(Some(rest)),
            // A no-break space, or the selector that follows the red dragon as an emoji.
            [0xC2, 0xA0, rest @ ..] | [0xEF, 0xB8, 0x8E | 0x8F, rest @ ..] => {
                return Ok(Some(rest));
            }
            // From U+1F000: winds, dragons from red to white, characters, bamboo, circles.
            [0xF0, 0x9F, 0x80, last @ 0x80..=0xA1, rest @ ..] => match last - 0x80 {
                at @ 0..4 => (HONOUR_SUIT, at + 1, rest),
                at @ 4..7 => (HONOUR_SUIT, 11 - at, rest),
                at => ([0, 2, 1][usize::from(at - 7) / 9], (at - 7) % 9 + 1, rest),
            },
            [first, rest @ ..]
                if let Some(at) = HONOUR_LETTERS.iter().position(|known| known == first) =>
            {
                (HONOUR_SUIT, at as u8 + 1, rest)
            }
            _ => return Ok(None),
        };
        self.add(suit, number, false).map(|()| Some(rest))
    }

    /// The tiles of a hand of bare digits, in the suit of characters (`m`).
    pub(crate) fn from_single_suit(digits: single_suit::TileCounts) -> Result<Self, Error> {
        let mut tiles = Self::default();
        let mut numbers = digits.numbers().ok_or(Error::TileCount(digits.len()))?;
        numbers.try_for_each(|number| tiles.add(0, number, false))?;
        Ok(tiles)
    }
}

impl Tile {
    /// The fast path for a tile that is a digit and a letter, and is no red five.
    #[inline(always)]
    fn from_pair(text: &[u8]) -> Option<Self> {
        let &[digit @ b'1'..=b'9', letter] = text else {
            return None;
        };
        let tile = Self::new(mpsz::suit_of(letter), digit - b'0');
        (tile.0 < KINDS).then_some(tile)
    }

    /// Reads one tile in any notation, as `parse` does.
    #[inline]
    pub fn from_bytes(text: &[u8]) -> Result<Self, Error> {
        if let Some(tile) = Self::from_pair(text) {
            return Ok(tile);
        }
        let tiles = Tiles::from_bytes(text)?;
        let only = tiles.kinds().next().filter(|_| tiles.len() == 1);
        only.ok_or_else(|| Error::unreadable("one tile", text))
    }
}

macro_rules! from_str_by_bytes {
    ($($type:ty),*) => {$(
        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                Self::from_bytes(text.as_bytes())
            }
        }
    )*};
}
from_str_by_bytes!(Tile, Tiles, Wind, WinBy, Flags);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mahjong::riichi::Hand;

    #[test]
    fn every_notation_reads_the_same() {
        for text in [
            "19m 46p 0p 28S 1567z",
            "1m9m4p5pr6p2s8sEPFC",
            "19m 4p r5p 6p 28s 東白發中",
            "19m4r56p28s1567z",
            "一九萬、四筒赤五筒六筒　2索8索東白発中",
            "['1m','9m','4p','0p','6p','2s','8s','E','P','F','C']",
        ] {
            assert_eq!(
                text.parse::<Tiles>().unwrap().to_string(),
                "19m406p28s1567z"
            );
        }
        let unicode = "🀇🀏🀙🀡🀐🀘🀀🀁🀂🀃🀆🀅🀄\u{fe0f}";
        assert_eq!(
            unicode.parse::<Tiles>().unwrap().to_string(),
            "19m19p19s1234567z"
        );
        assert_eq!(
            Hand::new("1m", "PON:E E E, chi:🀇🀈🀉").unwrap(),
            Hand::new("1m", "pon:111z chi:312m").unwrap()
        );
    }

    #[test]
    fn what_is_no_tile_is_quoted() {
        for (text, bad) in [
            ("123m8z", "8z"),
            ("0z", "0z"),
            ("123m45", "45"),
            ("1m x", "x"),
            ("4mr", "r"),
            ("r4m", "r4m"),
            ("1m一二", "一二"),
        ] {
            assert_eq!(
                text.parse::<Tiles>().unwrap_err().to_string(),
                format!("not a tile: {bad:?}")
            );
        }
    }
}
