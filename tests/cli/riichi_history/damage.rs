//! Logs that are damaged, altered, or mixed with other text.

use serde_json::{Value, json};

use super::{TENHOU_GAME, events, generated, lines, replay};
use crate::sandbox::Sandbox;

fn first<'a>(events: &'a mut [Value], name: &str) -> &'a mut Value {
    events
        .iter_mut()
        .find(|event| event["type"] == name)
        .unwrap()
}

#[test]
fn a_damaged_hand_is_one_row_and_leaves_the_later_ones() {
    let (plain, whole) = (lines(&events(4)), replay("", lines(&events(4))).ok().out);
    let later = Vec::from_iter(whole.lines().skip(5));
    let set = |name: &str, key: &str, value: Value| {
        let mut events = events(4);
        first(&mut events, name)[key] = value;
        lines(&events)
    };
    for (log, cause) in [
        (
            set("tsumo", "pai", json!("0x")),
            "line 3: not a tile: \"0x\"",
        ),
        (
            set("tsumo", "actor", json!(7)),
            "line 3: a seat must be from 0 to 3, and is 7",
        ),
        (
            set("dahai", "type", json!("dahia")),
            "line 4: mjai has no event \"dahia\"",
        ),
        (
            set("start_kyoku", "dora_marker", json!("x")),
            "line 2: not a tile",
        ),
        (
            set("start_kyoku", "honba", Value::Null),
            "line 2: a start_kyoku lacks its \"honba\"",
        ),
        (
            plain.replacen("\"type\":\"start_kyoku\"}", "\"ty", 1),
            "line 2: not JSON",
        ),
        (
            plain.replacen("\"type\":\"dahai\"}", "\"logs\":[", 1),
            "line 4: not JSON",
        ),
        (
            plain.replace('\n', ",").replacen("\"dahai\"", "\"dahai", 1),
            "line 1: not JSON",
        ),
        (plain.replacen("end_kyoku\"}\n", "end", 1), "not JSON"),
        (
            set("start_kyoku", "tehais", json!(vec![["?"; 13]; 3])),
            "3 players are dealt in",
        ),
    ] {
        let ran = replay("", log).exits(1).says(cause);
        assert!(
            ran.out.lines().nth(1).unwrap().starts_with("stdin,1,1,,"),
            "{cause}"
        );
        assert_eq!(Vec::from_iter(ran.out.lines().skip(2)), later, "{cause}");
    }
}

#[test]
fn a_changed_payment_differs_and_a_missing_ura_is_unchecked() {
    let mut events = events(4);
    first(&mut events, "hora")["deltas"] = json!([1, 2, 3, 4]);
    let ran = replay("", lines(&events))
        .exits(1)
        .says("the log pays [1, 2, 3, 4], and the rules [");
    assert_eq!(
        ran.column("audit")
            .iter()
            .filter(|audit| *audit == "differs")
            .count(),
        4
    );

    let games = generated("--count 5");
    let [bare, whole] =
        [&games.replace("ura_markers", "x"), &games].map(|log| replay("", log).ok());
    let rows = bare
        .joined(["audit", "yaku"], " ")
        .into_iter()
        .zip(whole.joined(["yaku"], " "));
    let (unknown, known): (Vec<_>, Vec<_>) =
        rows.partition(|(bare, _)| bare.starts_with("unchecked"));
    assert!(
        unknown
            .iter()
            .any(|(bare, whole)| bare == "unchecked " && whole.contains("ura-dora"))
    );
    assert!(known.iter().any(|(bare, _)| bare.contains("riichi")));
    assert!(
        known
            .iter()
            .all(|(bare, whole)| *bare == format!("agrees {whole}"))
    );
}

#[test]
fn a_tenhou_hand_that_branches_at_every_discard_is_given_up() {
    let mut game: Value = TENHOU_GAME.parse().unwrap();
    let hand = game["log"][0].clone();
    game["log"] = json!([hand, hand]);
    for seat in 0..4 {
        let took = (0..90).map(|turn| {
            if turn % 2 == 0 {
                json!(11)
            } else {
                json!("p111111")
            }
        });
        game["log"][0][5 + 3 * seat] = took.collect();
        game["log"][0][6 + 3 * seat] = json!(vec![11; 91]);
    }
    let ran = replay("", game.to_string())
        .exits(1)
        .says("fit no order of play");
    assert_eq!(ran.joined(["deal", "audit"], " ")[..2], ["1 ", "2 agrees"]);
    replay("", TENHOU_GAME.replace("[41],\n[11,11", "[47],\n[11,11"))
        .exits(1)
        .says("move 4: seat 1 does not hold a 7z");
}

#[test]
fn other_text_is_a_row_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "logs/a.json",
        format!("Monday\n{TENHOU_GAME}\nGood game\n{}", &TENHOU_GAME[..200]),
    );
    sandbox
        .write("logs/b.txt", "hand\n123m\n")
        .write("logs/c.mjson", "");
    let ran = sandbox.run("riichi-history logs").exits(1);
    assert_eq!(
        ran.joined(["game", "deal"], "/"),
        ["1/", "1/1", "1/1", "1/1", "1/1", "1/", "2/", "/"]
    );
    ran.says("line 9: this text is no part of a game")
        .says("logs/b.txt:1: this is no riichi game log");
    sandbox
        .run("riichi-history logs/b.txt")
        .exits(2)
        .says("this is no riichi game log");
}

#[test]
fn a_game_is_read_whatever_was_joined_on_before_it() {
    let (mjai, tenhou) = (lines(&events(3)), TENHOU_GAME.replace('\n', ""));
    let link = format!("https://tenhou.net/6/#json={tenhou}");
    let damaged = tenhou.replace("\"log\":[", "\"log\":[null,");
    let cut_off = tenhou
        .match_indices([',', ':'])
        .map(|(at, _)| &tenhou[..=at])
        .filter(|cut| cut.contains("[[["))
        .step_by(9);
    for before in cut_off.chain([&mjai[..2000], mjai.trim_end(), &link, &tenhou, &damaged]) {
        for game in [&tenhou, &link, &mjai] {
            let [alone, joined] = [game, &format!("{before}{game}")].map(|log| replay("", log).out);
            let rows = alone.replace("stdin,1,", "stdin,2,");
            assert!(
                joined.ends_with(rows.split_once('\n').unwrap().1),
                "{before:.200}"
            );
        }
    }
    let without_round = tenhou.replace("\"log\":[", "\"log\":[[null,[1],[2]],");
    assert_eq!(
        replay("", without_round).column("deal"),
        ["1", "2", "2", "2", "2"]
    );
    assert_eq!(
        replay("", damaged).exits(1).column("deal"),
        ["1", "2", "2", "2", "2"]
    );
    replay("", mjai.lines().next().unwrap())
        .exits(1)
        .says("line 1: the game has no hand");
}
