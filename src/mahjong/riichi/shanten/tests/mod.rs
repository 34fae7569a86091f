//! Holds the tables and the search to a plain walk over all tiles.

mod reference;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::standard::Measured;
use crate::mahjong::riichi::{Hand, Players};

fn assert_like_reference(hand: &Hand, players: Players) {
    assert_eq!(
        Measured::new(hand, players).to_sets_and_pair(),
        reference::standard(hand, hand.concealed.len() / 3, players),
        "{hand:?}"
    );
}

#[test]
fn tables_and_search_agree_with_the_walk_when_melds_crowd_one_suit() {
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
            assert_like_reference(&hand, Players::Four);
            compared += 1;
        }
    }
}

#[test]
fn tables_and_search_agree_with_the_walk_among_three_players() {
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
            assert_like_reference(&hand, Players::Three);
            compared += 1;
        }
    }
}
