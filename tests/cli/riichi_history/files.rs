//! Many games in files, and what is written beside the rows.

use serde_json::json;

use super::{TENHOU_GAME, events, generated, lines, replay};
use crate::sandbox::{Sandbox, column, croupier, states};

#[test]
fn games_keep_their_numbers_in_any_shard_and_on_any_threads() {
    let (sandbox, link) = (
        Sandbox::new(),
        format!(
            "\nhttps://tenhou.net/6/#json={}\n",
            TENHOU_GAME.replace('\n', "")
        ),
    );
    let nameless = lines(&events(3)[1..]);
    let parts = [
        generated("--count 5"),
        TENHOU_GAME.into(),
        link,
        generated("--count 4 --players 3"),
        nameless,
    ];
    sandbox.write("all.log", parts.concat().repeat(2));
    let whole = sandbox
        .run("riichi-history all.log -j 1 --totals t.csv")
        .ok();
    let mut games = whole.column("game");
    games.dedup();
    assert_eq!(
        games,
        Vec::from_iter((1..=24).map(|number| number.to_string()))
    );
    assert_eq!(sandbox.totals("t.csv")["games"], 24);
    assert_eq!(
        sandbox.run("riichi-history all.log -j 4").ok().out,
        whole.out
    );
    let shards = (1..=7).map(|shard| {
        sandbox
            .run(&format!("riichi-history all.log --shard {shard}/7"))
            .ok()
            .out
    });
    assert_eq!(String::from_iter(shards), whole.out);
}

#[test]
fn a_game_may_be_longer_than_a_record_but_not_without_limit() {
    let padded = |bytes: usize| {
        let mut events = events(4);
        events[5]["logs"] = json!("x".repeat(bytes));
        lines(&events).repeat(2)
    };
    assert_eq!(
        replay("", padded(3 << 20)).ok().out,
        replay("", padded(0)).ok().out
    );
    replay("", padded(17 << 20))
        .exits(2)
        .says("stdin:1: the item that starts here is longer than the limit of 16 MiB");
    replay(
        "",
        "{\"type\":\"start_game\"}".to_owned() + &"{".repeat(20_000),
    )
    .exits(1)
    .says("10,000 pieces");
    let many = replay("", "{\"type\":\"start_kyoku\"}\n".repeat(5000)).exits(1);
    assert!(many.column("error")[1000].contains("more than the limit of 1,000 hands"));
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
fn the_table_of_players_adds_up_the_rows() {
    let sandbox = Sandbox::new();
    let fragment = lines(&events(4)).replace("{\"type\":\"end_game\"}\n", "");
    let log = generated("--count 30") + &fragment + &generated("--count 8 --players 3");
    let ran = sandbox
        .pipe("riichi-history --players p.csv --report r.html", log)
        .ok();
    let rows = ran.joined(
        ["player", "players", "deal", "place", "net", "won", "points"],
        ",",
    );
    let rows = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.split(','))));
    let table = sandbox.read("p.csv");
    let names = [
        "player",
        "players",
        "games",
        "hands",
        "mean_place",
        "net",
        "win",
        "mean_win",
    ];
    let [player, players, games, hands, place, net, win, mean_win] =
        names.map(|name| column(&table, name));
    for at in 0..player.len() {
        let own = Vec::from_iter(
            rows.iter()
                .filter(|row| row[..2] == [&player[at], &players[at]]),
        );
        let firsts = Vec::from_iter(own.iter().copied().filter(|row| row[2] == "1"));
        let numbers = |rows: &[&Vec<&str>], at: usize| {
            Vec::from_iter(rows.iter().filter_map(|row| row[at].parse::<f64>().ok()))
        };
        assert_eq!(
            [&games[at], &hands[at]],
            [&firsts.len().to_string(), &own.len().to_string()]
        );
        assert_eq!(net[at].parse(), Ok(numbers(&own, 4).iter().sum::<f64>()));
        for (cell, addends) in [
            (&place[at], numbers(&firsts, 3)),
            (&win[at], numbers(&own, 5)),
            (&mean_win[at], numbers(&own, 6)),
        ] {
            let mean = addends.iter().sum::<f64>() / addends.len() as f64;
            assert!(
                cell.parse()
                    .map_or(addends.is_empty(), |got: f64| (got - mean).abs() < 1e-4),
                "{cell} {mean}"
            );
        }
    }
    assert!(
        games
            .iter()
            .map(|games| games.parse::<u32>().unwrap())
            .rev()
            .is_sorted()
    );
    let page = sandbox.read("r.html");
    assert!(page.contains(&format!(
        "Standings: the 20 of {} with most games",
        player.len()
    )));
    assert!(
        page.contains(&format!("<td>{}</td>", player[0])) && page.contains("<td>exhaustive</td>")
    );
    replay("--players 3", "")
        .exits(2)
        .says("a log says how many play");
}

#[test]
fn discard_reads_the_rows_and_ranks_them_alike() {
    for players in [3, 4] {
        let log = generated(&format!("--count 2 --players {players}"));
        let rows = replay("--per discard", &log).ok();
        let ranked = croupier("discard", &rows.out).ok();
        let (best, hands) = (rows.column("best"), rows.column("melds"));
        // Only a hand that has called can have tiles barred.
        let closed = (0..best.len()).filter(|&at| hands[at].is_empty());
        let again = ranked.column("discard");
        assert!(closed.clone().count() > 100 && closed.clone().all(|at| again[at] == best[at]));
    }
}

#[test]
fn run_knows_the_logs_and_other_commands_name_their_command() {
    let sandbox = Sandbox::new();
    let mjai = lines(&events(4)).replace("bot", "<b>");
    sandbox
        .write("inputs/a.mjson", &mjai)
        .write("inputs/b.json", TENHOU_GAME);
    sandbox.write(
        "inputs/c.csv",
        "source,hand\nhttps://tenhou.net/6/#json=x,123m456p789s1122z\n",
    );
    sandbox.run("run").ok();
    assert_eq!(
        column(&sandbox.read("outputs/summary.csv"), "command"),
        ["riichi-history", "riichi-history", "shanten"]
    );
    sandbox.run("run").ok();
    assert!(
        states(&sandbox)
            .iter()
            .all(|state| state.contains("unchanged"))
    );
    assert!(
        sandbox
            .read("outputs/report.html")
            .contains("<td>&lt;b&gt;")
    );
    for command in ["poker", "history", "riichi", "discard", "kakuro"] {
        for log in [&*mjai, TENHOU_GAME] {
            croupier(command, log)
                .exits(2)
                .says("`croupier riichi-history`");
        }
    }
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
