//! One way to read a winning hand and its wait, and the facts that yaku and fu ask about.

use super::Rules;
use super::split::SplitMasks;
use crate::mahjong::riichi::set::Set;
use crate::mahjong::riichi::tile::mask;
use crate::mahjong::riichi::tiles::EACH;
use crate::mahjong::riichi::{Flag, Hand, Situation, Tile, WinBy};

#[derive(Clone, Copy, Debug)]
pub enum HandReading {
    Sets(SplitMasks, Wait),
    SevenPairs,
    ThirteenOrphans,
}

/// What the winning tile completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    TwoSided,
    Edge,
    Middle,
    Pair,
    Triplet,
}

/// Each wait by which the winning tile could have completed this split.
#[inline(always)]
pub fn waits(split: SplitMasks, win_tile: Tile) -> impl Iterator<Item = Wait> {
    use Wait::*;
    let (runs, lowest, highest) = (split.sequences, mask::ONES, mask::ONES << 6);
    let completions = [
        ((runs & lowest) << 2, Edge),
        ((runs & !lowest) << 2, TwoSided),
        (runs << 1, Middle),
        (runs & highest, Edge),
        (runs & !highest, TwoSided),
        (split.triplets, Triplet),
        (split.pair, Pair),
    ];
    let possible = (0..)
        .zip(completions)
        .map(|(at, (tiles, _))| u64::from(win_tile.is_in(tiles)) << at);
    Tile::in_mask(possible.sum())
        .map(move |at| completions.map(|(_, wait)| wait)[usize::from(at.0)])
}

impl HandReading {
    /// The reading of a hand of 14 as seven pairs or thirteen orphans.
    #[inline(always)]
    pub fn without_sets(hand: &Hand) -> Option<Self> {
        let (tiles, [a, b, c, d]) = (&hand.concealed, hand.concealed.suits);
        if ((a | b | c | d) & !(2 * EACH) == 0) & (tiles.len() == 14) {
            return Some(Self::SevenPairs);
        }
        (tiles.kinds == mask::ORPHANS).then_some(Self::ThirteenOrphans)
    }

    /// The sets in order and then the pair, as in `234m pon:555z 99s`.
    pub fn describe(self, hand: &Hand) -> String {
        let pair = |tile: Tile| format!("{}{tile}", tile.number());
        let parts: Vec<String> = match self {
            Self::Sets(split, _) => {
                let mut sets = split.sets(&hand.concealed);
                sets.extend(&hand.melds.list);
                sets.sort();
                let pairs = Tile::in_mask(split.pair).map(pair);
                sets.iter().map(Set::to_string).chain(pairs).collect()
            }
            Self::SevenPairs => Tile::in_mask(hand.concealed.kinds).map(pair).collect(),
            Self::ThirteenOrphans => vec![hand.concealed.to_string()],
        };
        parts.join(" ")
    }
}

/// A reading in its situation. Sets of tiles are bit masks; a sequence has its lowest tile's bit.
pub struct Facts<'a> {
    pub hand: &'a Hand,
    pub situation: &'a Situation,
    pub rules: Rules,
    pub reading: HandReading,
    pub is_closed: bool,
    /// Every kind of tile in the hand and its melds.
    pub kinds: u64,
    pub sequences: u64,
    /// The tiles of the triplets and kans.
    pub triplets: u64,
    /// The triplet that a discard completed, which counts as open.
    pub claimed: u64,
    pub pair: u64,
    pub wait: Option<Wait>,
    /// The number of pairs of identical sequences.
    pub twins: u8,
    pub concealed_triplets: u8,
    pub kans: u8,
}

impl<'a> Facts<'a> {
    #[inline(always)]
    pub fn new(
        hand: &'a Hand,
        situation: &'a Situation,
        rules: Rules,
        reading: HandReading,
    ) -> Self {
        let (split, wait) = match reading {
            HandReading::Sets(split, wait) => (split, Some(wait)),
            _ => (SplitMasks::default(), None),
        };
        let is_claimed = (wait == Some(Wait::Triplet)) & (situation.win_by == WinBy::Ron);
        let claimed = situation.win_tile.bit() * u64::from(is_claimed);
        let melds = &hand.melds;
        Self {
            hand,
            situation,
            rules,
            reading,
            is_closed: hand.is_closed(),
            kinds: hand.all.kinds,
            sequences: split.sequences | melds.sequences,
            triplets: split.triplets | melds.triplets,
            claimed,
            pair: split.pair,
            wait,
            twins: split.twins,
            concealed_triplets: (split.triplets ^ claimed).count_ones() as u8
                + melds.concealed_kans,
            kans: melds.kans,
        }
    }

    #[inline]
    pub fn is_tsumo(&self) -> bool {
        self.situation.win_by == WinBy::Tsumo
    }

    #[inline]
    pub fn has(&self, flag: Flag) -> bool {
        self.situation.flags.has(flag)
    }

    #[inline]
    pub fn seat_wind(&self) -> u64 {
        self.situation.seat.tile().bit()
    }

    #[inline]
    pub fn round_wind(&self) -> u64 {
        self.situation.round.tile().bit()
    }

    /// Whether every tile of the hand is in the mask `tiles`.
    #[inline]
    pub fn only(&self, tiles: u64) -> bool {
        self.kinds & !tiles == 0
    }

    #[inline]
    pub fn has_triplets(&self, tiles: u64) -> bool {
        self.triplets & tiles == tiles
    }

    /// The shape of pinfu, open or closed: four sequences, a pair worth no fu and a two-sided wait.
    #[inline]
    pub fn has_pinfu_shape(&self) -> bool {
        let valued = mask::DRAGONS | self.seat_wind() | self.round_wind();
        (self.triplets | self.pair & valued == 0) & (self.wait == Some(Wait::TwoSided))
    }
}
