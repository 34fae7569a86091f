//! What must hold for any bytes at all. Seeded tests and the fuzzers in `.ci/fuzz/` share these checks.

pub(crate) mod reference;

use std::panic;
use std::sync::Once;

use crate::cli::parse_job;
use crate::folder::{Invocation, recognise};
use crate::formats::is_guarded;
use crate::kakuro::Puzzle;
use crate::mahjong::riichi::history::{GameRecord, PaymentAudit, split};
use crate::mahjong::{riichi, single_suit};
use crate::poker::history::{Format, Money, Player};
use crate::poker::{self, Cards, Range};
use reference::{assert_like_reference, open};

const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];

/// Each command that reads files, with the options that make it quick and thorough.
const COMMANDS: [&str; 10] = [
    "riichi-history --per discard",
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

pub(crate) fn task(args: &str) -> Invocation {
    let args: Vec<String> = args
        .split(' ')
        .filter(|arg| !arg.is_empty())
        .map(String::from)
        .collect();
    parse_job(&args).expect("valid options")
}

/// Any bytes below a header are read and written as the csv crate would. The first three choose
/// the dialects, the block size and the width.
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
    if cfg!(fuzzing) {
        let_guarded_panics_unwind();
    }
    let Ok(document) = open(data) else { return };
    let _ = recognise(&document, &Default::default(), &Default::default());
    for args in COMMANDS {
        assert_like_reference(&task(args), data, 64);
    }
}

/// libFuzzer's hook aborts at any panic, even one in a library that the program turns into an error.
fn let_guarded_panics_unwind() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let abort = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !is_guarded() {
                abort(panic);
            }
        }));
    });
}

/// No text makes a reader of hand histories or the replayer panic, and the cards give out every pot.
pub fn histories(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    // A result that a log states need not add up. TOML may spell its key with escapes.
    let may_have_result = text.contains("finishing_stacks") || text.contains('\\');
    for format in [Format::Phh, Format::Phhs, Format::Site] {
        let is_by_cards = format != Format::Site && !may_have_result;
        for record in format.hands(&text).flatten() {
            let Ok(replay) = record.replay() else {
                continue;
            };
            let nets: Option<Money> = replay.players.iter().map(Player::net).sum();
            assert!(!is_by_cards || nets.is_none_or(|nets| nets == Money::ZERO));
        }
    }
}

/// No text makes a reader of riichi logs or the replay panic. A block ends only where a game does, the
/// quick reader of moves agrees with the parser, and payments that agree leave only whole sticks over.
pub fn game_logs(data: &[u8]) {
    let (text, mut ends) = (String::from_utf8_lossy(data), vec![0]);
    let mut rest = &*text;
    while let Some(place) = split::first_game(rest.as_bytes()) {
        let game = &rest[place.clone()];
        assert_eq!(
            checked_nets(game),
            checked_nets(&game.replace("\n{\"", "\n{ \""))
        );
        rest = &rest[place.end..];
        ends.push(text.len() - rest.len());
    }
    for head in [text.len() / 2, text.len()] {
        assert!(ends.contains(&split::last_end(&text.as_bytes()[..head])));
    }
}

/// For each hand its nets, or `None` for a fault.
fn checked_nets(game: &str) -> Vec<Option<Vec<Option<i64>>>> {
    let hands = GameRecord::read(game, 1)
        .replay(Default::default(), true)
        .hands;
    let nets = hands.into_iter().map(|(_, hand)| {
        let hand = hand.ok()?;
        for choice in &hand.choices {
            assert_eq!(choice.rank().is_some(), choice.before.concealed().is_some());
        }
        let nets = Vec::from_iter(hand.seats.iter().map(|seat| seat.net));
        assert!(
            hand.audit != PaymentAudit::Agrees || nets.iter().flatten().sum::<i64>() % 1000 == 0
        );
        Some(nets)
    });
    nets.collect()
}

/// No text makes a notation panic, a quick reader agrees with the general one, and what is read can
/// be written and read again.
pub fn notations(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    check_cards(&text);
    check_single_suit(data);
    check_riichi(&text);
    if let Ok(puzzle) = text.parse::<Puzzle>() {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
}

fn check_cards(text: &str) {
    let one_by_one = poker::notation::cards(text).collect::<Result<Vec<_>, _>>();
    let one_by_one = one_by_one.and_then(|cards| Cards::new(&cards));
    assert_eq!(text.parse::<Cards>().ok(), one_by_one.ok());
    assert!(text.parse::<Range>().is_err() || poker::range_notation::is_range(text));
}

fn check_single_suit(data: &[u8]) {
    let digits = single_suit::TileCounts::default().and_any_notation(data);
    let hand = single_suit::Hand::from_bytes(data);
    assert_eq!(hand, digits.and_then(single_suit::TileCounts::into_hand));
    if let Ok(hand) = hand {
        assert_eq!(hand.to_string().parse(), Ok(hand));
    }
}

/// Melds follow a `/`. The scorer and the shanten must agree on which hands are complete.
fn check_riichi(text: &str) {
    use riichi::{Error, Form, Hand, Situation, Tiles, WinBy, Wind};
    let (concealed, melds) = text.split_once('/').unwrap_or((text, ""));
    let tiles = concealed.parse::<Tiles>();
    assert_eq!(tiles, Tiles::from_any_notation(concealed.as_bytes()));
    let Ok(tiles) = tiles else { return };
    assert_eq!(tiles.to_string().parse(), Ok(tiles));

    let Ok(hand) = Hand::new(concealed, melds) else {
        return;
    };
    let shanten = hand.shanten(Form::Any);
    assert_eq!(hand.useful(Form::Any).is_ok(), shanten.is_ok());
    for win_tile in tiles.kinds() {
        let situation = Situation::new(win_tile, WinBy::Tsumo, Wind::East, Wind::East);
        match hand.score(&situation, Default::default()) {
            Ok(_) | Err(Error::NoYaku) => assert_eq!(shanten, Ok(-1)),
            Err(Error::NotComplete) => assert_ne!(shanten, Ok(-1)),
            Err(_) => {}
        }
    }
}
