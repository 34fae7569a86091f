//! The distance to sets and a pair.

use std::array::from_fn;

use super::distance::Distance;
use super::search::{self, Goals, together};
use super::tables::{DistanceClass, MeasuredSuit};
use crate::mahjong::riichi::tiles::one;
use crate::mahjong::riichi::{Hand, Players, Tile, Tiles};

/// A hand's concealed tiles, perhaps less a discard, with each suit looked up in the tables.
#[derive(Clone, Copy)]
pub struct Measured<'a> {
    hand: &'a Hand,
    pub players: Players,
    pub tiles: Tiles,
    suits: [MeasuredSuit; 4],
}

impl<'a> Measured<'a> {
    #[inline(always)]
    pub fn new(hand: &'a Hand, players: Players) -> Self {
        let tiles = hand.concealed;
        let of = |suit| MeasuredSuit::of(players, suit, tiles.suits[suit]);
        let suits = [of(0), of(1), of(2), of(3)];
        Self {
            hand,
            players,
            tiles,
            suits,
        }
    }

    /// These tiles without one `tile`. Only that suit is looked up again.
    #[inline(always)]
    pub fn without(&self, tile: Tile) -> Self {
        let suit = tile.suit();
        let changed = MeasuredSuit::of(self.players, suit, self.tiles.suits[suit] - one(tile));
        Self {
            tiles: self.tiles.without(tile),
            suits: from_fn(|at| if at == suit { changed } else { self.suits[at] }),
            ..*self
        }
    }

    /// A lower bound on the tiles lacking for sets and a pair, once the tile `without` is discarded.
    /// It ignores the copies that melds have used up.
    #[inline(always)]
    pub fn least_to_sets_and_pair(&self, without: Tile) -> u8 {
        let suit = without.suit();
        let changed =
            DistanceClass::among(self.players, suit, self.tiles.suits[suit] - one(without));
        let other = |step: usize| self.suits[(suit + step) % 4].class;
        let all = changed.and(other(1)).and(other(2).and(other(3)));
        all.distance(self.tiles.len() / 3)
    }

    #[inline(always)]
    pub fn to_sets_and_pair(self) -> Distance {
        let sets = self.tiles.len() / 3;
        let [a, b, c, d] = self.suits.map(|suit| suit.class);
        let (front, back) = (a.and(b), c.and(d));
        let others = [b.and(back), a.and(back), d.and(front), c.and(front)];
        let tiles = front.and(back).distance(sets);
        let mut useful = 0;
        for (at, (suit, others)) in self.suits.iter().zip(others).enumerate() {
            useful |= suit.useful(others, sets, tiles) << (9 * at);
        }
        let by_tables = Distance { tiles, useful };
        if useful & self.hand.melds.kinds() == 0 {
            return by_tables;
        }
        self.beside_melds(by_tables, others)
    }

    /// Corrects a distance from the tables, which ignore the copies that melds have used up.
    #[inline(never)]
    fn beside_melds(self, by_tables: Distance, others: [DistanceClass; 4]) -> Distance {
        let (sets, melded) = (self.tiles.len() / 3, self.hand.melds.kinds());
        let copies_left = |tile| 4 - self.hand.melded(tile) - self.tiles.count(tile);
        // A tile with three copies left is never scarce: only a set or pair made from nothing could
        // need more, and any other tile would do for that.
        let scarce = |distance: Distance| {
            Tile::in_mask(distance.useful & melded).filter(|&tile| copies_left(tile) < 3)
        };
        let needs_too_many = |&tile: &Tile| {
            let (suit, too_many) = (tile.suit(), copies_left(tile) + 1);
            let with_them = self.tiles.suits[suit] + u32::from(too_many) * one(tile);
            let class = DistanceClass::among(self.players, suit, with_them).and(others[suit]);
            class.distance(sets) + too_many == by_tables.tiles
        };
        let Some(mut doubtful) = scarce(by_tables).find(needs_too_many) else {
            return by_tables;
        };
        let mut goals: [Goals; 4] =
            from_fn(|suit| from_fn(|goal| self.suits[suit].to_goal(goal, suit)));
        let mut is_searched = [false; 4];
        loop {
            let suit = doubtful.suit();
            goals[suit] = search::of_suit(&self.tiles, self.hand, suit, self.players);
            is_searched[suit] = true;
            let [front, back] =
                [0, 2].map(|at| from_fn(|goal| together(&goals[at], &goals[at + 1], goal)));
            let distance = together(&front, &back, 2 * sets + 1);
            match scarce(distance).find(|tile| !is_searched[tile.suit()]) {
                Some(tile) => doubtful = tile,
                None => return distance,
            }
        }
    }
}
