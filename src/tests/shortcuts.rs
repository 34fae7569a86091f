//! The jobs' fast paths give what the reference does, in any layout and spelling of hands, and with
//! rows that stray from the layout.

use proptest::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::config;
use crate::jobs::Rng;
use crate::mahjong::single_suit::random_win;
use crate::properties::reference::assert_like_reference;
use crate::properties::task;

const ROWS: usize = 60;

/// The arguments, and how many cards each column holds.
const POKER: [(&str, &[usize]); 15] = [
    ("poker -c 1", &[5]),
    ("poker -c 1 --explain --game deuce-seven", &[5]),
    ("poker -c 1-5", &[1; 5]),
    ("poker -c 1-7 --royal-suit hearts", &[1; 7]),
    ("poker -c 2,1 --board-column 3,5,6", &[1, 1, 3, 2, 1, 1]),
    ("poker -c 1 --board-column 2-4 --explain", &[2, 3, 1, 1]),
    ("poker -c 1 --board-column 2 --game omaha", &[4, 5]),
    (
        "poker -c 1 --board-column 2 --game-column game --explain",
        &[2, 5],
    ),
    ("showdown", &[10]),
    ("showdown --single-deck", &[1; 10]),
    ("showdown -c 1 -c 2 -c 3 --game razz", &[7; 3]),
    (
        "showdown -c 1-2 -c 3-4 --board-column 5 --game-column game",
        &[1, 1, 1, 1, 5],
    ),
    (
        "showdown -c 1 -c 2 -c 3 -c 4 -c 5 -c 6 --board-column 7 --explain",
        &[2, 2, 2, 2, 2, 2, 5],
    ),
    ("showdown", &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 5]),
    (WITH_FOLDS, &[2, 2, 2, 5]),
];
/// The table of these arguments names its players, and gets a `p1_folded` column.
const WITH_FOLDS: &str = "showdown -c p1 -c p2 -c p3 --board-column board";
/// What stands before a cell's cards, between them and after them.
const SPELLINGS: [[&str; 3]; 6] = [
    ["", "", ""],
    ["", " ", ""],
    [" ", ",", " "],
    ["['", "', '", "']"],
    ["[\"", "\", \"", "\"]"],
    ["", "        ", ""],
];

/// Changes some rows in one small way each, which a fast path might overlook.
fn spoil(rows: &mut [Vec<String>], letters: &[u8], rng: &mut Rng) {
    for row in rows {
        let (at, other) = (
            rng.random_range(0..row.len()),
            row.choose(rng).unwrap().clone(),
        );
        let (place, letter) = (
            rng.random_range(0..row[at].len()),
            char::from(*letters.choose(rng).unwrap()),
        );
        match rng.random_range(0..24) {
            0 | 1 => row[at].clear(),
            2 => row[at] = other,
            3 => row[at].insert(place, letter),
            4..8 => row[at].replace_range(place..=place, &letter.to_string()),
            8 => row[at] = row[at].replace('T', "10"),
            // The row stays as long, but a cell ends elsewhere.
            9 if at > 0 => {
                let moved = row[at].remove(0);
                row[at - 1].push(moved);
            }
            _ => {}
        }
    }
}

/// Checks the engine against the reference, and gives the number of rows that were scored.
fn assert_agrees(args: &str, header: Vec<String>, rows: Vec<Vec<String>>, rng: &mut Rng) -> u128 {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header].iter().chain(&rows) {
        writer.write_record(row).unwrap();
    }
    let task = task(&format!("{args} --delimiter , --input-header yes"));
    let block_bytes = *[100, 1 << 16].choose(rng).unwrap();
    let output = assert_like_reference(&task, &writer.into_inner().unwrap(), block_bytes);
    output.map_or(0, |output| output.totals.get("scored"))
}

fn names(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("c{number}")).collect()
}

fn deal(sizes: &[usize], [open, gap, close]: [&str; 3], rng: &mut Rng) -> Vec<String> {
    let of_rank = |rank| "cdhs".chars().map(move |suit| format!("{rank}{suit}"));
    let mut deck = Vec::from_iter("23456789TJQKA".chars().flat_map(of_rank));
    deck.shuffle(rng);
    let cell = |&size: &usize| {
        format!(
            "{open}{}{close}",
            deck.split_off(deck.len() - size).join(gap)
        )
    };
    sizes.iter().map(cell).collect()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn cards_in_any_layout(seed: u64) {
        let rng = &mut Rng::seed_from_u64(seed);
        for (args, sizes) in POKER {
            let spelling = *SPELLINGS.choose(rng).unwrap();
            let mut rows = Vec::from_iter((0..ROWS).map(|_| deal(sizes, spelling, rng)));
            spoil(&mut rows, b"AK2Tsh ,'x1", rng);
            let mut header = names(sizes.len());
            if args.contains("--game-column") {
                header.push("game".to_owned());
                let games = ["", "holdem", "holdem", "holdem", "razz", "6+", "whist"];
                rows.iter_mut().for_each(|row| row.push(games.choose(rng).unwrap().to_string()));
            }
            if args == WITH_FOLDS {
                header = ["p1", "p2", "p3", "board", "p1_folded"].map(String::from).into();
                rows.iter_mut().for_each(|row| row.push(["yes", "no", ""].choose(rng).unwrap().to_string()));
                rows.push(["AsQx", "KsKd", "2c2d", "3h4h9sTdJc", "yes"].map(String::from).into());
            }
            prop_assert!(assert_agrees(args, header, rows, rng) > 10, "{args}");
        }
    }

    #[test]
    fn numbered_cards(seed: u64) {
        let rng = &mut Rng::seed_from_u64(seed);
        let number = |at: usize, rng: &mut Rng| rng.random_range(1..=[4, 13][at % 2]).to_string();
        let mut rows = Vec::from_iter((0..ROWS).map(|_| (0..10).map(|at| number(at, rng)).collect()));
        spoil(&mut rows, b"0149 .x", rng);
        prop_assert!(assert_agrees("poker --format uci -c 1-10", names(10), rows, rng) > 10);
    }

    #[test]
    fn tiles_in_any_layout(seed: u64) {
        let rng = &mut Rng::seed_from_u64(seed);
        for (per_cell, columns, gap) in [(14, "1", ""), (14, "1", " "), (1, "1-14", ""), (3, "1-5", ","), (3, "5,1-4", "")] {
            let mut row = |_| {
                let tiles = Vec::from_iter(random_win(rng).to_string().chars().map(String::from));
                tiles.chunks(per_cell).map(|cell| cell.join(gap)).collect()
            };
            let mut rows: Vec<Vec<String>> = (0..ROWS).map(&mut row).collect();
            spoil(&mut rows, b"01259 .mx", rng);
            let (args, header) = (format!("mahjong -c {columns}"), names(rows[0].len()));
            prop_assert!(assert_agrees(&args, header, rows, rng) > 10, "{args}");
        }
    }
}
