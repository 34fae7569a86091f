//! The sets that lie beside a hand.

use arrayvec::ArrayVec;

use super::set::{Set, SetShape};

/// Up to four melds. The other fields sum up the list, so that scoring needs no loop over it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Melds {
    pub list: ArrayVec<Set, 4>,
    /// A bit for the lowest tile of each sequence.
    pub sequences: u64,
    /// A bit for the tile of each triplet and kan.
    pub triplets: u64,
    pub kans: u8,
    pub concealed_kans: u8,
    pub fu: u8,
}

impl Melds {
    /// Adds a meld, or returns `None` if there are four already.
    #[inline]
    pub fn add(&mut self, meld: Set) -> Option<()> {
        self.list.try_push(meld).ok()?;
        let sequence = meld.tile.bit() * u64::from(meld.shape == SetShape::Sequence);
        self.sequences |= sequence;
        self.triplets |= meld.tile.bit() ^ sequence;
        self.kans += u8::from(meld.shape == SetShape::Kan);
        self.concealed_kans += u8::from(!meld.is_open);
        self.fu += meld.fu(!meld.is_open);
        Some(())
    }

    /// A bit for each kind of tile in the melds.
    #[inline]
    pub fn kinds(&self) -> u64 {
        self.triplets | self.sequences | self.sequences << 1 | self.sequences << 2
    }
}
