//! The fast path for tiles in mpsz notation.

use crate::mahjong::riichi::Tiles;
use crate::mahjong::riichi::tile::{HONOUR_SUIT, KINDS, SUIT_LETTERS};
use crate::mahjong::riichi::tiles::{EACH, kinds_marked, tiles_in};

/// One red five in a suit's sum, which counts them in the bits above its nine octal digits.
const RED: u32 = 1 << 27;
/// What an invalid byte adds to the tally. A digit adds 1, so the tally then matches no count of tiles.
const INVALID: u32 = 1 << 8;
const NO_SUIT: u8 = 4;

/// What a byte of mpsz means.
#[derive(Clone, Copy)]
struct Meaning {
    /// For a suit's letter, the factors that move the pending digits into that suit's 32 bits of
    /// two words. Zero for other bytes.
    moves: [u64; 2],
    /// For a digit, what its tile adds to the pending digits.
    adds: u32,
    /// A mask for the pending digits: zero for a suit's letter, which uses them up.
    keeps: u32,
    tally: u32,
    suit: u8,
}

static MEANINGS: [Meaning; 256] = {
    let invalid = Meaning {
        moves: [0; 2],
        adds: 0,
        keeps: !0,
        tally: INVALID,
        suit: NO_SUIT,
    };
    let mut meanings = [invalid; 256];
    let mut digit = 0;
    while digit <= 9 {
        let (at, red) = if digit == 0 { (4, RED) } else { (digit - 1, 0) };
        let meaning = &mut meanings[b'0' as usize + digit];
        (meaning.adds, meaning.tally) = (1 << (3 * at) | red, 1);
        digit += 1;
    }
    let mut suit = 0;
    while suit < NO_SUIT {
        let letter = &mut meanings[SUIT_LETTERS[suit as usize] as usize];
        (letter.keeps, letter.tally, letter.suit) = (0, 0, suit);
        letter.moves[suit as usize / 2] = 1 << (32 * (suit % 2));
        suit += 1;
    }
    meanings
};

/// The index of the suit with this letter, or [`NO_SUIT`].
#[inline(always)]
pub fn suit_of(letter: u8) -> usize {
    MEANINGS[usize::from(letter)].suit.into()
}

impl Tiles {
    /// Reads compact mpsz, such as `123m406p11z`, without a branch or a store for each tile,
    /// and gives up on anything else.
    #[inline(always)]
    pub(crate) fn from_mpsz(text: &[u8]) -> Option<Self> {
        (1..INVALID as usize).contains(&text.len()).then_some(())?;
        let (mut words, mut digits, mut tally, mut has_bare_letter) = ([0u64; 2], 0u32, 0, false);
        for meaning in text.iter().map(|&byte| &MEANINGS[usize::from(byte)]) {
            has_bare_letter |= digits | meaning.keeps == 0;
            words = [0, 1].map(|at| words[at].wrapping_add(u64::from(digits) * meaning.moves[at]));
            digits = digits.wrapping_add(meaning.adds) & meaning.keeps;
            tally += meaning.tally;
        }
        let sums = [words[0], words[0] >> 32, words[1], words[1] >> 32].map(|sum| sum as u32);
        let suits = sums.map(|sum| sum % RED);
        let tiles = Self {
            suits,
            kinds: kinds_marked(suits.map(|counts| counts | counts >> 1 | counts >> 2)),
            reds: sums.map(|sum| (sum / RED) as u8),
            len: tally as u8,
        };
        // Five to seven of a tile show in its digit; eight or more carry, and lower the digits' sum.
        let overfull = suits.map(|counts| counts >> 2 & (counts | counts >> 1) & EACH);
        let counted: u32 = suits.map(tiles_in).iter().sum();
        let miscounts = overfull.iter().fold(counted ^ tally, |all, one| all | one);
        let faults = miscounts | (tiles.kinds >> KINDS) as u32 | u32::from(tiles.reds[HONOUR_SUIT]);
        ((faults == 0) & !has_bare_letter).then_some(tiles)
    }

    /// Reads three digits and a letter, and gives up on anything else.
    #[inline(always)]
    pub(super) fn three_from_mpsz(text: [u8; 4]) -> Option<Self> {
        let [a, b, c, letter] = text.map(|byte| &MEANINGS[usize::from(byte)]);
        let (sum, suit) = (a.adds + b.adds + c.adds, usize::from(letter.suit));
        let (counts, reds) = (sum % RED, (sum / RED) as u8);
        let kind = |digit: &Meaning| 1 << (digit.adds.trailing_zeros() / 3);
        let tiles = Self {
            suits: std::array::from_fn(|at| counts * u32::from(at == suit)),
            kinds: (kind(a) | kind(b) | kind(c)) << (9 * suit),
            reds: std::array::from_fn(|at| reds * u8::from(at == suit)),
            len: 3,
        };
        let is_in_form = (a.tally + b.tally + c.tally == 3) & (letter.keeps == 0);
        (is_in_form & (tiles.kinds >> KINDS == 0) & (tiles.reds[HONOUR_SUIT] == 0)).then_some(tiles)
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_quick_readers_agree_with_the_general_one_or_give_up() {
        let (mut rng, mut read) = (rand_pcg::Pcg64Mcg::seed_from_u64(1), [0; 2]);
        for round in 0..60_000 {
            let (signs, len): (&[u8], _) = match round % 3 {
                0 => (b"012345678999mpsz r", 4),
                1 => (b"012345678999mpsz", rng.random_range(1..20)),
                _ => (b"0009999m", rng.random_range(1..260)),
            };
            let text = Vec::from_iter((0..len).map(|_| *signs.choose(&mut rng).unwrap()));
            let three = text[..].try_into().ok().and_then(Tiles::three_from_mpsz);
            for (quick, read) in [Tiles::from_mpsz(&text), three].iter().zip(&mut read) {
                *read += usize::from(quick.is_some());
                assert!(quick.is_none() || *quick == Tiles::from_any_notation(&text).ok());
            }
        }
        assert!(read[0] > 2000 && read[1] > 500, "{read:?}");
    }
}
