//! Draws and discards, which are nine events in ten, read without a JSON parser.

use super::tiles::MjaiTile;
use crate::mahjong::riichi::history::record::TablePlay;

/// The seat and the play of the object at the start of `text`, and what follows it. `None` leaves
/// the object to the parser: it has some other key or value, or unusual spacing.
#[inline]
pub fn draw_or_discard(text: &[u8]) -> Option<(u8, TablePlay, &[u8])> {
    let mut rest = text.strip_prefix(b"{")?;
    let (mut seat, mut tile, mut is_draw) = (None, None, None);
    loop {
        let is_repeated;
        if let Some(value) = value_of(b"\"actor\":", rest) {
            let [digit @ b'0'..=b'3', after @ ..] = value else {
                return None;
            };
            (is_repeated, rest) = (seat.replace(digit - b'0').is_some(), after);
        } else if let Some(value) = value_of(b"\"pai\":", rest) {
            let quoted = value.strip_prefix(b"\"")?;
            let len = quoted.iter().take(4).position(|&byte| byte == b'"')?;
            let read = MjaiTile::from_bytes(&quoted[..len])?;
            (is_repeated, rest) = (tile.replace(read.0).is_some(), &quoted[len + 1..]);
        } else if let Some(value) = value_of(b"\"type\":", rest) {
            let draw = value.strip_prefix(b"\"tsumo\"");
            rest = draw.or_else(|| value.strip_prefix(b"\"dahai\""))?;
            is_repeated = is_draw.replace(draw.is_some()).is_some();
        } else {
            let value = value_of(b"\"tsumogiri\":", rest)?;
            let after = value
                .strip_prefix(b"false")
                .or_else(|| value.strip_prefix(b"true"))?;
            (is_repeated, rest) = (false, after);
        }
        match rest {
            _ if is_repeated => return None,
            [b',', b' ', after @ ..] | [b',', after @ ..] => rest = after,
            [b'}', after @ ..] if is_draw? => return Some((seat?, TablePlay::Draw(tile?), after)),
            [b'}', after @ ..] => return Some((seat?, TablePlay::Discard(tile??), after)),
            _ => return None,
        }
    }
}

#[inline(always)]
fn value_of<'a, const N: usize>(key: &[u8; N], text: &'a [u8]) -> Option<&'a [u8]> {
    let value = text.strip_prefix(key)?;
    Some(value.strip_prefix(b" ").unwrap_or(value))
}
