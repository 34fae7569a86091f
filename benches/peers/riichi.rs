//! Scoring, shanten and useful tiles.

use std::fmt::Write;

use croupier::mahjong::riichi::{Form, Hand};
use riichienv_core::hand_evaluator::HandEvaluator;
use riichienv_core::parser::parse_hand_internal;
use riichienv_core::shanten::calc_shanten_from_counts;
use riichienv_core::types::{Conditions, Meld, MeldType, Wind};
use xiangting::{PlayerCount, calculate_necessary_tiles};

use crate::race::{croupier, race, report};

const COUNT: usize = 200_000;

pub fn run() {
    scoring();
    shanten();
}

/// Our side is the whole program, from a file to /dev/null; the peer's works from memory to memory.
fn scoring() {
    let text = croupier(&format!("generate riichi --count {COUNT}"), None);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &text).unwrap();
    let ours = || croupier("riichi -q --no-header", Some(file.path()));
    let theirs = || text.lines().skip(1).fold(String::new(), score_with_peer);

    let han = |line: &str| line.split(',').nth(10).unwrap().to_owned();
    let differing = ours()
        .lines()
        .zip(theirs().lines())
        .filter(|&(a, b)| han(a) != han(b) && !a.contains("5555"))
        .count();
    // The peer has its own rules for yakuman, and takes a fourth five for a red one.
    assert!(differing < COUNT / 500, "{differing} wins have other han");
    let ours = || croupier("riichi -q -o /dev/null", Some(file.path()));
    report(
        "riichi scoring, text to text",
        "riichienv-core",
        COUNT,
        race(ours, theirs),
    );
}

fn tiles(text: &str) -> Vec<u8> {
    if text.is_empty() {
        Vec::new()
    } else {
        parse_hand_internal(text).unwrap().0
    }
}

fn score_with_peer(mut out: String, line: &str) -> String {
    let mut cells = line.split(',');
    let [_, hand, melds, win_tile, win, seat, round, dora, ura, flags] =
        std::array::from_fn(|_| cells.next().unwrap());
    let meld = |(call, text): (&str, &str)| {
        let kind = match call {
            "chi" => MeldType::Chi,
            "pon" => MeldType::Pon,
            "kan" => MeldType::Daiminkan,
            _ => MeldType::Ankan,
        };
        Meld::new(kind, tiles(text), call != "ankan", -1, None)
    };
    let melds = melds
        .split(' ')
        .filter_map(|text| text.split_once(':'))
        .map(meld)
        .collect();
    let wind = |text| Wind::from("ESWN".find(text).unwrap() as u8);
    let conditions = Conditions {
        tsumo: win == "tsumo",
        riichi: flags.contains("riichi"),
        ippatsu: flags.contains("ippatsu"),
        player_wind: wind(seat),
        round_wind: wind(round),
        ..Conditions::default()
    };
    let hand = HandEvaluator::new(tiles(hand), melds);
    let win = hand.calc(
        tiles(win_tile)[0],
        tiles(dora),
        tiles(ura),
        Some(conditions),
    );
    let (ron, dealer, others) = (win.ron_agari, win.tsumo_agari_oya, win.tsumo_agari_ko);
    writeln!(
        out,
        "{line},{},{},{ron},{others}/{dealer},{:?}",
        win.han, win.fu, win.yaku
    )
    .unwrap();
    out
}

/// Each side starts from its own form of the hand, already read.
fn shanten() {
    let text = croupier(&format!("generate shanten --count {COUNT}"), None);
    let texts = text
        .lines()
        .skip(1)
        .map(|line| line.split_once(',').unwrap().1);
    let hands: Vec<Hand> = texts
        .clone()
        .map(|text| Hand::new(text, "").unwrap())
        .collect();
    let count = |text| {
        let mut counts = [0; 34];
        tiles(text)
            .into_iter()
            .for_each(|tile| counts[usize::from(tile / 4)] += 1);
        counts
    };
    let counts: Vec<[u8; 34]> = texts.map(count).collect();

    let ours = || {
        hands
            .iter()
            .map(|hand| i64::from(hand.shanten(Form::Any).unwrap()))
            .sum::<i64>()
    };
    let theirs = || {
        counts
            .iter()
            .map(|counts| i64::from(calc_shanten_from_counts(counts, 4)))
            .sum::<i64>()
    };
    assert_eq!(ours(), theirs());
    report("shanten", "riichienv-core", COUNT, race(ours, theirs));

    let useful = |counts| {
        calculate_necessary_tiles(counts, PlayerCount::Four)
            .unwrap()
            .1
            .count_ones() as usize
    };
    let ours = || {
        hands
            .iter()
            .map(|hand| hand.useful(Form::Any).unwrap().tiles().count())
            .sum::<usize>()
    };
    let theirs = || counts.iter().map(useful).sum::<usize>();
    assert_eq!(ours(), theirs());
    report("useful tiles", "xiangting", COUNT, race(ours, theirs));
}
