//! Reads the tables that the build script derives; `derive.rs` explains them. They are part of the
//! program's file, so they cost nothing until they are read.

use crate::mahjong::riichi::tile::HONOUR_SUIT;

macro_rules! table {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/shanten-", $name, ".bin"))
    };
}

static LOWS: &[u8; 2 << 15] = table!("lows");
static HIGHS: &[u8; 4 << 12] = table!("highs");
static NUMBERED: &[u8] = table!("numbered");
static HONOURS: &[u8] = table!("honours");
static MERGED: &[u8; 1 << 16] = table!("merged");
static DISTANCES: &[u8; 8 << 8] = table!("distances");

/// How far some tiles, at most 14, are from each number of sets.
#[derive(Clone, Copy)]
pub struct Class(u8);

impl Class {
    #[inline(always)]
    pub fn of(suit: usize, counts: u32) -> Self {
        let (high, low) = (
            (counts >> 15) as usize % (1 << 12),
            counts as usize % (1 << 15),
        );
        let high = u32::from_le_bytes(HIGHS.as_chunks().0[high]);
        let low = u16::from_le_bytes(LOWS.as_chunks().0[low]);
        let classes = if suit == HONOUR_SUIT {
            HONOURS
        } else {
            NUMBERED
        };
        Self(classes[high as usize + usize::from(low)])
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(MERGED[usize::from(self.0) << 8 | usize::from(other.0)])
    }

    /// The tiles to add for a pair and this many sets.
    #[inline(always)]
    pub fn distance(self, sets: usize) -> u8 {
        DISTANCES[usize::from(self.0) << 3 | (sets % 8)]
    }
}
