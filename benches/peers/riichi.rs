//! Scoring, shanten, useful tiles and discards.

use std::cmp::Reverse;
use std::fmt::Write;

use croupier::mahjong::riichi::{Form, Hand, View};
use riichienv_core::hand_evaluator::HandEvaluator;
use riichienv_core::parser::parse_hand_internal;
use riichienv_core::shanten::calc_shanten_from_counts;
use riichienv_core::types::{Conditions, Meld, MeldType, Wind};
use xiangting::{PlayerCount, calculate_necessary_tiles, calculate_unnecessary_tiles};

use crate::race::{croupier, race, report};

const COUNT: usize = 200_000;

pub fn run() {
    scoring();
    shanten();
    discards();
}

/// Our side is the whole program, from a file to /dev/null; the peer's works from memory to memory.
fn scoring() {
    let text = wins();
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

/// Generated wins, or the rows of the file `$WINS` repeated. That file must start with the columns of
/// `generate riichi`.
fn wins() -> String {
    let Some(path) = std::env::var_os("WINS") else {
        return croupier(&format!("generate riichi --count {COUNT}"), None);
    };
    let text = std::fs::read_to_string(path).expect("$WINS can be read");
    let lines = text
        .lines()
        .map(|line| Vec::from_iter(line.split(',').take(10)).join(",") + "\n");
    let rows = lines.clone().skip(1).cycle().take(COUNT);
    lines.take(1).chain(rows).collect()
}

fn tiles(text: &str) -> Vec<u8> {
    if text.is_empty() {
        Vec::new()
    } else {
        parse_hand_internal(text).unwrap().0
    }
}

fn count(text: &str) -> [u8; 34] {
    let mut counts = [0; 34];
    for tile in tiles(text) {
        counts[usize::from(tile / 4)] += 1;
    }
    counts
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
        double_riichi: flags.contains("double"),
        ippatsu: flags.contains("ippatsu"),
        rinshan: flags.contains("rinshan"),
        chankan: flags.contains("chankan"),
        haitei: flags.contains("haitei"),
        houtei: flags.contains("houtei"),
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

/// Races the best discard of closed hands, since the peer ignores the copies in melds. The peer tries
/// only the tiles that it calls unnecessary.
fn discards() {
    let text = croupier(&format!("generate discard --count {COUNT}"), None);
    let rows = text
        .lines()
        .skip(1)
        .map(|line| Vec::from_iter(line.split(',')));
    let (mut turns, mut counts) = (Vec::new(), Vec::new());
    for row in rows.filter(|row| row[2].is_empty()) {
        let (seen, mut view) = (row[3..].concat(), View::default());
        view.seen = seen.parse().unwrap();
        turns.push((Hand::new(row[1], "").unwrap(), view));
        let mut visible = count(row[1]);
        for tile in seen.split_inclusive(char::is_alphabetic).flat_map(|group| {
            let (digits, suit) = group.split_at(group.len() - 1);
            let first = 9 * "mpsz".find(suit).unwrap();
            digits
                .bytes()
                .map(move |digit| first + usize::from(digit - b'1'))
        }) {
            visible[tile] += 1;
        }
        counts.push((count(row[1]), visible));
    }

    let ours = || {
        let best = |(hand, view): &(Hand, View)| {
            let best = hand.best_discards(Form::Any, view).unwrap().next().unwrap();
            (best.shanten as u8 + 1, best.useful.copies())
        };
        Vec::from_iter(turns.iter().map(best))
    };
    let theirs = || Vec::from_iter(counts.iter().map(best_discard_with_peer));
    assert!(ours() == theirs());
    report("best discard", "xiangting", turns.len(), race(ours, theirs));
}

/// The tiles that the hand lacks after its best discard, and the useful copies that are left.
fn best_discard_with_peer((held, visible): &([u8; 34], [u8; 34])) -> (u8, u8) {
    let kinds = |mut mask: u64| {
        std::iter::from_fn(move || {
            let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
            mask &= mask.wrapping_sub(1);
            lowest
        })
    };
    let candidates = match calculate_unnecessary_tiles(held, PlayerCount::Four).unwrap() {
        (0, _) => (0..34).map(|kind| u64::from(held[kind] > 0) << kind).sum(),
        (_, unnecessary) => unnecessary,
    };
    let without = |kind: usize| {
        let mut left = *held;
        left[kind] -= 1;
        let (lacking, useful) = calculate_necessary_tiles(&left, PlayerCount::Four).unwrap();
        (
            lacking,
            kinds(useful).map(|kind| 4 - visible[kind]).sum::<u8>(),
        )
    };
    let all = kinds(candidates).map(without);
    all.min_by_key(|&(lacking, copies)| (lacking, Reverse(copies)))
        .unwrap()
}
