//! What must hold for any bytes at all. Seeded tests and the fuzzers in `.ci/fuzz/` share these checks.

pub(crate) mod reference;

use crate::cli::parse_job;
use crate::folder::{Task, recognise};
use crate::mahjong::{riichi, single_suit};
use crate::poker::history::{Format, Money, Player};
use reference::{assert_like_reference, open};

const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];

/// Each command that reads files, with the options that make it quick and thorough.
const COMMANDS: [&str; 9] = [
    "history",
    "riichi --explain",
    "shanten",
    "discard --players 3",
    "equity --game short-deck",
    "poker --explain --sort",
    "showdown --explain",
    "mahjong --output-delimiter :",
    "kakuro --timeout 0",
];

pub(crate) fn task(args: &str) -> Task {
    let args: Vec<String> = args
        .split(' ')
        .filter(|arg| !arg.is_empty())
        .map(String::from)
        .collect();
    parse_job(&args).expect("valid options")
}

/// Any bytes below a header are read and written as the csv crate would. The first three choose
/// the delimiters, the block size and the width.
pub fn blocks(data: &[u8]) {
    let [choice, block_bytes, width, rows @ ..] = data else {
        return;
    };
    let [input, output] = [choice % 4, choice / 4 % 4].map(|at| DELIMITERS[usize::from(at)]);
    let formulas = ["", "--keep-formulas"][usize::from(choice / 16 % 2)];
    let task = task(&format!(
        "mahjong -c 1 --input-header yes --delimiter {input} --output-delimiter {output} {formulas}"
    ));
    let names = (0..width % 8).map(|number| format!("{input}h{number}"));
    // The filler keeps arbitrary rows from making the file look binary.
    let start = format!("hand{}\n{}\n", String::from_iter(names), "x".repeat(1024));
    let file = [start.as_bytes(), rows].concat();
    assert_like_reference(&task, &file, 1 + usize::from(*block_bytes));
}

/// No file makes detection or any command panic, and every row is accounted for.
pub fn files(data: &[u8]) {
    let Ok(document) = open(data) else { return };
    let _ = recognise(&document, Default::default());
    for args in COMMANDS {
        assert_like_reference(&task(args), data, 64);
    }
}

/// No text makes a reader of hand histories or the replayer panic, and the cards give out every pot.
pub fn histories(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    for format in [Format::Phh, Format::Phhs, Format::Site] {
        for record in format.hands(&text).flatten() {
            let Ok(replay) = record.replay() else {
                continue;
            };
            let nets: Option<Money> = replay.players.iter().map(Player::net).sum();
            let is_by_cards = format != Format::Site
                && !text.contains("finishing_stacks")
                && !text.contains('\\');
            assert!(!is_by_cards || nets.is_none_or(|nets| nets == Money::ZERO));
        }
    }
}

/// No text makes a notation panic, and what is read can be written and read again.
pub fn notations(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let spelled = crate::poker::notation::cards(&text).collect::<Result<Vec<_>, _>>();
    let is_range = text.parse::<crate::poker::Range>().is_ok();
    assert!(!is_range || crate::poker::range::is_range(&text));
    let cards = text.parse::<crate::poker::Cards>().ok();
    assert_eq!(
        cards,
        spelled
            .and_then(|cards| crate::poker::Cards::new(&cards))
            .ok()
    );
    let digits = single_suit::Tiles::default().and_any_spelling(data);
    let hand = single_suit::Hand::from_bytes(data);
    assert_eq!(hand, digits.and_then(single_suit::Tiles::into_hand));
    if let Ok(hand) = hand {
        assert_eq!(hand.to_string().parse(), Ok(hand));
    }
    let (concealed, melds) = text.split_once('/').unwrap_or((&text, ""));
    assert_eq!(
        concealed.parse(),
        riichi::Tiles::from_any_notation(concealed.as_bytes())
    );
    if let Ok(tiles) = concealed.parse::<riichi::Tiles>() {
        assert_eq!(tiles.to_string().parse(), Ok(tiles));
    }
    if let Ok(hand) = riichi::Hand::new(concealed, melds) {
        let shanten = hand.shanten(riichi::Form::Any);
        assert_eq!(hand.useful(riichi::Form::Any).is_ok(), shanten.is_ok());
        let first = concealed
            .split_inclusive(['m', 'p', 's', 'z'])
            .next()
            .unwrap_or_default();
        if let Some(Ok(tile)) = first.get(first.len().saturating_sub(2)..).map(str::parse) {
            let east = riichi::Wind::East;
            let score = hand.score(
                &riichi::Situation::new(tile, riichi::WinBy::Tsumo, east, east),
                Default::default(),
            );
            assert!(score.is_err() || shanten == Ok(-1));
            assert!(score.err() != Some(riichi::Error::NotComplete) || shanten != Ok(-1));
        }
    }
    if let Ok(puzzle) = text.parse::<crate::kakuro::Puzzle>() {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
}
