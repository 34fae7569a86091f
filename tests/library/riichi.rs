use std::cmp::Reverse;

use croupier::mahjong::riichi::{Form, Hand, Players, Useful, View};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use xiangting::{PlayerCount, calculate_necessary_tiles};

fn spelled(kind: usize) -> String {
    format!("{}{}", kind % 9 + 1, ['m', 'p', 's', 'z'][kind / 9])
}

fn text_of(kinds: &[usize]) -> String {
    kinds.iter().copied().map(spelled).collect()
}

fn names(useful: Useful) -> String {
    useful.tiles().map(|tile| tile.to_string()).collect()
}

/// The shanten, and for a hand that waits to draw the useful tiles and their copies.
fn by_xiangting(tiles: &[usize], players: PlayerCount) -> (i8, String, u8) {
    let mut counts = [0; 34];
    tiles.iter().for_each(|&kind| counts[kind] += 1);
    let (distance, useful) = calculate_necessary_tiles(&counts, players).unwrap();
    let is_useful = |kind: &usize| tiles.len() % 3 == 1 && useful >> kind & 1 == 1;
    let useful = Vec::from_iter((0..34).filter(is_useful));
    let copies = useful.iter().map(|&kind| 4 - counts[kind]).sum();
    (distance as i8 - 1, text_of(&useful), copies)
}

#[test]
fn random_hands_have_the_shanten_and_useful_tiles_that_xiangting_gives() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let orphans = vec![0, 8, 9, 17, 18, 26, 27, 28, 29, 30, 31, 32, 33];
    // Narrow walls make the full hands and the quads that a whole wall seldom does.
    for kinds in [
        (0..34).collect::<Vec<usize>>(),
        (0..9).collect(),
        (22..34).collect(),
        (27..32).collect(),
        orphans,
    ] {
        let mut wall = kinds.repeat(4);
        for size in [13, 14, 13, 1, 2, 4, 5, 7, 8, 10, 11].repeat(1000) {
            wall.shuffle(&mut rng);
            let hand = Hand::new(&text_of(&wall[..size]), "").unwrap();
            let shanten = hand.shanten(Form::Any).unwrap();
            let useful = hand.useful(Form::Any).unwrap();
            assert_eq!(
                (shanten, names(useful), useful.copies()),
                by_xiangting(&wall[..size], PlayerCount::Four),
                "{hand:?}"
            );
        }
    }
}

#[test]
fn three_player_hands_have_the_useful_tiles_that_xiangting_gives() {
    let (mut rng, mut view) = (Pcg64Mcg::seed_from_u64(3), View::default());
    view.players = Players::Three;
    for kinds in [
        [0].into_iter().chain(8..34).collect(),
        vec![0, 8, 9, 11, 27],
    ] {
        let mut wall = kinds.repeat(4);
        for size in [13, 13, 1, 4, 7, 10].repeat(1000) {
            wall.shuffle(&mut rng);
            let hand = Hand::new(&text_of(&wall[..size]), "").unwrap();
            let (shanten, useful) = hand.measure(Form::Any, &view).unwrap();
            assert_eq!(
                (shanten, names(useful), useful.copies()),
                by_xiangting(&wall[..size], PlayerCount::Three),
                "{hand:?}"
            );
        }
    }
}

/// Deals up to `most` pons from the wall.
fn pons(wall: &mut Vec<usize>, most: usize) -> (String, Vec<usize>) {
    let mut kinds = wall[..most].to_vec();
    kinds.sort();
    kinds.dedup();
    for &kind in &kinds.repeat(3) {
        wall.remove(wall.iter().position(|&each| each == kind).unwrap());
    }
    let pon = |&kind: &usize| format!("pon:{} ", text_of(&[kind; 3]));
    (kinds.iter().map(pon).collect(), kinds.repeat(3))
}

#[test]
fn discards_are_ranked_as_by_trying_every_tile_and_every_draw() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    let for_three = [0].into_iter().chain(8..34);
    let walls = [
        (Players::Four, Vec::from_iter(0..34)),
        (Players::Four, Vec::from_iter(0..9)),
        (Players::Four, Vec::from_iter(22..31)),
        (Players::Three, Vec::from_iter(for_three.clone())),
        (Players::Three, vec![0, 8, 9, 10, 17, 27, 30, 33]),
    ];
    for round in 0..1500 {
        let ((players, kinds), form) = (&walls[round % 5], [Form::Any, Form::Standard][round % 2]);
        let mut wall = kinds.repeat(4);
        wall.shuffle(&mut rng);
        let (melds, melded) = pons(&mut wall, rng.random_range(0..8usize).saturating_sub(3));
        let (held, rest) = wall.split_at(14 - melded.len());
        let seen = &rest[..rng.random_range(0..16)];
        let visible = [held, &melded, seen].concat();
        let mut view = View::default();
        view.players = *players;
        let shanten = |tiles: &[usize]| {
            let hand = Hand::new(&text_of(tiles), &melds).ok()?;
            match players {
                Players::Four => hand.shanten(form).ok(),
                _ => Some(hand.measure(form, &view).ok()?.0),
            }
        };

        let try_discard = |at: usize| {
            let left = [&held[..at], &held[at + 1..]].concat();
            let before = shanten(&left).unwrap();
            let helps = |&draw: &usize| {
                shanten(&[&left[..], &[draw]].concat()).is_some_and(|after| after < before)
            };
            let useful = Vec::from_iter((0..34).filter(helps));
            let copies =
                4 * useful.len() - visible.iter().filter(|kind| useful.contains(kind)).count();
            (before, Reverse(copies), held[at], text_of(&useful))
        };
        let mut wanted = Vec::from_iter((0..held.len()).map(try_discard));
        wanted.sort();
        wanted.dedup();
        let wanted = wanted
            .into_iter()
            .map(|(shanten, copies, kind, useful)| (spelled(kind), shanten, copies.0, useful));

        view.seen = text_of(seen).parse().unwrap();
        let hand = Hand::new(&text_of(held), &melds).unwrap();
        let ours = hand.discards(form, &view).unwrap().map(|each| {
            (
                each.tile.to_string(),
                each.shanten,
                usize::from(each.useful.copies()),
                names(each.useful),
            )
        });
        assert_eq!(Vec::from_iter(ours), Vec::from_iter(wanted), "{hand:?}");

        let all = Vec::from_iter(hand.discards(form, &view).unwrap());
        let mut by_rank =
            all.chunk_by(|a, b| (a.shanten, a.useful.copies()) == (b.shanten, b.useful.copies()));
        let best = Vec::from_iter(hand.best_discards(form, &view).unwrap());
        assert_eq!(best, by_rank.next().unwrap(), "{hand:?}");
    }
}
