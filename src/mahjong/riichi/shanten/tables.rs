//! Reads the tables that the build script derives; `derive.rs` explains them. They are part of the
//! program's file, so they cost nothing until they are read.

use std::array::from_fn;

use crate::mahjong::riichi::Players;
use crate::mahjong::riichi::tile::HONOUR_SUIT;
use crate::mahjong::riichi::tiles::{EACH, tiles_in};

macro_rules! table {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/shanten-", $name, ".bin"))
    };
}

static LOWS: &[u8; 2 << 15] = table!("lows");
static HIGHS: &[u8; 4 << 12] = table!("highs");
static NUMBERED: &[u8] = table!("numbered");
static HONOURS: &[u8] = table!("honours");
static MERGED: &[u8; 1 << 16] = table!("merged");
static DISTANCES: &[u8; 8 << 8] = table!("distances");
static GOALS: &[u8; 16 << 8] = table!("goals");
static RESTS: &[u8; 80 << 8] = table!("rests");

/// A number for each goal: so many sets, with or without a pair. There are 10 goals, but 16 numbers
/// fill the processor's vectors.
type ByGoal = [u16; 16];

#[inline(always)]
fn row_of(table: &[u8], row: usize) -> ByGoal {
    let bytes: &[u8; 16] = &table.as_chunks().0[row];
    from_fn(|goal| bytes[goal].into())
}

/// How far some tiles, at most 14, are from each number of sets.
#[derive(Clone, Copy)]
pub struct Class(u8);

impl Class {
    #[inline(always)]
    pub fn of(suit: usize, counts: u32) -> Self {
        let (high, low) = (
            (counts >> 15) as usize % (1 << 12),
            counts as usize % (1 << 15),
        );
        let high = u32::from_le_bytes(HIGHS.as_chunks().0[high]);
        let low = u16::from_le_bytes(LOWS.as_chunks().0[low]);
        let classes = if suit == HONOUR_SUIT {
            HONOURS
        } else {
            NUMBERED
        };
        Self(classes[high as usize + usize::from(low)])
    }

    /// The same at any table. The 1m and 9m of three players are like two honours.
    #[inline(always)]
    pub fn among(players: Players, suit: usize, counts: u32) -> Self {
        match (players, suit) {
            (Players::Three, 0) => Self::of(HONOUR_SUIT, as_honours(counts)),
            _ => Self::of(suit, counts),
        }
    }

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

#[inline(always)]
fn as_honours(terminals: u32) -> u32 {
    terminals & 0o7 | terminals >> 21
}

/// The tiles of one suit, and what each draw would do for them.
#[derive(Clone, Copy)]
pub struct Suit {
    pub class: Class,
    /// A bit for each tile that brings a goal nearer.
    nearing: ByGoal,
}

impl Suit {
    #[inline]
    pub fn of(players: Players, suit: usize, counts: u32) -> Self {
        match (players, suit) {
            (_, HONOUR_SUIT) => Self::of_kinds::<7>(suit, counts),
            (Players::Three, 0) => {
                let Self { class, nearing } = Self::of_kinds::<2>(HONOUR_SUIT, as_honours(counts));
                let nearing = nearing.map(|two| two & 1 | two >> 1 << 8);
                Self { class, nearing }
            }
            _ => Self::of_kinds::<9>(0, counts),
        }
    }

    #[inline(always)]
    fn of_kinds<const KINDS: u32>(suit: usize, counts: u32) -> Self {
        let class = Class::of(suit, counts);
        let before = row_of(GOALS, class.0.into());
        // A fifth copy or a fifteenth tile is not added, and so changes nothing.
        let room = !(counts >> 2) & (EACH * u32::from(tiles_in(counts) < 14));
        let mut nearing = ByGoal::default();
        for kind in (0..KINDS).rev() {
            let drawn = Class::of(suit, counts + (room & 1 << (3 * kind)));
            let after = row_of(GOALS, drawn.0.into());
            nearing = from_fn(|goal| 2 * nearing[goal] + (before[goal] - after[goal]));
        }
        Self { class, nearing }
    }

    /// A bit for each of its tiles that lowers the `distance` of it and the `others` to a pair and
    /// this many sets.
    #[inline(always)]
    pub fn useful(&self, others: Class, sets: usize, distance: u8) -> u64 {
        let own = row_of(GOALS, self.class.0.into());
        let rest = row_of(RESTS, sets << 8 | usize::from(others.0));
        let is_best = |goal: usize| own[goal] + rest[goal] == u16::from(distance);
        let nearing: ByGoal = from_fn(|goal| self.nearing[goal] * u16::from(is_best(goal)));
        nearing.iter().fold(0, |all, tiles| all | tiles).into()
    }
}
