//! One way to read a winning hand and its wait, and the facts that yaku and fu ask about.

use super::{Rules, split};
use crate::mahjong::riichi::set::{Set, Shape};
use crate::mahjong::riichi::tile::mask;
use crate::mahjong::riichi::tiles::EACH;
use crate::mahjong::riichi::{Flag, Hand, Situation, Tile, WinBy};

#[derive(Clone, Copy, Debug)]
pub enum Reading {
    Sets {
        sets: [Set; 4],
        pair: Tile,
        wait: Wait,
    },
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

/// Visits every reading of a hand of 14 that holds `win_tile`.
pub fn for_each(hand: &Hand, win_tile: Tile, visit: &mut impl FnMut(Reading)) {
    split::for_each(hand, &mut |sets, pair| {
        let concealed = sets[hand.melds.len()..].iter();
        let completed = concealed.filter(|set| win_tile.is_in(set.kinds()));
        let waits =
            completed.map(
                |set| match (set.shape, win_tile.0 - set.tile.0, set.tile.number()) {
                    (Shape::Triplet, ..) => Wait::Triplet,
                    (_, 1, _) => Wait::Middle,
                    (_, 2, 1) | (_, 0, 7) => Wait::Edge,
                    _ => Wait::TwoSided,
                },
            );
        for wait in waits.chain((pair == win_tile).then_some(Wait::Pair)) {
            visit(Reading::Sets { sets, pair, wait });
        }
    });
    let tiles = &hand.concealed;
    if tiles.len() == 14 && tiles.suits.iter().all(|counts| counts & !(2 * EACH) == 0) {
        visit(Reading::SevenPairs);
    }
    if tiles.kinds == mask::ORPHANS {
        visit(Reading::ThirteenOrphans);
    }
}

impl Reading {
    /// The sets in order and then the pair, as in `234m pon:555z 99s`.
    pub fn describe(self, hand: &Hand) -> String {
        let pair = |tile: Tile| format!("{}{tile}", tile.number());
        let parts: Vec<String> = match self {
            Self::Sets {
                mut sets,
                pair: tile,
                ..
            } => {
                sets.sort();
                sets.iter()
                    .map(Set::to_string)
                    .chain([pair(tile)])
                    .collect()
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
    pub reading: Reading,
    pub is_closed: bool,
    /// Every kind of tile in the hand and its melds.
    pub kinds: u64,
    pub sequences: u64,
    /// Triplets and kans.
    pub triplets: u64,
    pub pair: u64,
    pub wait: Option<Wait>,
    /// How many pairs of like sequences there are.
    pub twins: u8,
    pub concealed_triplets: u8,
    pub kans: u8,
}

impl<'a> Facts<'a> {
    #[inline(always)]
    pub fn new(hand: &'a Hand, situation: &'a Situation, rules: Rules, reading: Reading) -> Self {
        let mut facts = Self {
            hand,
            situation,
            rules,
            reading,
            is_closed: hand.is_closed(),
            kinds: hand.all.kinds,
            sequences: 0,
            triplets: 0,
            pair: 0,
            wait: None,
            twins: 0,
            concealed_triplets: 0,
            kans: 0,
        };
        if let Reading::Sets { sets, pair, wait } = reading {
            (facts.pair, facts.wait) = (pair.bit(), Some(wait));
            let mut single = 0;
            for set in sets {
                let is_sequence = set.shape == Shape::Sequence;
                let sequence = set.tile.bit() * u64::from(is_sequence);
                facts.twins += u8::from(single & sequence != 0);
                single ^= sequence;
                facts.sequences |= sequence;
                facts.triplets |= set.tile.bit() ^ sequence;
                facts.concealed_triplets += u8::from(!is_sequence & facts.is_concealed(set));
                facts.kans += u8::from(set.shape == Shape::Kan);
            }
        }
        facts
    }

    /// A triplet that a discard completed counts as open.
    #[inline]
    pub fn is_concealed(&self, triplet: Set) -> bool {
        let is_completed =
            self.wait == Some(Wait::Triplet) && triplet.tile == self.situation.win_tile;
        !triplet.is_open && (self.is_tsumo() || !is_completed)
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

    /// Whether the hand has no tiles but these.
    #[inline]
    pub fn only(&self, tiles: u64) -> bool {
        self.kinds & !tiles == 0
    }

    #[inline]
    pub fn has_triplets(&self, tiles: u64) -> bool {
        self.triplets & tiles == tiles
    }

    /// Four sequences, a pair worth no fu and a two-sided wait: no fu but for the win itself.
    #[inline]
    pub fn is_plain(&self) -> bool {
        let valued = mask::DRAGONS | self.seat_wind() | self.round_wind();
        self.triplets == 0 && self.wait == Some(Wait::TwoSided) && self.pair & valued == 0
    }
}
