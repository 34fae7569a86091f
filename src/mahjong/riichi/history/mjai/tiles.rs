//! How mjai spells tiles: `1m`, `5pr` for a red five, a letter for an honour, and `?`.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{Deserialize, Deserializer, Error, Visitor};

use crate::mahjong::riichi::Tile;
use crate::mahjong::riichi::error::excerpt;
use crate::mahjong::riichi::history::piece::Piece;
use crate::mahjong::riichi::tile::{HONOUR_SUIT, mask};

const HONOURS: [u8; 7] = *b"ESWNPFC";

/// A tile in an event. `None` is a tile that the log's owner could not see.
#[derive(Clone, Copy)]
pub struct MjaiTile(pub Option<Piece>);

/// A perfect hash table of tiles. A key is the bytes of a name and its closing quote. So reading a tile
/// has no branch on its kind, which the processor could not predict.
static NAMES: LazyLock<[(u32, MjaiTile); SLOTS]> = LazyLock::new(|| {
    let plain = Tile::in_mask(mask::ALL).map(Piece::plain);
    let reds = (0..HONOUR_SUIT).map(|suit| Piece::numbered(suit, 0));
    let own = plain
        .clone()
        .map(Some)
        .chain(reds)
        .chain([None])
        .map(MjaiTile);
    let mpsz = plain.map(|piece| (piece.to_string(), MjaiTile(Some(piece))));
    // An unused slot holds a key that hashes to another slot, so nothing matches it.
    let mut names: [_; SLOTS] =
        std::array::from_fn(|at| (u32::from(at == slot(0)), MjaiTile(None)));
    for (name, tile) in own.map(|tile| (tile.to_string(), tile)).chain(mpsz) {
        let key = key_of(name.as_bytes());
        names[slot(key)] = (key, tile);
    }
    names
});
const SLOTS: usize = 256;

/// The hash function. Its factor was found by search, to give every name a slot of its own.
#[inline(always)]
fn slot(key: u32) -> usize {
    (key.wrapping_mul(0x91B7_584B) >> 24) as usize
}

fn key_of(name: &[u8]) -> u32 {
    name.iter()
        .rfold(b'"'.into(), |key, &byte| key << 8 | u32::from(byte))
}

impl MjaiTile {
    /// The tile whose name and closing quote start these bytes, and how many bytes they take.
    #[inline(always)]
    pub fn at_start(bytes: [u8; 4]) -> Option<(Self, usize)> {
        let (is_long, is_red) = (bytes[1] != b'"', bytes[2] == b'r');
        let len = 2 + usize::from(is_long) + usize::from(is_red);
        let tile = Self::of_key(u32::from_le_bytes(bytes) & u32::MAX >> (32 - 8 * len))?;
        Some((tile, len))
    }

    #[inline(always)]
    fn of_key(key: u32) -> Option<Self> {
        let (known, tile) = NAMES[slot(key)];
        (known == key).then_some(tile)
    }
}

impl<'de> Deserialize<'de> for MjaiTile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(TileVisitor)
    }
}

struct TileVisitor;

impl Visitor<'_> for TileVisitor {
    type Value = MjaiTile;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a tile")
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<MjaiTile, E> {
        let text = text.as_bytes();
        let tile = (text.len() < 4).then(|| MjaiTile::of_key(key_of(text)));
        (tile.flatten()).ok_or_else(|| E::custom(format_args!("not a tile: {:?}", excerpt(text))))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_read_as_its_tile_and_nothing_else_is() {
        let parse = |name: &str| TileVisitor.visit_str::<serde_json::Error>(name);
        let read = |name: &str| Some(parse(name).ok()?.0?.to_string());
        for tile in Tile::in_mask(mask::ALL) {
            assert_eq!(read(&tile.to_string()), Some(tile.to_string()));
        }
        let others = ["E", "S", "W", "N", "P", "F", "C", "5mr", "5pr", "5sr"]
            .map(|name| read(name).unwrap());
        assert_eq!(others.join(" "), "1z 2z 3z 4z 5z 6z 7z 0m 0p 0s");
        assert!(parse("?").unwrap().0.is_none());
        for name in [
            "", "8z", "0z", "4mr", "5zr", "m", "1", "1m ", "\0", "11111m",
        ] {
            assert!(parse(name).is_err(), "{name:?}");
        }
        assert!(MjaiTile::at_start([0; 4]).is_none());
    }
}
