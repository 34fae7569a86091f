//! Finds the ways to take concealed tiles apart into sets and a pair, in the table that
//! `derive/splits.rs` explains.

use crate::mahjong::riichi::Tiles;
use crate::mahjong::riichi::numbering::{number_of, table};
use crate::mahjong::riichi::set::{Set, SetShape};
use crate::mahjong::riichi::tile::{HONOUR_SUIT, mask};
use crate::mahjong::riichi::tiles::{EACH, kinds_marked};

static FIRST_SPLITS: &[u8] = table!("riichi-first-splits");
static SPLITS: &[u8] = table!("riichi-splits");

/// Concealed sets and a pair, as bit masks. A sequence has its lowest tile's bit.
#[derive(Clone, Copy, Debug, Default)]
pub struct SplitMasks {
    pub sequences: u64,
    pub triplets: u64,
    pub pair: u64,
    /// The number of pairs of identical sequences.
    pub twins: u8,
}

/// Each split of `tiles`, of which there must be at most 14.
#[inline(always)]
pub fn all(tiles: &Tiles) -> impl Iterator<Item = SplitMasks> {
    let honours = tiles.suits[HONOUR_SUIT];
    let [honour_triplets, honour_pairs] =
        [honours, !honours].map(|odd| kinds_marked([0, 0, 0, odd & honours >> 1]));
    let has_stray_honour = (honours & !(honours >> 1) | honours >> 2) & EACH != 0;
    let first =
        |suit: usize| u16::from_le_bytes(FIRST_SPLITS.as_chunks().0[number_of(tiles.suits[suit])]);
    let mut next = [first(0), first(1), first(2)];
    let mut is_over = has_stray_honour | next.contains(&0);
    let splits = std::iter::from_fn(move || {
        (!is_over).then_some(())?;
        let suits = next.map(|at| u32::from_le_bytes(SPLITS.as_chunks().0[usize::from(at)]));
        // A suit needs eight tiles to have two splits, so at most one suit has a next split.
        let go_on = suits.map(|split| (split >> 29) as u16);
        next = [0, 1, 2].map(|suit| next[suit] + go_on[suit]);
        is_over = go_on == [0; 3];
        let part = |shift: u32| {
            let [a, b, c] = suits.map(|split| u64::from(split >> shift) & mask::SUIT);
            a | b << 9 | c << 18
        };
        Some(SplitMasks {
            sequences: part(0),
            triplets: part(9) | honour_triplets,
            pair: part(18) | honour_pairs,
            twins: suits.iter().map(|split| (split >> 27) as u8 % 4).sum(),
        })
    });
    splits.filter(|split| split.pair.is_power_of_two())
}

impl SplitMasks {
    /// The sets that the split makes of these `tiles`, in order.
    pub fn sets(self, tiles: &Tiles) -> Vec<Set> {
        let mut sets: Vec<Set> = Vec::new();
        for (tile, count) in tiles.counts() {
            if tile.is_in(self.triplets) {
                sets.push(Set::new(tile, SetShape::Triplet, false));
            }
            let holders = sets.iter().filter(|set| tile.is_in(set.kinds()));
            let copies = |set: &Set| if set.shape == SetShape::Triplet { 3 } else { 1 };
            let used: u8 = holders.map(copies).sum();
            let starts = count - used - 2 * u8::from(tile.is_in(self.pair));
            sets.extend((0..starts).map(|_| Set::new(tile, SetShape::Sequence, false)));
        }
        sets
    }
}
