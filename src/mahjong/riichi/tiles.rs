//! Any number of tiles, at most four of a kind.

use std::fmt;

use super::tile::{SUIT_LETTERS, mask};
use super::{Error, Tile};

/// The lowest bit of each of a suit's nine counts.
pub(super) const EACH: u32 = 0o111_111_111;

/// Tiles in no order, such as dora indicators. They are read from any common notation, and
/// displayed as `123m406p11z`, where `0` is a red five.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tiles {
    /// For each suit, an octal digit for the count of each tile. The suit's 1 has the lowest digit.
    pub(super) suits: [u32; 4],
    /// A bit for each kind that is there.
    pub(super) kinds: u64,
    /// How many of each suit's fives are red.
    pub(super) reds: [u8; 4],
    pub(super) len: u8,
}

/// What one copy of `tile` adds to its suit's counts.
#[inline]
pub(super) fn one(tile: Tile) -> u32 {
    1 << (3 * (tile.number() - 1))
}

/// The sum of a suit's octal digits.
#[inline]
pub(super) fn tiles_in(counts: u32) -> u32 {
    ((counts & 0o707_070_707) + (counts >> 3 & 0o707_070_707)) % 63
}

/// A bit for each kind whose octal digit is odd.
#[inline(always)]
pub(super) fn kinds_marked(suits: [u32; 4]) -> u64 {
    let mut kinds = suits;
    for digits in &mut kinds {
        let spread = *digits & EACH;
        let threes = (spread | spread >> 2 | spread >> 4) & 0o007_007_007;
        *digits = (threes | threes >> 6 | threes >> 12) & mask::SUIT as u32;
    }
    let [a, b, c, d] = kinds;
    u64::from(a | b << 9 | c << 18) | u64::from(d) << 27
}

impl Tiles {
    /// Appends the text that `Display` gives.
    pub fn append_to(&self, out: &mut Vec<u8>) {
        // Each digit is written four times and the length advanced by its count, which needs no branch.
        let (mut text, mut len) = ([0; 4 * 4 * 9 + 8], 0);
        for (suit, counts) in self
            .suits
            .into_iter()
            .enumerate()
            .filter(|&(_, counts)| counts != 0)
        {
            for number in 1..=9 {
                let mut digits = u32::from_le_bytes([b'0' + number; 4]);
                if number == 5 {
                    digits -= (0x0505_0505u64 >> (32 - 8 * self.reds[suit].min(4))) as u32;
                }
                text[len..len + 4].copy_from_slice(&digits.to_le_bytes());
                len += (counts >> (3 * (number - 1))) as usize % 8;
            }
            text[len] = SUIT_LETTERS[suit];
            len += 1;
        }
        out.extend_from_slice(&text[..len]);
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub(super) fn count(&self, tile: Tile) -> u8 {
        (self.suits[tile.suit()] >> (3 * (tile.number() - 1))) as u8 % 8
    }

    pub(crate) fn are_honours(&self) -> bool {
        self.kinds & !mask::HONOURS == 0
    }

    /// Whether each of the `others` is among these.
    pub(crate) fn contains(&self, others: &Self) -> bool {
        others
            .counts()
            .all(|(tile, count)| count <= self.count(tile))
    }

    /// Adds the tile with this `number`, from 1, of `suit`.
    #[inline(always)]
    pub(super) fn add(&mut self, suit: usize, number: u8, is_red: bool) -> Result<(), Error> {
        let (tile, shift) = (Tile::new(suit, number), 3 * (number - 1));
        if self.suits[suit] >> shift & 4 != 0 {
            return Err(Error::FifthCopy(tile));
        }
        self.suits[suit] += 1 << shift;
        self.kinds |= tile.bit();
        self.reds[suit] += u8::from(is_red);
        self.len += 1;
        Ok(())
    }

    /// These tiles and the `other` ones together. Fails if that makes five of a kind.
    #[inline(always)]
    pub(crate) fn join(mut self, other: &Self) -> Result<Self, Error> {
        // Adding three to each count makes any sum above four carry into the next digit.
        let carries = (0..4).fold(0, |carries, suit| {
            let (ours, theirs) = (self.suits[suit], other.suits[suit] + 3 * EACH);
            carries | (ours ^ theirs ^ (ours + theirs))
        });
        if carries & EACH << 3 != 0 {
            return Err(self.fifth_copy_with(*other));
        }
        for suit in 0..4 {
            self.suits[suit] += other.suits[suit];
            self.reds[suit] += other.reds[suit];
        }
        self.kinds |= other.kinds;
        self.len += other.len;
        Ok(self)
    }

    #[cold]
    fn fifth_copy_with(self, other: Self) -> Error {
        let has_fifth = |&tile: &Tile| self.count(tile) + other.count(tile) > 4;
        Error::FifthCopy(self.kinds().find(has_fifth).expect("one count carried"))
    }

    /// These tiles without one `tile`, which must be there. Red fives stay as they are.
    #[inline]
    pub(super) fn without(mut self, tile: Tile) -> Self {
        self.kinds ^= tile.bit() * u64::from(self.count(tile) == 1);
        self.suits = std::array::from_fn(|suit| self.suits[suit] - Self::from(tile).suits[suit]);
        self.len -= 1;
        self
    }

    /// A bit for each kind whose count has this `bit`, from 0 to 2.
    #[inline]
    pub(super) fn kinds_by_count_bit(&self, bit: u32) -> u64 {
        kinds_marked(self.suits.map(|counts| counts >> bit))
    }

    /// Each kind that is there, in order.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Tile> + use<> {
        Tile::in_mask(self.kinds)
    }

    /// Each kind that is there, with its count.
    #[inline]
    pub(super) fn counts(&self) -> impl Iterator<Item = (Tile, u8)> {
        Tile::in_mask(self.kinds).map(|tile| (tile, self.count(tile)))
    }
}

impl From<Tile> for Tiles {
    #[inline]
    fn from(tile: Tile) -> Self {
        Self {
            suits: std::array::from_fn(|suit| one(tile) * u32::from(suit == tile.suit())),
            kinds: tile.bit(),
            reds: [0; 4],
            len: 1,
        }
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.append_to(&mut text);
        out.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Tiles({self})")
    }
}
