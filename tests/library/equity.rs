//! The equities of hands, checked against a showdown on every board.

use std::fmt::Display;

use croupier::poker::{Cards, Error, Game, Outcome, Rules};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::poker::{choose, deck, set};

/// Deals at random, and checks the equities against a showdown on every board.
fn assert_like_enumeration(
    rules: Rules,
    game: Game,
    held: usize,
    players: usize,
    shown: usize,
    seed: u64,
) {
    let mut deck = deck(game);
    deck.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
    let (dealt, stub) = deck.split_at(players * held + shown);
    let (holes, board) = dealt.split_at(players * held);
    let hands: Vec<Cards> = holes.chunks(held).map(set).collect();

    let (dead, stub) = stub.split_at((seed as usize % 3).min(stub.len() + shown - 5));

    let (mut sums, mut boards) = (vec![[0.0; 3]; players], 0);
    choose(stub, 5 - shown, &mut board.to_vec(), &mut |board| {
        add_showdown(&mut sums, rules, &hands, set(board), 1.0);
        boards += 1;
    });
    let equity = rules.equity_without(&hands, set(board), set(dead)).unwrap();
    assert_eq!(equity.boards(), boards);
    assert_close(
        |seat| equity.outcome(seat),
        &sums,
        format_args!("{game:?} {hands:?} {board:?}"),
    );
}

/// Adds each seat's share, win and tie.
pub fn add_showdown(
    sums: &mut [[f64; 3]],
    rules: Rules,
    hands: &[Cards],
    board: Cards,
    weight: f64,
) {
    let showdown = rules.showdown(hands, board).unwrap();
    for (seat, [shares, wins, ties]) in sums.iter_mut().enumerate() {
        let share = showdown.share(seat);
        *shares += weight * share;
        *wins += weight * f64::from(share == 1.0);
        *ties += weight * f64::from(0.0 < share && share < 1.0);
    }
}

pub fn assert_close(
    outcome: impl Fn(usize) -> Option<Outcome>,
    sums: &[[f64; 3]],
    deal: impl Display,
) {
    let all: f64 = sums.iter().map(|[share, ..]| share).sum();
    for (seat, sums) in sums.iter().enumerate() {
        let Outcome {
            share, win, tie, ..
        } = outcome(seat).unwrap();
        for (found, sum) in [share, win, tie].into_iter().zip(sums) {
            assert!(
                (found - sum / all).abs() < 1e-9,
                "{found} is not {}: {deal}",
                sum / all
            );
        }
    }
}

const GAMES: [(Game, usize); 6] = [
    (Game::High, 2),
    (Game::ShortDeck, 2),
    (Game::Omaha, 4),
    (Game::Omaha, 6),
    (Game::OmahaHiLo, 4),
    (Game::OmahaHiLo, 5),
];

#[test]
fn equities_on_a_started_board_match_a_plain_enumeration() {
    for (game, held) in GAMES {
        for seed in 0..60 {
            let rules = if seed % 7 == 0 {
                Rules::new(game).no_wheel()
            } else {
                Rules::new(game)
            };
            let players = (2 + seed as usize % 9).min(44 / held);
            assert_like_enumeration(rules, game, held, players, 2 + seed as usize % 4, seed);
        }
    }
}

#[test]
fn equities_before_the_flop_match_a_plain_enumeration() {
    assert_like_enumeration(Rules::new(Game::ShortDeck), Game::ShortDeck, 2, 4, 0, 1);
    assert_like_enumeration(Rules::new(Game::Omaha), Game::Omaha, 5, 6, 0, 2);
    assert_like_enumeration(Rules::new(Game::OmahaHiLo), Game::Omaha, 4, 8, 0, 4);
    assert_like_enumeration(Rules::default(), Game::High, 2, 10, 1, 3);
}

#[test]
#[ignore = "slow: millions of showdowns"]
fn slow_heads_up_equities_match_a_plain_enumeration() {
    for (game, held) in GAMES {
        (0..5).for_each(|seed| assert_like_enumeration(Rules::new(game), game, held, 2, 0, seed));
    }
}

#[test]
fn hands_that_use_up_the_deck_are_refused() {
    let hands: Vec<Cards> = deck(Game::Omaha).chunks_exact(6).map(set).collect();
    assert_eq!(
        Rules::new(Game::Omaha).equity(&hands, Cards::EMPTY),
        Err(Error::DeckExhausted)
    );
}
