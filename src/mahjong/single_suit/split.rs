//! A hand taken apart into four sets and a pair.

use std::fmt;

/// A triplet or a sequence, as an index into [`SetIndex::DIGITS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SetIndex(pub u8);

impl SetIndex {
    /// Every set in text order, each with the space that follows it in a split.
    const DIGITS: [[u8; 4]; 16] = {
        let mut digits = [*b"999 "; 16];
        let mut at = 0;
        while at < 15 {
            let (low, step) = (b'1' + at / 2, at % 2);
            digits[at as usize] = [low, low + step, low + 2 * step, b' '];
            at += 1;
        }
        digits
    };
    pub const COUNT: u8 = Self::DIGITS.len() as u8;

    pub fn sequence(low: u8) -> Self {
        Self(2 * low - 1)
    }

    #[inline]
    pub fn is_sequence(self) -> bool {
        let [low, middle, _] = self.tiles();
        low != middle
    }

    #[inline]
    pub fn tiles(self) -> [u8; 3] {
        let [low, middle, high, _] = self.digits();
        [low, middle, high].map(|digit| digit - b'0')
    }

    #[inline]
    fn digits(self) -> [u8; 4] {
        Self::DIGITS[usize::from(self.0 % Self::COUNT)]
    }
}

/// The digits of two sets, by a byte with the first set's index in its low half.
static TWO_SETS: [[[u8; 4]; 2]; 256] = {
    let (mut all, mut at) = ([[[0; 4]; 2]; 256], 0);
    while at < all.len() {
        all[at] = [SetIndex::DIGITS[at % 16], SetIndex::DIGITS[at / 16]];
        at += 1;
    }
    all
};

/// Four sets in ascending order and a pair, displayed as `222 333 777 888 55`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub(super) sets: [SetIndex; 4],
    pub(super) pair: u8,
}

impl Split {
    #[inline]
    pub(super) fn tiles(self) -> impl Iterator<Item = u8> {
        let in_sets = self.sets.into_iter().flat_map(SetIndex::tiles);
        in_sets.chain([self.pair; 2])
    }

    /// Appends the text that `Display` gives.
    #[inline]
    pub fn append_to(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.text());
    }

    #[inline]
    fn text(self) -> [u8; 18] {
        let mut text = [b'0' + self.pair; 18];
        let [a, b, c, d] = self.sets.map(|set| usize::from(set.0 % SetIndex::COUNT));
        text[..8].copy_from_slice(TWO_SETS[b << 4 | a].as_flattened());
        text[8..16].copy_from_slice(TWO_SETS[d << 4 | c].as_flattened());
        text
    }
}

impl fmt::Display for Split {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&String::from_utf8_lossy(&self.text()))
    }
}
