//! The distance to sets and a pair by one walk over all 34 tiles, to which the tests hold the
//! tables and the search.

use crate::mahjong::riichi::shanten::distance::Distance;
use crate::mahjong::riichi::tile::{HONOUR_SUIT, KINDS};
use crate::mahjong::riichi::{Hand, Players, Tile};

/// Three identical sequences hold the same tiles as three triplets, so two are enough.
const MOST_STARTS: usize = 2;

/// The best distance by: sequences that began two tiles back, one tile back, sets, and pairs.
type States = [[[[Option<Distance>; 2]; 5]; MOST_STARTS + 1]; MOST_STARTS + 1];

pub fn standard(hand: &Hand, goal: usize, players: Players) -> Distance {
    let mut states = States::default();
    states[0][0][0][0] = Some(Distance {
        tiles: 0,
        useful: 0,
    });
    for tile in (0..KINDS).map(Tile) {
        let held = usize::from(hand.concealed.count(tile));
        let copies = 4 * usize::from(tile.is_in(players.kinds()));
        let most = copies + held - usize::from(hand.all.count(tile));
        let can_start = tile.suit() != HONOUR_SUIT && tile.number() <= 7;
        let most_starts = if can_start { MOST_STARTS } else { 0 };
        let mut next = States::default();
        for (at, from) in states
            .as_flattened()
            .as_flattened()
            .as_flattened()
            .iter()
            .enumerate()
        {
            let Some(from) = *from else { continue };
            let (ending, running, sets, pairs) = (at / 30, at / 10 % 3, at / 2 % 5, at % 2);
            for (starts, next) in next[running][..=most_starts].iter_mut().enumerate() {
                for (triplet, pair) in [(0, 0), (1, 0), (0, 1)] {
                    let needed = ending + running + starts + 3 * triplet + 2 * pair;
                    let (sets, pairs) = (sets + starts + triplet, pairs + pair);
                    if needed <= most && sets <= goal && pairs <= 1 {
                        let to = Distance {
                            tiles: from.tiles + needed.saturating_sub(held) as u8,
                            useful: from.useful | if needed > held { tile.bit() } else { 0 },
                        };
                        let best = &mut next[sets][pairs];
                        *best = Some(best.map_or(to, |best| best.nearer(to)));
                    }
                }
            }
        }
        states = next;
    }
    states[0][0][goal][1].expect("34 kinds of tile have room for any hand")
}
