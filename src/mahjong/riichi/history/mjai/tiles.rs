//! How mjai spells tiles: `1m`, `5pr` for a red five, a letter for an honour, and `?`.

use std::fmt;

use serde::Deserialize;

use crate::mahjong::riichi::error::excerpt;
use crate::mahjong::riichi::history::piece::Piece;
use crate::mahjong::riichi::tile::{HONOUR_SUIT, SUIT_LETTERS};

const HONOURS: [u8; 7] = *b"ESWNPFC";
const NONE: u8 = u8::MAX;

/// For each byte its place among the `letters`, so that reading a tile has no branch to guess.
const fn places(letters: &[u8]) -> [u8; 256] {
    let (mut places, mut at) = ([NONE; 256], 0);
    while at < letters.len() {
        places[letters[at] as usize] = at as u8;
        at += 1;
    }
    places
}
const SUIT_PLACES: [u8; 256] = places(&SUIT_LETTERS);
const HONOUR_PLACES: [u8; 256] = places(&HONOURS);

/// `None` is a tile that the log's owner could not see.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "&str")]
pub struct MjaiTile(pub Option<Piece>);

impl MjaiTile {
    #[inline]
    pub fn from_bytes(text: &[u8]) -> Option<Self> {
        let suit_of = |letter: u8| usize::from(SUIT_PLACES[usize::from(letter)]);
        let piece = match *text {
            [digit, suit] => Piece::numbered(suit_of(suit), digit.wrapping_sub(b'0')),
            [b'?'] => return Some(Self(None)),
            [letter] => Piece::numbered(
                HONOUR_SUIT,
                HONOUR_PLACES[usize::from(letter)].wrapping_add(1),
            ),
            [b'5', suit, b'r'] => Piece::numbered(suit_of(suit), 0),
            _ => None,
        };
        piece.map(|piece| Self(Some(piece)))
    }
}

impl TryFrom<&str> for MjaiTile {
    type Error = String;

    fn try_from(text: &str) -> Result<Self, String> {
        let text = text.as_bytes();
        Self::from_bytes(text).ok_or_else(|| format!("not a tile: {:?}", excerpt(text)))
    }
}

impl fmt::Display for MjaiTile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            None => out.write_str("?"),
            Some(Piece { tile, .. }) if tile.suit() == HONOUR_SUIT => {
                write!(
                    out,
                    "{}",
                    char::from(HONOURS[usize::from(tile.number() - 1)])
                )
            }
            Some(Piece { tile, is_red }) => write!(out, "{tile}{}", if is_red { "r" } else { "" }),
        }
    }
}
