//! The quick reader for the usual spelling of tiles.

use crate::mahjong::riichi::Tiles;
use crate::mahjong::riichi::tile::{HONOUR_SUIT, KINDS, SUIT_LETTERS};
use crate::mahjong::riichi::tiles::{EACH, tiles_in};

const NO_SUIT: u8 = 4;

/// What a byte of mpsz adds.
#[derive(Clone, Copy)]
struct Meaning {
    /// To the suit's counts; then, a byte each from bit 32, to the tiles, the red fives and the
    /// bytes that mean nothing.
    sums: u64,
    kind: u16,
    suit: u8,
}

static MEANINGS: [Meaning; 256] = {
    let mut meanings = [Meaning {
        sums: 1 << 48,
        kind: 0,
        suit: NO_SUIT,
    }; 256];
    let mut digit = 0;
    while digit <= 9 {
        let (at, red) = if digit == 0 { (4, 1) } else { (digit - 1, 0) };
        meanings[b'0' as usize + digit].sums = 1 << (3 * at) | 1 << 32 | red << 40;
        meanings[b'0' as usize + digit].kind = 1 << at;
        digit += 1;
    }
    let mut suit = 0;
    while suit < NO_SUIT {
        meanings[SUIT_LETTERS[suit as usize] as usize] = Meaning {
            sums: 0,
            kind: 0,
            suit,
        };
        suit += 1;
    }
    meanings
};

impl Tiles {
    /// Reads the usual spelling, such as `123m406p11z`, without a branch for each tile, and gives
    /// up on anything else. It goes backwards, so that each digit's suit is known.
    #[inline]
    pub(crate) fn from_mpsz(text: &[u8]) -> Option<Self> {
        if text.len() > 24 || MEANINGS[usize::from(*text.last()?)].suit == NO_SUIT {
            return None;
        }
        let (mut sums, mut kinds, mut suit) = ([0; 4], 0, 0);
        let (mut has_bare_letter, mut was_letter) = (false, false);
        for meaning in text.iter().rev().map(|&byte| MEANINGS[usize::from(byte)]) {
            let is_letter = meaning.suit < NO_SUIT;
            has_bare_letter |= is_letter & std::mem::replace(&mut was_letter, is_letter);
            suit = std::hint::select_unpredictable(is_letter, meaning.suit, suit) % 4;
            sums[usize::from(suit)] += meaning.sums;
            kinds |= u64::from(meaning.kind) << (9 * suit);
        }
        let all: u64 = sums.iter().fold(0, |all, sums| all + (sums >> 32));
        let tiles = Self {
            suits: sums.map(|sums| sums as u32),
            kinds,
            reds: sums.map(|sums| (sums >> 40) as u8),
            len: all as u8,
        };
        // Five to seven of a tile show in its digit; eight or more carry, and change the digits' sum.
        let is_overfull = tiles
            .suits
            .iter()
            .any(|counts| counts >> 2 & (counts | counts >> 1) & EACH != 0);
        let counted: u32 = tiles.suits.map(tiles_in).iter().sum();
        let has_odd_honour = kinds >> KINDS != 0 || tiles.reds[HONOUR_SUIT] != 0;
        let is_sound = !(has_bare_letter || was_letter)
            && all >> 16 == 0
            && counted == u32::from(tiles.len)
            && !is_overfull;
        (is_sound && !has_odd_honour).then_some(tiles)
    }
}
