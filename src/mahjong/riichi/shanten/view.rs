//! What a player can see beside their hand, and how many copies of a tile that leaves.

use crate::mahjong::riichi::tile::HONOUR_SUIT;
use crate::mahjong::riichi::{Error, Hand, Players, Tile, Tiles};

/// What a player can see beside their hand and its melds. The default is a table of four on which
/// nothing lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// How many sit at the table.
    pub players: Players,
    /// Discards, the others' melds and kita, and dora indicators.
    pub seen: Tiles,
    /// The norths that the player has set aside, among three players.
    pub kita: u8,
}

impl View {
    /// Everything that can be seen, unless it could not be on one table.
    #[inline(always)]
    pub(super) fn with(&self, hand: &Hand) -> Result<Visible, Error> {
        self.players.check(hand, self.seen.kinds, self.kita)?;
        let mut tiles = hand.all.join(&self.seen)?;
        for _ in 0..self.kita {
            tiles.add(HONOUR_SUIT, Tile::NORTH.number(), false)?;
        }
        Ok(Visible([0, 1, 2].map(|bit| tiles.kinds_by_count_bit(bit))))
    }
}

/// The kinds of tile whose counts hold a 1, a 2 and a 4, so that no loop adds them up.
pub struct Visible([u64; 3]);

impl Visible {
    #[inline]
    pub fn copies_left(&self, kinds: u64) -> u8 {
        let [ones, twos, fours] = self.0;
        let among = |some: u64| (kinds & some).count_ones();
        (4 * among(!fours) - 2 * among(twos) - among(ones)) as u8
    }
}
