//! Reads the shanten tables, which `derive/shanten.rs` explains.

use std::array::from_fn;

use super::distance::Distance;
use crate::mahjong::riichi::Players;
use crate::mahjong::riichi::numbering::{number_of, table};
use crate::mahjong::riichi::tile::{HONOUR_SUIT, mask};
use crate::mahjong::riichi::tiles::{EACH, tiles_in};

static NUMBERED: &[u8] = table!("shanten-numbered");
static HONOURS: &[u8] = table!("shanten-honours");
static MERGED: &[u8; 1 << 16] = table!("shanten-merged");
static DISTANCES: &[u8; 8 << 8] = table!("shanten-distances");
static GOALS: &[u8; 16 << 8] = table!("shanten-goals");
static RESTS: &[u8; 80 << 8] = table!("shanten-rests");

/// Twelve bits for each goal, which is a number of sets with or without a pair. Five goals share a
/// word, so that one addition serves all five.
type ByGoal = [u64; 2];
const EACH_GOAL: u64 = 0x001_001_001_001_001;

#[inline(always)]
fn row_of(table: &[u8], row: usize) -> ByGoal {
    let (words, _) = table.as_chunks::<16>().0[row].as_chunks();
    from_fn(|word| u64::from_le_bytes(words[word]))
}

/// The index of a list of distances: how far up to 14 tiles are from each goal.
#[derive(Clone, Copy)]
pub struct DistanceClass(u8);

impl DistanceClass {
    #[inline(always)]
    pub fn of(suit: usize, counts: u32) -> Self {
        let is_honours = suit == HONOUR_SUIT;
        let classes = if is_honours { HONOURS } else { NUMBERED };
        Self(classes[number_of(counts)])
    }

    /// A suit's class for any number of players. The 1m and 9m of three players are like two honours.
    #[inline(always)]
    pub fn among(players: Players, suit: usize, counts: u32) -> Self {
        match (players, suit) {
            (Players::Three, 0) => Self::of(HONOUR_SUIT, as_honours(counts)),
            _ => Self::of(suit, counts),
        }
    }

    /// The class of both groups of tiles together.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(MERGED[usize::from(self.0) << 8 | usize::from(other.0)])
    }

    /// The tiles to add for a pair and this many sets.
    #[inline(always)]
    pub fn distance(self, sets: usize) -> u8 {
        DISTANCES[usize::from(self.0) << 3 | (sets % 8)]
    }
}

/// Moves the count of 9m next to that of 1m, where the first two honours have theirs.
#[inline(always)]
fn as_honours(terminals: u32) -> u32 {
    terminals & 0o7 | terminals >> 21
}

/// The tiles of one suit, and what each draw would do for them.
#[derive(Clone, Copy)]
pub struct MeasuredSuit {
    pub class: DistanceClass,
    /// For each goal, a bit for each tile that brings it nearer.
    nearing: ByGoal,
}

impl MeasuredSuit {
    #[inline(always)]
    pub fn of(players: Players, suit: usize, counts: u32) -> Self {
        match (players, suit) {
            (_, HONOUR_SUIT) => Self::of_kinds::<7>(suit, counts),
            (Players::Three, 0) => {
                let Self { class, nearing } = Self::of_kinds::<2>(HONOUR_SUIT, as_honours(counts));
                let nearing = nearing.map(|two| two & EACH_GOAL | (two >> 1 & EACH_GOAL) << 8);
                Self { class, nearing }
            }
            _ => Self::of_kinds::<9>(0, counts),
        }
    }

    #[inline(always)]
    fn of_kinds<const KINDS: u32>(suit: usize, counts: u32) -> Self {
        let class = DistanceClass::of(suit, counts);
        let before = row_of(GOALS, class.0.into());
        // A fifth copy or a fifteenth tile is not added, and so changes nothing.
        let room = !(counts >> 2) & (EACH * u32::from(tiles_in(counts) < 14));
        let mut nearing = ByGoal::default();
        for kind in (0..KINDS).rev() {
            let drawn = DistanceClass::of(suit, counts + (room & 1 << (3 * kind)));
            let after = row_of(GOALS, drawn.0.into());
            nearing = from_fn(|word| 2 * nearing[word] + (before[word] - after[word]));
        }
        Self { class, nearing }
    }

    /// A bit for each tile of the suit that lowers the `distance` of the suit and the `others` to a
    /// pair and this many sets.
    #[inline(always)]
    pub fn useful(&self, others: DistanceClass, sets: usize, distance: u8) -> u64 {
        let own = row_of(GOALS, self.class.0.into());
        let rest = row_of(RESTS, sets << 8 | usize::from(others.0));
        let [low, high] = from_fn(|word| {
            let spare = (u64::from(distance) | 1 << 11) * EACH_GOAL - (own[word] + rest[word]);
            let is_best = spare >> 11 & EACH_GOAL;
            self.nearing[word] & (is_best * mask::SUIT)
        });
        let folded = [36, 24, 12]
            .iter()
            .fold(low | high, |tiles, shift| tiles | tiles >> shift);
        folded & mask::SUIT
    }

    /// The suit's distance to one goal. `suit` says where the useful tiles lie among all kinds.
    pub fn to_goal(self, goal: usize, suit: usize) -> Distance {
        let of_goal = |all: ByGoal| all[goal / 5] >> (12 * (goal % 5)) & mask::SUIT;
        Distance {
            tiles: of_goal(row_of(GOALS, self.class.0.into())) as u8,
            useful: of_goal(self.nearing) << (9 * suit),
        }
    }
}
