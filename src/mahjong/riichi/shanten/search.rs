//! A suit's distance to each goal when melds have used up copies of a needed tile, which the tables
//! know nothing of. The search walks the suit's tiles once, and is far slower than the tables.

use super::distance::Distance;
use crate::mahjong::riichi::tile::{HONOUR_SUIT, mask};
use crate::mahjong::riichi::{Hand, Players, Tile, Tiles};

/// The distance to each goal, whose index is twice its number of sets, plus one for a pair. Beside a
/// meld there are at most three sets.
pub type Goals = [Distance; 8];

/// The distances to no set, one, two and three, in 16 bits each: nine for the useful tiles, six for
/// the tiles lacking, and one to spare for comparing.
#[derive(Clone, Copy)]
struct BySets(u64);

/// The lowest bit of each of the four distances.
const LANES: u64 = 0x0001_0001_0001_0001;
/// The bit of a distance at which its count of lacking tiles starts.
const LACKING: u32 = 9;

impl BySets {
    const OUT_OF_REACH: Self = Self((32 * LANES) << LACKING);

    /// The distances after a tile that starts `sets` more sets, and of which `lacking` copies are missing.
    #[inline(always)]
    fn with(self, sets: usize, lacking: usize, tile_bit: u64) -> Self {
        let moved = self.0 << (16 * sets) | Self::OUT_OF_REACH.0 & !(u64::MAX << (16 * sets));
        let useful = LANES * tile_bit * u64::from(lacking > 0);
        Self((moved + ((LANES * lacking as u64) << LACKING)) | useful)
    }

    #[inline(always)]
    fn nearer(self, other: Self) -> Self {
        let (counts, spare) = ((63 * LANES) << LACKING, LANES << 15);
        let unless_further = |ours: u64, theirs: u64| {
            let is_kept = ((theirs & counts | spare) - (ours & counts)) & spare;
            ours & (is_kept - (is_kept >> 15))
        };
        Self(unless_further(self.0, other.0) | unless_further(other.0, self.0))
    }
}

/// The distances of one suit of the concealed `tiles`, without the copies in the melds of `hand`.
pub fn of_suit(tiles: &Tiles, hand: &Hand, suit: usize, players: Players) -> Goals {
    // A state is indexed by the sequences that began two tiles back and one tile back, and by pairs.
    // Three identical sequences hold the same tiles as three triplets, so two are enough.
    let unreached = [[[BySets::OUT_OF_REACH; 2]; 3]; 3];
    let mut states = unreached;
    states[0][0][0].0 &= u64::MAX << 16;
    for tile in Tile::in_mask(players.kinds() & mask::SUIT << (9 * suit)) {
        let held = usize::from(tiles.count(tile));
        let most = 4 - usize::from(hand.melded(tile));
        let can_start =
            suit != HONOUR_SUIT && tile.number() <= 7 && tile.is_in(players.kinds() >> 1);
        let (mut next, bit) = (unreached, 1 << (tile.number() - 1));
        for (ending, running, starts) in (0..27).map(|at| (at / 9, at / 3 % 3, at % 3)) {
            let in_runs = ending + running + starts;
            if in_runs > most.min(3) || starts > 0 && !can_start {
                continue;
            }
            let (from, to) = (states[ending][running], &mut next[running][starts]);
            let mut step = |pairs: usize, triplet: usize, pair: usize| {
                let needed = in_runs + 3 * triplet + 2 * pair;
                if needed <= most {
                    let reached =
                        from[pairs].with(starts + triplet, needed.saturating_sub(held), bit);
                    to[pairs + pair] = to[pairs + pair].nearer(reached);
                }
            };
            for (pairs, triplet, pair) in [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 1)] {
                step(pairs, triplet, pair);
            }
        }
        states = next;
    }
    std::array::from_fn(|goal| {
        let lane = (states[0][0][goal % 2].0 >> (16 * (goal / 2))) as u16;
        Distance {
            tiles: (lane >> LACKING) as u8,
            useful: (u64::from(lane) & mask::SUIT) << (9 * suit),
        }
    })
}

/// The best way to share the sets and the pair of one `goal` between two groups of tiles.
pub fn together(ours: &Goals, theirs: &Goals, goal: usize) -> Distance {
    let shares = (0..=goal).filter(|share| share % 2 <= goal % 2);
    let both = |share: usize| Distance {
        tiles: ours[share].tiles + theirs[goal - share].tiles,
        useful: ours[share].useful | theirs[goal - share].useful,
    };
    let nearest = shares.map(both).reduce(Distance::nearer);
    nearest.expect("there is a share of nothing")
}
