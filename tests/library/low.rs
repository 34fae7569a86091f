//! The low half of hi-lo, checked against every choice of five cards.

use std::collections::BTreeMap;

use croupier::poker::{Card, Game, Rules};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::poker::{choose, deck, set};

/// The ranks of five cards from the highest, with the ace as 1, if they are a low.
fn plain_low(five: &[Card]) -> Option<Vec<u8>> {
    let mut ranks = Vec::from_iter(five.iter().map(|card| (card.rank() as u8 + 1) % 13 + 1));
    ranks.sort_by(|left, right| right.cmp(left));
    ranks.dedup();
    (ranks.len() == 5 && ranks[0] <= 8).then_some(ranks)
}

#[test]
fn a_low_is_the_best_of_the_fives_that_the_game_allows() {
    let (rng, mut ranks) = (&mut Pcg64Mcg::seed_from_u64(1), BTreeMap::new());
    let shapes = [
        (Game::StudHiLo, 7, 0),
        (Game::StudHiLo, 5, 0),
        (Game::OmahaHiLo, 4, 5),
        (Game::OmahaHiLo, 6, 3),
    ];
    for (game, held, shown) in shapes.into_iter().cycle().take(10_000) {
        let mut deck = deck(game);
        deck.shuffle(rng);
        let (hole, board) = deck[..held + shown].split_at(held);
        let (from_hole, mut lows) = (if shown > 0 { 2 } else { 5 }, Vec::new());
        choose(hole, from_hole, &mut Vec::new(), &mut |some| {
            choose(board, 5 - from_hole, &mut some.to_vec(), &mut |five| {
                lows.extend(plain_low(five))
            });
        });
        let low = Rules::new(game)
            .no_wheel()
            .deal(set(hole), set(board))
            .unwrap()
            .low();
        let best = lows.into_iter().min();
        let spelled = best.as_ref().map(|best| {
            Vec::from_iter(best.iter().map(u8::to_string))
                .join(" ")
                .replace('1', "A")
        });
        assert_eq!(
            low.map(|low| low.to_string()),
            spelled,
            "{hole:?} {board:?}"
        );
        ranks.extend(best.zip(low));
    }
    assert!(ranks.values().map(|low| low.rank()).eq(1..=56));
    assert!(ranks.values().rev().is_sorted());
}

#[test]
fn other_games_have_no_low() {
    let wheel = "As2d3c4h5s".parse().unwrap();
    for game in [Game::High, Game::Razz] {
        assert_eq!(Rules::new(game).deal(wheel, set(&[])).unwrap().low(), None);
    }
}
