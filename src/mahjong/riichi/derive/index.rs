//! A perfect hash of a suit's *counts*: nine octal digits that say how many of each tile it holds.

/// Each table's bytes, with the name of its file.
pub type Tables = Vec<(&'static str, Vec<u8>)>;

pub const MOST_TILES: u32 = 14;
/// The five lowest tiles and the four highest are indexed apart, which keeps both tables small.
const LOW_BITS: u32 = 15;
const HIGH_BITS: u32 = 12;

pub fn digits(counts: u32) -> impl Iterator<Item = u32> {
    (0..9).map(move |tile| counts >> (3 * tile) & 7)
}

/// The number of tiles.
pub fn size(counts: u32) -> u32 {
    digits(counts).sum()
}

pub fn is_legal(counts: &u32) -> bool {
    digits(*counts).all(|count| count <= 4) && size(*counts) <= MOST_TILES
}

/// Numbers all legal counts without gaps: `highs[high part] + lows[low part]`. The low parts are
/// in order of size, so the ones small enough to go with a high part come first.
pub struct Index {
    lows: Vec<u16>,
    highs: Vec<u32>,
    /// All legal counts, by their number. Removing a tile always gives a lower number.
    pub all: Vec<u32>,
}

impl Index {
    pub fn new() -> Self {
        let mut by_size: Vec<u32> = (0..1 << LOW_BITS).filter(is_legal).collect();
        by_size.sort_by_key(|&low| size(low));
        let (mut lows, mut highs, mut all) =
            (vec![0; 1 << LOW_BITS], vec![0; 1 << HIGH_BITS], Vec::new());
        for (number, &low) in (0..).zip(&by_size) {
            lows[low as usize] = number;
        }
        for high in (0..1 << HIGH_BITS).filter(is_legal) {
            highs[high as usize] = all.len() as u32;
            let joined = by_size.iter().map(|low| high << LOW_BITS | low);
            all.extend(joined.take_while(is_legal));
        }
        Self { lows, highs, all }
    }

    /// The tables that `numbering.rs` reads.
    pub fn tables(&self) -> Tables {
        let lows = self.lows.iter().flat_map(|number| number.to_le_bytes());
        let highs = self.highs.iter().flat_map(|number| number.to_le_bytes());
        vec![
            ("riichi-lows.bin", lows.collect()),
            ("riichi-highs.bin", highs.collect()),
        ]
    }

    pub fn of(&self, counts: u32) -> usize {
        let (high, low) = (counts >> LOW_BITS, counts % (1 << LOW_BITS));
        self.highs[high as usize] as usize + usize::from(self.lows[low as usize])
    }

    /// The numbers of the counts with one tile fewer.
    pub fn smaller(&self, counts: u32) -> impl Iterator<Item = usize> {
        let held = (0..9).filter(move |tile| counts >> (3 * tile) & 7 != 0);
        held.map(move |tile| self.of(counts - (1 << (3 * tile))))
    }
}
