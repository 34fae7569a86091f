//! The mahjong commands, and what they share: finding and reading the tiles of a row.

mod cells;
mod digits;
mod discard;
mod hand;
mod labels;
mod measuring;
mod players;
mod riichi;
mod rules;
mod series;
mod shanten;
mod single_suit;
mod tiles;
mod win;
mod win_columns;

pub use discard::DISCARD;
pub use riichi::RIICHI;
pub use shanten::SHANTEN;
pub use single_suit::MAHJONG;
pub use tiles::{has_melds, is_beyond_cards};

/// Writes `items` with a space between them.
#[inline]
fn spaced<T>(
    items: impl IntoIterator<Item = T>,
    out: &mut Vec<u8>,
    mut append: impl FnMut(T, &mut Vec<u8>),
) {
    for (at, item) in items.into_iter().enumerate() {
        if at > 0 {
            out.push(b' ');
        }
        append(item, out);
    }
}
