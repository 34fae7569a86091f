//! The distance to seven pairs and to thirteen orphans, which need no tables.

use super::distance::Distance;
use crate::mahjong::riichi::Tiles;
use crate::mahjong::riichi::tile::mask;
use crate::mahjong::riichi::tiles::EACH;

/// The number of tiles lacking for seven pairs or thirteen orphans, whichever is nearer.
#[inline(always)]
pub fn tiles_lacking(tiles: &Tiles) -> u8 {
    seven_pairs(tiles).min(thirteen_orphans(tiles))
}

#[inline]
pub fn distance(tiles: &Tiles) -> Distance {
    let (absent, is_varied) = (mask::ALL & !tiles.kinds, tiles.kinds.count_ones() >= 7);
    let singles = tiles.kinds_by_count_bit(0) & !tiles.kinds_by_count_bit(1);
    let pairs = Distance {
        tiles: seven_pairs(tiles),
        useful: singles | if is_varied { 0 } else { absent },
    };
    let has_pair = orphan_pairs(tiles) != 0;
    pairs.nearer(Distance {
        tiles: thirteen_orphans(tiles),
        useful: mask::ORPHANS & if has_pair { absent } else { mask::ALL },
    })
}

/// The lowest bit of each count that is two or more.
#[inline(always)]
fn pairs_in(counts: u32) -> u32 {
    (counts >> 1 | counts >> 2) & EACH
}

/// Four of a tile are one pair, so seven different kinds are needed.
#[inline(always)]
fn seven_pairs(tiles: &Tiles) -> u8 {
    let [a, b, c, d] = tiles.suits.map(|counts| u64::from(pairs_in(counts)));
    let pairs = (a | b << 1 | c << 2 | d << 32).count_ones();
    (14 - pairs - tiles.kinds.count_ones().min(7)) as u8
}

#[inline(always)]
fn orphan_pairs(tiles: &Tiles) -> u32 {
    let [a, b, c, honours] = tiles.suits;
    pairs_in((a | b | c) & 0o700_000_007 | honours)
}

#[inline(always)]
fn thirteen_orphans(tiles: &Tiles) -> u8 {
    14 - (tiles.kinds & mask::ORPHANS).count_ones() as u8 - u8::from(orphan_pairs(tiles) != 0)
}
