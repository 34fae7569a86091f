//! Rules and faults that the recorded games lack, on staged hands.

use serde_json::{Value, json};

use super::{TENHOU_GAME, lines, replay};
use crate::sandbox::Ran;

fn tiles(mpsz: &str) -> Vec<String> {
    let suits = mpsz
        .split_inclusive(char::is_alphabetic)
        .map(|run| run.split_at(run.len() - 1));
    suits
        .flat_map(|(digits, suit)| digits.chars().map(move |digit| format!("{digit}{suit}")))
        .collect()
}

/// East 1 with 1 honba. Each hand is filled up with tiles that the script does not name.
///
/// A word of the script is a seat, a letter and a tile: `t` draws, `d` discards, `x` does both, `p`
/// calls pon, `a` makes a closed kan, and `r` declares riichi. `w` wins, with the payments in place of
/// a tile.
fn staged(hands: [&str; 4], script: &str) -> String {
    let is_free = |tile: &String| !script.contains(tile) && !tiles(&hands.concat()).contains(tile);
    let mut spare = tiles(&"147m258p369s258m369p147s369m147p258s".repeat(3))
        .into_iter()
        .filter(is_free);
    let tehais =
        hands.map(|hand| Vec::from_iter(tiles(hand).into_iter().chain(&mut spare).take(13)));
    let mut events = vec![
        json!({"type": "start_kyoku", "bakaze": "E", "kyoku": 1, "honba": 1, "kyotaku": 0,
        "oya": 0, "scores": vec![25000; 4], "dora_marker": spare.next(), "tehais": tehais}),
    ];
    let mut last = 0;
    for word in script.split(' ') {
        let (actor, pai) = (word[..1].parse::<u8>().unwrap(), &word[2..]);
        let event = |name, own| json!({"type": name, "actor": actor, "target": last, "pai": pai, "consumed": vec![pai; own]});
        events.extend(match &word[1..2] {
            "t" => vec![event("tsumo", 0)],
            "d" => vec![event("dahai", 0)],
            "x" => vec![event("tsumo", 0), event("dahai", 0)],
            "p" => vec![event("pon", 2)],
            "a" => vec![event("ankan", 4)],
            "r" => vec![json!({"type": "reach", "actor": actor})],
            _ => {
                let deltas: Value = format!("[{pai}]").parse().unwrap();
                vec![json!({"type": "hora", "actor": actor, "target": last, "deltas": deltas, "ura_markers": []})]
            }
        });
        last = if &word[1..2] == "w" { last } else { actor };
    }
    lines(&events)
}

#[track_caller]
fn agrees(ran: Ran) {
    assert_eq!(ran.ok().column("audit"), ["agrees"; 4]);
}

const WINDS: [&str; 4] = ["", "1111z223344z19m2p", "", ""];
const FOUR_WINDS: &str =
    "0x2z 1p2z 1d1m 2x5z 3x5z 0x6z 1t8s 1a1z 1t7z 1d7z 2x3z 1p3z 1d9m 2x6z 3x4z 1p4z 1d8s";

#[test]
fn the_last_of_four_winds_has_pao_though_one_is_a_closed_kan() {
    let hand = |end: &str| staged(WINDS, &format!("{FOUR_WINDS} {end}"));
    agrees(replay("", hand("2x2p 1w0,32300,-16000,-16300")));
    agrees(replay("", hand("2x7z 3x2p 1w0,32300,0,-32300")));
    agrees(replay("", hand("2x7z 3x7z 0x6z 1t2p 1w0,32300,0,-32300")));
    agrees(replay(
        "--rules mahjong-soul",
        hand("2x2p 1w0,64300,-32000,-32300"),
    ));
    replay("", hand("2x2p 1w0,32300,-32300,0"))
        .exits(1)
        .says("and the rules [0, 32300, -16000, -16300]");
}

#[test]
fn nobody_is_liable_for_a_last_set_that_is_a_closed_kan() {
    let script = "0x5z 1p5z 1d1m 2x6z 1p6z 1d9m 2x1z 3x1z 0x2z 1t7z 1a7z 1t2z 1d2z 2x3z 3x3z 0x3z 1t2p \
        1w-16100,32300,-8100,-8100";
    agrees(replay(
        "",
        staged(["", "5566777z19m2p333s", "", ""], script),
    ));
}

#[test]
fn pao_for_the_dealer_covers_one_yakuman_or_all_by_the_rules() {
    let script =
        "0t1m 0d1m 1x5z 0p5z 0d9m 1x6z 0p6z 0d9m 1x3z 2x7z 0p7z 0d9m 1x3z 2x3z 3x4z 0t2z 0w";
    let hand = |payments: &str| {
        staged(
            ["556677z1112z999m", "", "", ""],
            &format!("{script}{payments}"),
        )
    };
    agrees(replay("", hand("96300,0,-96300,0")));
    agrees(replay(
        "--rules mahjong-soul",
        hand("96300,-16000,-64300,-16000"),
    ));
}

#[test]
fn in_a_double_ron_the_liable_seat_pays_the_honba_only_if_the_yakuman_takes_it() {
    // Both wait on 1s: seat 1 with the three dragons for 32,000, and seat 3 with east for 1,300.
    let hands = ["", "556677z23s99m234z", "", "234m789p2399s111z"];
    let two_dragons = "0x5z 1p5z 1d2z 2x6z 1p6z 1d3z";
    for ending in [
        // Seat 0 is liable. Seat 3 is first after the discarder, who pays it the honba.
        "2x2z 3x2z 0x7z 1p7z 1d4z 2x1s 3w0,0,-1600,1600 1w-16000,32000,-16000,0",
        // Seat 2 is liable. Seat 1 is first after the discarder, though the log has it second.
        "2x7z 1p7z 1d4z 2x3z 3x3z 0x1s 3w-1300,0,0,1300 1w-16000,32300,-16300,0",
    ] {
        agrees(replay(
            "",
            staged(hands, &format!("{two_dragons} {ending}")),
        ));
    }
}

/// A hand that goes on after the `opening` until the wall is empty. Seats 0 and 1 draw and discard only
/// terminals and honours, and seats 2 and 3 only simples.
fn to_the_last_tile(opening: &[&str], next_seat: usize, draws: usize, deltas: [i32; 4]) -> String {
    let hands = [
        "22223333444p77z",
        "4555566p556666z",
        "6677778888p555m",
        "5666677778888m",
    ];
    let mut piles = ["19m19p19s1234z", "23m2345678s"].map(|kinds| tiles(&kinds.repeat(4)));
    let mut script = Vec::from_iter(opening.iter().map(|word| word.to_string()));
    for seat in (0..4).cycle().skip(next_seat).take(draws) {
        script.push(format!("{seat}x{}", piles[seat / 2].pop().unwrap()));
    }
    staged(hands, &script.join(" ")) + &lines(&[json!({"type": "ryukyoku", "deltas": deltas})])
}

#[test]
fn nagashi_mangan_is_paid_to_several_and_to_a_caller_but_not_to_a_seat_that_was_called_from() {
    for log in [
        // The dealer takes 4,000 from each. Seat 1 takes 4,000 from the dealer and 2,000 from the others.
        to_the_last_tile(&[], 0, 70, [8000, 4000, -6000, -6000]),
        to_the_last_tile(
            &["0x5z", "1p5z", "1d6z"],
            2,
            69,
            [-4000, 8000, -2000, -2000],
        ),
    ] {
        let rows = replay("", log).ok().joined(["ending", "audit"], " ");
        assert_eq!(rows, ["nagashi agrees"; 4]);
    }
}

/// Seat 2 waits on 1s and 4s, with a triplet of red dragons.
const WAITING: [&str; 4] = ["", "", "234m789p2399s777z", ""];

#[test]
fn a_ron_in_furiten_differs() {
    let ron = |before: &str| replay("", staged(WAITING, &format!("{before} 2w0,-1600,1600,0")));
    agrees(ron("0x4s 1x1z 2x1z 3x2z 0x2z 1x1s"));
    ron("0x4s 1x1s").exits(1).says("seat 2 is in furiten");
    ron("0x1z 1x1z 2x4s 3x2z 0x2z 1x1s")
        .exits(1)
        .says("furiten");
    let in_riichi = ron("0x1z 1x1z 2t2z 2r 2d2z 3x4s 0x2z 1x3z 2x3z 3x3z 0x4z 1x1s");
    assert_eq!(
        in_riichi.exits(1).says("furiten").column("audit"),
        ["differs"; 4]
    );
}

#[test]
fn a_hidden_winner_is_scored_if_the_win_shows_its_tiles() {
    let score = |ending: &str, shown: Option<&str>| {
        let log = staged(WAITING, &format!("0x1z 1x1z 2x2z 3x2z 0x3z {ending}"));
        let mut events = Vec::from_iter(log.lines().map(|line| line.parse::<Value>().unwrap()));
        events[0]["tehais"][2] = json!(vec!["?"; 13]);
        for event in &mut events {
            if event["type"] == "tsumo" && event["actor"] == 2 {
                event["pai"] = json!("?");
            } else if event["type"] == "hora" {
                event["pai"] = json!("1s");
                event["hora_tehais"] = json!(shown.map(tiles));
            }
        }
        let columns = ["won", "win_tile", "han", "fu", "points", "audit"];
        replay("", lines(&events))
            .ok()
            .joined(columns, ",")
            .remove(2)
    };
    // The concealed dragons are 1 han and 8 fu. A closed ron adds 10 fu, and a tsumo 1 han and 2 fu.
    let (ron, tsumo) = ("1x1s 2w0,-1600,1600,0", "1x3z 2t1s 2w-1100,-600,2300,-600");
    // The tiles that are shown include the winning tile only on a tsumo.
    assert_eq!(
        score(ron, Some("234m789p2399s777z")),
        "1,1s,1,40,1300,unchecked"
    );
    assert_eq!(
        score(tsumo, Some("234m789p12399s777z")),
        "1,1s,2,30,2000,unchecked"
    );
    assert_eq!(score(ron, None), "1,1s,,,,unchecked");
}

#[test]
fn impossible_moves_are_named() {
    for (script, cause) in [
        ("1x1z", "line 2: seat 1 draws out of turn"),
        ("0t1z 0d2z", "line 3: seat 0 does not hold a 2z"),
        ("0x7z 1x7z", "line 4: five or more of the tile 7z"),
        (
            "0x1z 2p9s",
            "seat 2 calls a 9s that seat 0 has not just discarded",
        ),
        (
            "0x9s 2p9s 2r",
            "seat 2 declares riichi without having drawn",
        ),
        ("0x1z 1x1z 2t2z 2r 2d2z 3x9s 2p9s", "seat 2 calls in riichi"),
        (
            "0x1z 1x1z 2t2z 2r 2d2z 3x3z 0x3z 1x3z 2t4z 2d9s",
            "did not just draw",
        ),
        (
            "0x5z 2w-1600,0,1600,0",
            "line 4: the win of seat 2: the tiles make no four sets",
        ),
        (
            "0x1s 2w-1600,0,1600,0 2w-1600,0,1600,0",
            "cannot win beside",
        ),
        ("0x1s", "line 3: the hand stops before its end"),
    ] {
        let ran = replay("", staged(WAITING, script)).exits(1).says(cause);
        assert_eq!(ran.joined(["game", "deal", "player"], ","), ["1,1,"]);
    }
}

#[test]
fn a_log_overrules_the_rule_set_and_a_switch_overrules_the_log() {
    let yaku = |flags: &str, rule: &str| {
        let log = TENHOU_GAME.replace(r#""disp":"般南喰赤","aka":1"#, rule);
        replay(flags, log).column("yaku")[1].clone()
    };
    let (both, plain) = ("tanyao:1 aka-dora:1", "tanyao:1");
    assert_eq!(yaku("--rules ema", r#""disp":"般南喰赤""#), both);
    assert_eq!(yaku("--rules ema", r#""aka51":0,"aka52":2"#), both);
    assert_eq!(yaku("--rules ema", r#""disp":"Jade Room South""#), plain);
    assert_eq!(yaku("", r#""disp":"Jade Room South""#), both);
    assert_eq!(yaku("", r#""disp":"友人戦南","aka":true"#), both);
    assert_eq!(yaku("", r#""disp":"般南喰","aka":0"#), plain);
    assert_eq!(yaku("--no-red-fives", r#""aka":1"#), plain);
    assert_eq!(yaku("", r#""disp":"般南赤""#), "");
    assert_eq!(yaku("--open-tanyao --red-fives", r#""disp":"般南""#), both);
    replay("--no-open-tanyao", TENHOU_GAME)
        .exits(1)
        .says("game 1, deal 1: the winner in seat 1 has no yaku");
}

#[test]
fn a_penalty_is_taken_as_given_and_ties_rank_by_seat() {
    let end = lines(&[
        json!({"type": "ryukyoku", "reason": "error", "deltas": [4000, -8000, 2000, 2000]}),
        json!({"type": "end_game"}),
    ]);
    let ran = replay("", staged(WAITING, "0t1z 0r 0d1z 1t2z") + &end).ok();
    let rows = ran.joined(["ending", "net", "final_score", "place", "audit"], " ");
    let wanted = [
        "3000 29000 1",
        "-8000 17000 4",
        "2000 27000 2",
        "2000 27000 3",
    ];
    assert_eq!(rows, wanted.map(|row| format!("penalty {row} unchecked")));
}
