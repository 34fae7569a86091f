//! How far a hand is from winning, and which tiles bring it nearer.

mod search;
mod tables;

use super::tile::mask;
use super::tiles::{EACH, one};
use super::{Error, Hand, Tile, Tiles};
use tables::Class;

/// The winning shapes to measure against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Sets and a pair, seven pairs, or thirteen orphans.
    #[default]
    Any,
    /// Sets and a pair.
    Standard,
}

/// The tiles that lower a hand's shanten. For a ready hand they are its waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Useful {
    kinds: u64,
    copies: u8,
}

impl Useful {
    /// The kinds of tile, in order.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        Tile::in_mask(self.kinds)
    }

    /// How many of them are not in the hand or its melds.
    pub fn copies(self) -> u8 {
        self.copies
    }
}

/// The tiles that a hand lacks for some shape, and a bit for each kind that would be one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Distance {
    tiles: u8,
    useful: u64,
}

impl Distance {
    #[inline]
    fn nearer(self, other: Self) -> Self {
        let tiles = self.tiles.min(other.tiles);
        let useful = |each: Self| if each.tiles == tiles { each.useful } else { 0 };
        let useful = useful(self) | useful(other);
        Self { tiles, useful }
    }
}

impl Hand {
    /// The draws that the hand needs to be ready: 0 when it is, and -1 when it is complete. A tile
    /// of which the hand and its melds hold all four completes nothing. A hand of fewer than 13
    /// tiles is measured as if its other sets were complete.
    #[inline]
    pub fn shanten(&self, form: Form) -> Result<i8, Error> {
        let (tiles, sets) = (&self.concealed, self.sets_to_make()?);
        let [a, b, c, d] = classes(tiles);
        let mut distance = a.and(b).and(c.and(d)).distance(sets);
        if !self.melds.is_empty() {
            distance = self.standard(sets).tiles;
        } else if form == Form::Any && sets == 4 {
            distance = distance
                .min(seven_pairs(tiles))
                .min(thirteen_orphans(tiles));
        }
        Ok(distance as i8 - 1)
    }

    /// The tiles that lower the shanten. There are none unless the hand is waiting to draw.
    pub fn useful(&self, form: Form) -> Result<Useful, Error> {
        let (tiles, sets) = (&self.concealed, self.sets_to_make()?);
        if !self.is_waiting_to_draw() {
            return Ok(Useful {
                kinds: 0,
                copies: 0,
            });
        }
        let mut best = self.standard(sets);
        if form == Form::Any && sets == 4 {
            let (pairs, orphans) = (seven_pairs(tiles), thirteen_orphans(tiles));
            if pairs <= best.tiles {
                best = best.nearer(Distance {
                    tiles: pairs,
                    useful: useful_for_pairs(tiles),
                });
            }
            let has_pair = orphan_pairs(tiles) != 0;
            let useful = mask::ORPHANS & if has_pair { !tiles.kinds } else { mask::ALL };
            best = best.nearer(Distance {
                tiles: orphans,
                useful,
            });
        }
        let held: u8 = Tile::in_mask(best.useful & self.all.kinds)
            .map(|tile| self.all.count(tile))
            .sum();
        Ok(Useful {
            kinds: best.useful,
            copies: 4 * best.useful.count_ones() as u8 - held,
        })
    }

    pub(crate) fn is_waiting_to_draw(&self) -> bool {
        self.concealed.len() % 3 == 1
    }

    #[inline]
    fn sets_to_make(&self) -> Result<usize, Error> {
        match self.concealed.len() + 3 * self.melds.len() {
            all if all > 14 || all.is_multiple_of(3) => Err(Error::TileCount(all)),
            _ => Ok(self.concealed.len() / 3),
        }
    }

    /// The distance to sets and a pair, for at most 13 concealed tiles.
    fn standard(&self, sets: usize) -> Distance {
        let tiles = &self.concealed;
        let [a, b, c, d] = classes(tiles);
        let others = [
            b.and(c.and(d)),
            a.and(c.and(d)),
            d.and(a.and(b)),
            c.and(a.and(b)),
        ];
        let mut distance = Distance {
            tiles: a.and(others[0]).distance(sets),
            useful: 0,
        };
        for (suit, kinds) in [9, 9, 9, 7].into_iter().enumerate() {
            let counts = tiles.suits[suit];
            for tile in (1..=kinds).map(|number| Tile::new(suit, number)) {
                // A fifth copy is not added, and so changes nothing.
                let more = counts + (one(tile) & !(counts >> 2));
                let with_it = Class::of(suit, more).and(others[suit]).distance(sets);
                distance.useful |= u64::from(with_it < distance.tiles) << tile.0;
            }
        }
        // With three copies left, only a set or pair made from nothing could need more, and any
        // other tile would do for that.
        let is_scarce =
            |tile| self.all.count(tile) > self.concealed.count(tile) && self.all.count(tile) > 1;
        let melded = self
            .melds
            .iter()
            .fold(0, |kinds, meld| kinds | meld.kinds());
        if Tile::in_mask(distance.useful & melded).any(is_scarce) {
            search::standard(self, sets)
        } else {
            distance
        }
    }
}

#[inline(always)]
fn classes(tiles: &Tiles) -> [Class; 4] {
    std::array::from_fn(|suit| Class::of(suit, tiles.suits[suit]))
}

/// The lowest bit of each count that is two or more.
#[inline(always)]
fn pairs_in(counts: u32) -> u32 {
    (counts >> 1 | counts >> 2) & EACH
}

/// Four of a tile are one pair, so seven different kinds are needed.
#[inline(always)]
fn seven_pairs(tiles: &Tiles) -> u8 {
    let [a, b, c, d] = tiles.suits.map(|counts| u64::from(pairs_in(counts)));
    let pairs = (a | b << 1 | c << 2 | d << 32).count_ones();
    (14 - pairs - tiles.kinds.count_ones().min(7)) as u8
}

fn useful_for_pairs(tiles: &Tiles) -> u64 {
    let singles = tiles.counts().filter(|&(_, count)| count == 1);
    let new_kinds = if tiles.kinds.count_ones() < 7 {
        mask::ALL & !tiles.kinds
    } else {
        0
    };
    singles.fold(new_kinds, |kinds, (tile, _)| kinds | tile.bit())
}

#[inline(always)]
fn orphan_pairs(tiles: &Tiles) -> u32 {
    let [a, b, c, honours] = tiles.suits;
    pairs_in((a | b | c) & 0o700_000_007 | honours)
}

#[inline(always)]
fn thirteen_orphans(tiles: &Tiles) -> u8 {
    14 - (tiles.kinds & mask::ORPHANS).count_ones() as u8 - u8::from(orphan_pairs(tiles) != 0)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_tables_agree_with_the_search_when_melds_crowd_one_suit() {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        let mut compared = 0;
        while compared < 3000 {
            let (calls, top) = (rng.random_range(0..=4), rng.random_range(3..=7));
            let mut number = |more: u8| rng.random_range(1..=top + more);
            let meld = |n: u8| {
                if n.is_multiple_of(3) {
                    format!("pon:{n}{n}{n}m ")
                } else {
                    format!("chi:{n}{}{}m ", n + 1, n + 2)
                }
            };
            let melds: String = (0..calls).map(|_| meld(number(0))).collect();
            let tiles: String = (0..13 - 3 * calls)
                .map(|at| format!("{}{}", number(0), if at == 3 { 'z' } else { 'm' }))
                .collect();
            if let Ok(hand) = Hand::new(&tiles, &melds) {
                assert_eq!(
                    hand.standard(4 - calls),
                    search::standard(&hand, 4 - calls),
                    "{hand:?}"
                );
                compared += 1;
            }
        }
    }
}
