//! One hand against several random ones: the whole program, beside a loop that deals at random with
//! rs_poker until it has the same margin.

use std::fmt::Write as _;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rs_poker::core::{Card, SevenCardAccum};

use crate::race::{croupier, race, report};

const MARGIN: f64 = 0.001;
/// The peer takes only the first rows, and its time is scaled up.
const PEER_ROWS: usize = 10;

pub fn run() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    let names = "23456789TJQKA".chars();
    let names = names.flat_map(|rank| "cdhs".chars().map(move |suit| format!("{rank}{suit}")));
    let mut deck = Vec::from_iter(names);
    let file = tempfile::NamedTempFile::new().unwrap();
    for (work, shown, opponents, rows) in [
        ("before the flop, 5 opponents", 0, 5, 1000),
        ("flop, 2 opponents", 3, 2, 200),
        ("flop, 5 opponents", 3, 5, 200),
        ("turn, 2 opponents", 4, 2, 200),
        ("river, 5 opponents", 5, 5, 200),
    ] {
        let (mut text, mut decks) = ("hand,board,opponents\n".to_owned(), Vec::new());
        for _ in 0..rows {
            deck.shuffle(rng);
            let (hand, board) = (deck[..2].concat(), deck[2..2 + shown].concat());
            writeln!(text, "{hand},{board},{opponents}").unwrap();
            decks.push(Vec::from_iter(
                deck.iter().map(|name| Card::try_from(&**name).unwrap()),
            ));
        }
        std::fs::write(&file, text).unwrap();
        let ours = || croupier("equity -q", Some(file.path()));
        let share = |deck: &Vec<Card>| deal_at_random(deck.clone(), shown, opponents);
        let theirs = || Vec::from_iter(decks[..PEER_ROWS].iter().map(share));
        for (row, wanted) in ours().lines().skip(1).zip(theirs()) {
            let found: f64 = row.split(',').nth(3).unwrap().parse().unwrap();
            assert!((found - wanted).abs() < 3.0 * MARGIN, "{row}: {wanted}");
        }
        let ([ours, theirs, ratio], scale) = (race(ours, theirs), (rows / PEER_ROWS) as f64);
        report(
            work,
            "rs_poker",
            rows,
            [ours, theirs * scale, ratio * scale],
        );
    }
}

/// The share of the deck's first two cards, with the next `shown` cards on the board.
fn deal_at_random(mut deck: Vec<Card>, shown: usize, opponents: usize) -> f64 {
    let rng = &mut Pcg64Mcg::seed_from_u64(2);
    let (mut sum, mut squares, mut deals) = (0.0, 0.0, 0.0);
    loop {
        for _ in 0..1000 {
            for at in 2 + shown..7 + 2 * opponents {
                deck.swap(at, rng.random_range(at as u32..52) as usize);
            }
            let board = deck[2..7]
                .iter()
                .fold(SevenCardAccum::new(), |all, &card| all + card);
            let rank = |at: usize| (board + deck[at] + deck[at + 1]).rank();
            let own = rank(0);
            let mut others = (0..opponents).map(|other| rank(7 + 2 * other));
            let winners = others.try_fold(1.0, |winners, other| {
                (other <= own).then(|| winners + f64::from(other == own))
            });
            let share = winners.map_or(0.0, |winners| 1.0 / winners);
            (sum, squares) = (sum + share, squares + share * share);
        }
        deals += 1000.0;
        if 1.96 * (squares - sum * sum / deals + 1.0_f64).sqrt() / deals <= MARGIN {
            return sum / deals;
        }
    }
}
