//! The distance to sets and a pair.

use super::tables::{Class, Suit};
use super::{Distance, search};
use crate::mahjong::riichi::tiles::one;
use crate::mahjong::riichi::{Hand, Players, Tile};

#[inline(always)]
pub fn suits_of(hand: &Hand, players: Players) -> [Suit; 4] {
    let of = |suit| Suit::of(players, suit, hand.concealed.suits[suit]);
    [of(0), of(1), of(2), of(3)]
}

/// `suits` are those of the concealed tiles.
#[inline(always)]
pub fn distance(hand: &Hand, suits: &[Suit; 4], players: Players) -> Distance {
    let sets = hand.concealed.len() / 3;
    let [a, b, c, d] = suits.each_ref().map(|suit| suit.class);
    let (front, back) = (a.and(b), c.and(d));
    let others = [b.and(back), a.and(back), d.and(front), c.and(front)];
    let tiles = front.and(back).distance(sets);
    let useful = (0..4).fold(0, |useful, suit| {
        useful | suits[suit].useful(others[suit], sets, tiles) << (9 * suit)
    });

    // The tables know nothing of the copies that melds have used up. With three left, only a set
    // or pair made from nothing could need more, and any other tile would do for that.
    let needs_too_many = |tile: Tile| {
        let (suit, too_many) = (tile.suit(), 5 - hand.all.count(tile));
        let with_them = || hand.concealed.suits[suit] + u32::from(too_many) * one(tile);
        let class = || Class::among(players, suit, with_them()).and(others[suit]);
        too_many < 4 && class().distance(sets) + too_many == tiles
    };
    let melds = hand.melds.iter();
    let melded = melds.fold(0, |kinds, meld| kinds | meld.kinds());
    if Tile::in_mask(useful & melded).any(needs_too_many) {
        search::standard(hand, sets, players)
    } else {
        Distance { tiles, useful }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn assert_like_search(hand: &Hand, players: Players) {
        assert_eq!(
            distance(hand, &suits_of(hand, players), players),
            search::standard(hand, hand.concealed.len() / 3, players),
            "{hand:?}"
        );
    }

    #[test]
    fn the_tables_agree_with_the_search_when_melds_crowd_one_suit() {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        let mut compared = 0;
        while compared < 6000 {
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
            let tiles: String = (0..13 + compared % 2 - 3 * calls)
                .map(|at| format!("{}{}", number(0), if at == 3 { 'z' } else { 'm' }))
                .collect();
            if let Ok(hand) = Hand::new(&tiles, &melds) {
                assert_like_search(&hand, Players::Four);
                compared += 1;
            }
        }
    }

    #[test]
    fn the_tables_agree_with_the_search_among_three_players() {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        let mut compared = 0;
        while compared < 3000 {
            let calls = rng.random_range(0..=4);
            let mut tile = || {
                *["1m", "9m", "1p", "2p", "4p", "1z"]
                    .choose(&mut rng)
                    .unwrap()
            };
            let melds: String = (0..calls)
                .map(|_| format!("pon:{} ", tile().repeat(3)))
                .collect();
            let tiles: String = (0..13 - 3 * calls).map(|_| tile()).collect();
            if let Ok(hand) = Hand::new(&tiles, &melds) {
                assert_like_search(&hand, Players::Three);
                compared += 1;
            }
        }
    }
}
