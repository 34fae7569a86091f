//! Files of many games: shards, limits, `run` and the other commands.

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
