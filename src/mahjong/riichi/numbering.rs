//! Indexes the tables of the build script by a suit's counts, as `derive/index.rs` explains.
//! The tables are embedded in the binary, so they cost nothing until they are read.

macro_rules! table {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".bin"))
    };
}
pub(super) use table;

static LOWS: &[u8; 2 << 15] = table!("riichi-lows");
static HIGHS: &[u8; 4 << 12] = table!("riichi-highs");

/// The index of a suit's `counts`, which must hold at most 14 tiles.
#[inline(always)]
pub fn number_of(counts: u32) -> usize {
    let high = (counts >> 15) as usize % (1 << 12);
    let low = counts as usize % (1 << 15);
    let high = u32::from_le_bytes(HIGHS.as_chunks().0[high]);
    let low = u16::from_le_bytes(LOWS.as_chunks().0[low]);
    high as usize + usize::from(low)
}
