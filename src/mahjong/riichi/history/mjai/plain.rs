//! Draws and discards, which are nine events in ten, read without a JSON parser.

use super::tiles::MjaiTile;
use crate::mahjong::riichi::history::record::TablePlay;

/// More bytes than the longest key, its value and the separator after them.
const MEMBER_BYTES: usize = 24;

/// The seat and the play of the object at the start of `text`, and the text after the object. `None`
/// leaves an object with any other key, value or spacing to the JSON parser.
#[inline(always)]
pub fn draw_or_discard(text: &[u8]) -> Option<(u8, TablePlay, &[u8])> {
    let mut rest = text.strip_prefix(b"{")?;
    let (mut seat, mut tile, mut is_draw) = (None, None, None);
    loop {
        let member: &[u8; MEMBER_BYTES] = rest.first_chunk()?;
        let value_after = |key: &[u8]| {
            let is_spaced = member[key.len()] == b' ';
            member
                .starts_with(key)
                .then_some(key.len() + usize::from(is_spaced))
        };
        let word_at = |at: usize| [member[at], member[at + 1], member[at + 2], member[at + 3]];
        let end = if let (Some(at), None) = (value_after(b"\"actor\":"), seat) {
            seat = Some(member[at].wrapping_sub(b'0'));
            at + 1
        } else if let (Some(at), None) = (value_after(b"\"pai\":"), tile) {
            let (read, len) = MjaiTile::at_start(word_at(at + 1))?;
            tile = Some((member[at] == b'"').then_some(read.0)?);
            at + 1 + len
        } else if let (Some(at), None) = (value_after(b"\"type\":"), is_draw) {
            let name = &member[at..at + 7];
            is_draw = Some(name == b"\"tsumo\"");
            (name == b"\"tsumo\"" || name == b"\"dahai\"").then_some(at + 7)?
        } else {
            // `true` and `false` are equally likely, so they are told apart without a branch.
            let at = value_after(b"\"tsumogiri\":")?;
            let (is_false, is_true) = (word_at(at) == *b"fals", word_at(at) == *b"true");
            let end = at + 4 + usize::from(is_false);
            ((is_false | is_true) & (member[end - 1] == b'e')).then_some(end)?
        };
        if member[end] == b'}' {
            let play = if is_draw? {
                TablePlay::Draw(tile?)
            } else {
                TablePlay::Discard(tile??)
            };
            return Some((seat.filter(|&seat| seat < 4)?, play, &rest[end + 1..]));
        }
        let len = end + 1 + usize::from(member[end + 1] == b' ');
        rest = (member[end] == b',').then_some(&rest[len..])?;
    }
}
