//! What holds of every generated riichi game, and of any damage to a log.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::mahjong::riichi::history::{GameRecord, HandEnding, PaymentAudit, generate};
use crate::mahjong::riichi::{Players, Tiles};
use crate::properties;

fn game(seed: u64) -> Vec<u8> {
    let (players, mut text) = (
        [Players::Four, Players::Three][seed as usize % 2],
        Vec::new(),
    );
    generate::game(&mut Pcg64Mcg::seed_from_u64(seed), players, &mut text);
    text
}

#[test]
fn scores_and_sticks_add_up_and_no_tile_is_there_five_times() {
    let mut endings = BTreeSet::new();
    for seed in 0..300 {
        let game = GameRecord::read(str::from_utf8(&game(seed)).unwrap(), 1)
            .replay(Default::default(), true);
        let hands = Vec::from_iter(game.hands.into_iter().map(|(_, hand)| hand.unwrap()));
        let mut scores = Vec::from_iter(hands[0].seats.iter().map(|seat| seat.score.unwrap()));
        let all_points: i64 = scores.iter().sum();
        for hand in &hands {
            assert_eq!(hand.audit, PaymentAudit::Agrees);
            endings.insert(HandEnding::NAMES[hand.ending.unwrap() as usize]);
            let sticks_before = all_points - scores.iter().sum::<i64>();
            for (score, seat) in scores.iter_mut().zip(&hand.seats) {
                assert_eq!(seat.score, Some(*score));
                *score += seat.net.unwrap();
                let points = seat.win.map_or(0, |win| win.score.unwrap().points().into());
                assert!(seat.win.is_none() || seat.net.unwrap() >= points - 1000);
            }
            let in_riichi = hand
                .seats
                .iter()
                .filter(|seat| seat.at_end.riichi_turn.is_some());
            let sticks = match hand.ending.unwrap() {
                HandEnding::Ron | HandEnding::Tsumo => 0,
                _ => sticks_before + 1000 * in_riichi.count() as i64,
            };
            assert_eq!(
                scores.iter().sum::<i64>() + sticks,
                all_points,
                "seed {seed}"
            );
            let concealed = hand
                .seats
                .iter()
                .filter(|seat| seat.win.is_none())
                .map(|seat| seat.at_end.concealed().unwrap());
            // Parsing refuses a fifth copy of a tile.
            assert!(
                String::from_iter(concealed.map(|tiles| tiles.to_string()))
                    .parse::<Tiles>()
                    .is_ok()
            );
            for choice in &hand.choices {
                // Ranking joins the hand, the melds and all in sight, and refuses a fifth copy.
                assert!(
                    choice
                        .rank()
                        .is_some_and(|ranked| ranked.played.shanten >= ranked.best[0].shanten)
                );
            }
        }
        let mut standings = game.standings.unwrap()[..scores.len()].to_vec();
        standings.sort_by_key(|&(_, place)| place);
        assert!(
            standings
                .iter()
                .map(|&(_, place)| place)
                .eq(1..=scores.len() as u8)
        );
        assert!(standings.iter().rev().map(|&(score, _)| score).is_sorted());
        assert_eq!(
            standings.iter().map(|&(score, _)| score).sum::<i64>(),
            all_points
        );
    }
    assert!(endings.is_superset(&["ron", "tsumo", "exhaustive", "nine-terminals"].into()));
}

#[test]
fn damage_to_a_log_breaks_no_property() {
    let tenhou = br#"{"name":["a"],"log":[[[0,0,0],[25000,25000,25000,25000],[41],[],
        [11,12,19,21,29,31,39,42,43,44,45,46,22],[47,33],[22,60],[12,13,14,22,22,34,53,16,17,18,28,28,41],["p222222"],[41],
        [11,11,13,15,17,19,23,25,27,29,32,37,42],[43],[60],[12,14,16,18,21,24,26,31,32,36,38,39,44],[45],[60],
        ["win",[-2000,2000,0,0],[1,0,1]]]]}"#;
    let logs = [
        game(0)[..9000].to_vec(),
        game(1)[..9000].to_vec(),
        tenhou.repeat(2),
    ];
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for _ in 0..3000 {
        let mut log = logs.choose(&mut rng).unwrap().clone();
        for _ in 0..rng.random_range(1..4) {
            let [at, from] = [(); 2].map(|()| rng.random_range(0..log.len()));
            let len = *[1, 1, 1, 3, 60].choose(&mut rng).unwrap();
            let copied = log[from..log.len().min(from + len)].to_vec();
            log.splice(at..log.len().min(at + rng.random_range(0..=len)), copied);
        }
        properties::game_logs(&log);
    }
}

#[test]
fn a_game_that_starts_in_mid_line_is_cut_alike_in_any_block() {
    properties::game_logs(
        br#"{"type":"start_game"}{"type":"start_game","meta":{"type":"start_game"}}"#,
    );
}
