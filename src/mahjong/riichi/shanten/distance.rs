//! The distance from a hand to a winning shape.

/// How many tiles a hand lacks for some shape, and a bit for each kind that would lower that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distance {
    pub tiles: u8,
    pub useful: u64,
}

impl Distance {
    #[inline]
    pub fn shanten(self) -> i8 {
        self.tiles as i8 - 1
    }

    #[inline]
    pub fn nearer(self, other: Self) -> Self {
        let tiles = self.tiles.min(other.tiles);
        let useful = |each: Self| if each.tiles == tiles { each.useful } else { 0 };
        let useful = useful(self) | useful(other);
        Self { tiles, useful }
    }
}
