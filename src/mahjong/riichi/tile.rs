//! One kind of tile, and sets of kinds as bit masks.

use std::fmt;

pub(super) const KINDS: u8 = 34;
/// The index of the honours among the suits, after characters, circles and bamboo.
pub(super) const HONOUR_SUIT: usize = 3;
pub(super) const SUIT_LETTERS: [u8; 4] = *b"mpsz";

/// Masks of tiles, with nine bits a suit.
pub(super) mod mask {
    pub const SUIT: u64 = 0x1FF;
    /// The 1 of each numbered suit.
    pub const ONES: u64 = 1 | 1 << 9 | 1 << 18;
    pub const TERMINALS: u64 = ONES | ONES << 8;
    pub const WINDS: u64 = 0b1111 << 27;
    pub const WHITE: u64 = 1 << 31;
    pub const GREEN: u64 = 1 << 32;
    pub const RED: u64 = 1 << 33;
    pub const DRAGONS: u64 = WHITE | GREEN | RED;
    pub const HONOURS: u64 = WINDS | DRAGONS;
    pub const ORPHANS: u64 = TERMINALS | HONOURS;
    pub const ALL: u64 = (1 << super::KINDS) - 1;
}

/// One of the 34 kinds of tile, displayed as `5m` or `1z`. A red five is the same kind as a plain one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(super) u8);

impl Tile {
    pub(super) const NORTH: Self = Self::new(HONOUR_SUIT, 4);

    /// The tile of `suit` with this `number`, which counts from 1.
    #[inline]
    pub(super) const fn new(suit: usize, number: u8) -> Self {
        Self(9 * suit as u8 + number - 1)
    }

    /// The tiles whose bits are set, in order.
    #[inline]
    pub(super) fn in_mask(mut mask: u64) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let lowest = (mask != 0).then(|| Self(mask.trailing_zeros() as u8));
            mask &= mask.wrapping_sub(1);
            lowest
        })
    }

    #[inline]
    pub(super) fn suit(self) -> usize {
        usize::from(self.0 / 9 % 4)
    }

    #[inline]
    pub(super) fn number(self) -> u8 {
        self.0 % 9 + 1
    }

    #[inline]
    pub(super) fn bit(self) -> u64 {
        1 << self.0
    }

    #[inline]
    pub(super) fn is_in(self, mask: u64) -> bool {
        self.bit() & mask != 0
    }

    /// The dora when this tile is the indicator: the next, wrapping within its suit or kind.
    #[inline]
    pub(super) fn indicated(self) -> Self {
        let steps_back = 9 * u8::from(self.is_in(mask::ONES << 8))
            + 4 * u8::from(self == Self::NORTH)
            + 3 * u8::from(self.is_in(mask::RED));
        Self(self.0 + 1 - steps_back)
    }

    /// Appends the text that `Display` gives.
    #[inline]
    pub fn append_to(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.letters());
    }

    #[inline]
    pub(super) fn letters(self) -> [u8; 2] {
        [b'0' + self.number(), SUIT_LETTERS[self.suit()]]
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&String::from_utf8_lossy(&self.letters()))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
