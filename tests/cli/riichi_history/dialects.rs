//! One game as other programs write it, some with less than the whole of it.

use serde_json::{Value, json};

use super::{TENHOU_GAME, events, lines, replay};

fn changed(players: u8, change: impl Fn(&mut Value)) -> String {
    let mut events = events(players);
    events.iter_mut().for_each(change);
    lines(&events)
}

fn without(keys: &[&str]) -> String {
    changed(4, |event| {
        keys.iter()
            .for_each(|key| _ = event.as_object_mut().unwrap().remove(*key))
    })
}

#[test]
fn every_spelling_of_mjai_gives_the_same_rows() {
    let (events, plain) = (events(4), lines(&events(4)));
    let decoy = json!({"type": "start_game", "log": [[[0]]], "text": "{\"type\":\"start_game\"}"});
    let wanted = replay("", &plain).ok().out;
    for log in [
        plain.replace("\":", "\": ").replace(",\"", ", \""),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', ""),
        plain.replace("\"E\"", "\"1z\"").replace("\"C\"", "\"7z\""),
        plain.replace("\"actor\":1", "\"actor\":1.0,\"names\":null"),
        plain
            .replace("kyotaku", "kyoutaku")
            .replace("deltas", "delta")
            .replace("ura_m", "uradora_m"),
        format!(
            "{{\"type\":\"hello\"}}\n{}",
            plain.replace("}\n", "}\n{\"type\":\"none\"}\n")
        ),
        serde_json::to_string_pretty(&events).unwrap(),
        events
            .chunks(7)
            .map(|some| format!("{}\n", json!(some)))
            .collect(),
        changed(4, |event| event["meta"] = decoy.clone()),
        changed(4, |event| event["logs"] = json!([null, decoy, decoy])),
        without(&["scores", "kyotaku", "tsumogiri"]),
    ] {
        assert_ne!(log, plain);
        assert_eq!(replay("", &log).ok().out, wanted, "{log:.300}");
    }
}

#[test]
fn every_spelling_of_tenhous_json_gives_the_same_rows() {
    let ran = replay("", TENHOU_GAME).ok();
    let rows = ran.joined(["player", "points", "final_score", "place"], " ");
    assert_eq!(
        rows,
        [
            "Ann  23000 4",
            "Bo 2000 27000 1",
            "p3  25000 2",
            "'=Di  25000 3"
        ]
    );
    let game: Value = TENHOU_GAME.parse().unwrap();
    let encoded = String::from_iter(game.to_string().bytes().map(|byte| format!("%{byte:02X}")));
    for log in [
        format!("{:#}", json!([game])),
        format!("https://tenhou.net/6/#json={game}\n"),
        format!("https://tenhou.net/6/#json={encoded}&ts=0\r\n"),
        json!([format!("https://tenhou.net/6/#json={encoded}")]).to_string(),
        TENHOU_GAME.replace("和了", "Agari"),
        TENHOU_GAME.replace("[23000,", "[\"23000\","),
    ] {
        assert_eq!(replay("", &log).ok().out, ran.out, "{log:.300}");
    }
    let fragment = replay("", TENHOU_GAME.replace("\"sc\"", "\"x\"")).ok();
    assert_eq!(fragment.column("place"), [""; 4]);
}

#[test]
fn an_open_kan_from_the_next_seat_has_two_spellings_in_tenhous_json() {
    // Seat 1 calls seat 2's 2p, and then wins on the dealer's 3s.
    let game = r#"{"log":[[[0,0,0],[25000,25000,25000,25000],[41,42],[],
        [11,12,19,21,29,31,39,42,43,44,45,46,47],[47,33],[60,60],
        [12,13,14,22,22,22,34,35,16,17,18,28,28],[46,"KAN",45],[60,0,60],
        [11,11,13,15,17,19,23,25,27,29,32,37,42],[22,43],[60,60],
        [12,14,16,18,21,24,26,31,32,36,38,39,44],[44],[60],
        ["和了",[-1000,1000,0,0],[1,0,1]]]]}"#;
    // The second spelling is jansou's.
    for kan in ["222222m22", "2222m2222"] {
        let ran = replay("", game.replace("KAN", kan)).ok();
        // Tanyao, with 20 fu and 8 for an open kan of simples.
        assert_eq!(
            ran.joined(["melds", "han", "fu", "audit"], " ")[1],
            "kan:2222p 1 30 agrees"
        );
    }
    replay("", game.replace("KAN", "22m222222"))
        .exits(1)
        .says("fit no order of play");
}

/// As Akagi writes it: the others' tiles are hidden, no hand has a result, and lists have four entries.
#[test]
fn a_bots_own_log_gives_what_can_be_known() {
    for players in [3, 4] {
        let mut own = events(players);
        own.retain(|event| event["type"] != "hora" && event["type"] != "ryukyoku");
        for event in &mut own {
            if event["type"] == "start_kyoku" {
                let hidden = json!(vec!["?"; 13]);
                event["tehais"] = json!([event["tehais"][0], hidden, hidden, hidden]);
                event["scores"].as_array_mut().unwrap().resize(4, json!(0));
            } else if event["type"] == "tsumo" && event["actor"] != 0 {
                event["pai"] = json!("?");
            }
        }
        let [hidden, whole] = [&own, &events(players)].map(|log| replay("", lines(log)).ok());
        let known = ["players", "score", "turns", "calls", "riichi_turn", "melds"];
        assert_eq!(hidden.joined(known, " "), whole.joined(known, " "));
        let (mut nets, seats) = (whole.column("net"), usize::from(players));
        nets.iter_mut().rev().take(seats).for_each(String::clear);
        assert_eq!(hidden.column("net"), nets);
        assert_eq!(
            hidden.column("dealt_shanten")[..2],
            [&whole.column("dealt_shanten")[0], ""]
        );
        let unknown = hidden.joined(["ending", "won", "han", "place", "audit"], "");
        assert!(unknown.iter().all(|row| row == "unchecked"));

        let owners = |log: &[Value]| {
            let rows = replay("--per discard", lines(log))
                .ok()
                .joined(["player", "hand", "seen", "best"], " ");
            let name = format!("{} ", log[0]["names"][0].as_str().unwrap());
            Vec::from_iter(rows.into_iter().filter(|row| row.starts_with(&name)))
        };
        let choices = owners(&own);
        assert!(!choices.is_empty());
        assert_eq!(choices, owners(&events(players)));
    }
}

#[test]
fn scores_that_a_log_leaves_out_are_not_made_up_after_a_gap() {
    let hands = without(&["scores", "kyotaku"]);
    let hands = Vec::from_iter(hands.split_inclusive("end_kyoku\"}\n"));
    for (log, known) in [
        (hands[2..].concat(), 0),
        ([&hands[..1], &hands[4..]].concat().concat(), 4),
    ] {
        let rows = replay("", log).ok().joined(["score", "final_score"], "");
        assert_eq!(rows.iter().filter(|row| !row.is_empty()).count(), known);
    }
}
