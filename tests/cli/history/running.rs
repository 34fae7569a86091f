//! Whole runs: refusals, threads and shards, Parquet, `run` and the report.

use super::{SITE, history, numbered, phh};
use crate::sandbox::{Sandbox, croupier};

#[test]
fn what_is_no_history_or_too_long_is_refused() {
    history("id,hand\n1,AsKsQsJsTs\n")
        .exits(2)
        .says("no hand history");
    history("{\"hand\": 1}\n{\"hand\": 2}\n")
        .exits(2)
        .says("no hand history");
    assert!(history("\n").ok().out.starts_with("file,hand,time,"));
    let chatty = SITE.replace(
        "*** FLOP",
        &("Wren said, \"hi\"\n".repeat(70_000) + "*** FLOP"),
    );
    history(SITE.to_owned() + &chatty)
        .exits(2)
        .says("stdin:29")
        .says("1 MiB");
}

#[test]
fn threads_and_shards_change_nothing() {
    let sandbox = Sandbox::new();
    for flag in ["", "--phh"] {
        let log = sandbox
            .run(&format!("generate history --count 600 {flag}"))
            .ok()
            .out;
        sandbox.write(
            "log",
            log.replace(" folds\n*** RIVER", " dances 3\n*** RIVER")
                .replace("'p6 cbr", "'p7 cbr"),
        );
        let whole = sandbox
            .run("history log -j 1 --players one.csv")
            .exits(1)
            .out;
        assert_eq!(
            sandbox.run("history log -j 4 --players four.csv").out,
            whole
        );
        assert_eq!(sandbox.read("one.csv"), sandbox.read("four.csv"));
        assert_eq!(
            String::from_iter(
                (1..=7).map(|part| sandbox.run(&format!("history log --shard {part}/7")).out)
            ),
            whole
        );
    }
}

#[cfg(all(feature = "parquet", feature = "workbooks"))]
#[test]
fn money_is_a_decimal_in_parquet() {
    let sandbox = Sandbox::new();
    sandbox.pipe("history -o out.parquet", SITE).ok();
    let first = crate::formats::tables::parquet_rows(&sandbox.path("out.parquet"))[0].to_string();
    assert!(
        first.contains("invested: 20.0000, won: 19.5000, net: -"),
        "{first}"
    );
    assert!(first.contains("allin_net: 26.2977"), "{first}");
}

#[test]
fn run_knows_histories_and_charts_their_players() {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            "inputs/a.txt",
            [1, 2, 3].map(numbered).concat().replace("Wren", "<b>"),
        )
        .write("inputs/a.phhs", phh("NT", "9, 9", "p2 f"));
    for state in ["done", "unchanged"] {
        sandbox.run("run").ok();
        assert!(sandbox.read("outputs/summary.csv").contains(&format!(
            "a.phhs,history,{state},2,0,\na.txt,history,{state},9,0,"
        )));
        let report = sandbox.read("outputs/report.html");
        assert_eq!(report.matches("<polyline").count(), 2 * 5);
        assert!(
            report.contains("&lt;b&gt;") && report.contains("57.75") && report.contains("−22.64")
        );
    }
    sandbox.write(
        "inputs/croupier.toml",
        "[[job]]\nfiles = '*.txt'\nargs = ['history', '--players', 'p.csv']",
    );
    sandbox.run("run").exits(2).says("--players");
}

#[test]
fn the_report_shows_an_owner_over_time_by_position_and_by_starting_hand() {
    let sandbox = Sandbox::new();
    let log = sandbox.run("generate history --hero --count 2000").ok().out;
    let mut hands = Vec::from_iter(
        log.split("PokerStars Hand")
            .skip(1)
            .map(|rest| format!("PokerStars Hand{rest}")),
    );
    let charts = |hands: &[String], flags: &str| {
        sandbox
            .pipe(
                &format!("history -o out.csv --report r.html {flags}"),
                hands.concat(),
            )
            .ok();
        let page = sandbox.read("r.html");
        page[page.find("<figure").unwrap()..].to_owned()
    };
    let forwards = charts(&hands, "--hero --players p.csv --by starting_hand");
    hands.reverse();
    assert_eq!(charts(&hands, "--per action"), forwards);

    let (page, table) = (sandbox.read("r.html"), sandbox.shell("cat p.csv"));
    assert_eq!(page.matches("<polyline").count(), 2);
    assert!(
        page.contains("<td>BTN</td>") && page.contains("2024-01-02") && !page.contains("<script")
    );
    for (name, count) in table
        .column("starting_hand")
        .iter()
        .zip(table.column("hands"))
    {
        assert!(
            page.contains(&format!("title=\"{name}: {count} hand")),
            "{name}"
        );
    }
}

#[test]
fn the_commands_for_tables_name_history() {
    for flags in ["", "--phh"] {
        let log = croupier(&format!("generate history --count 2 {flags}"), "").out;
        for command in ["poker", "showdown", "riichi"] {
            croupier(command, &log)
                .exits(2)
                .says("`croupier history` reads");
        }
    }
    let title = "PokerStars Hand #123: Hold'em No Limit ($1/$2) - 2024/01/01 10:00:00 ET";
    let table = croupier("poker", format!("{title}\nseat,cards\nSeat 1,AhKhQhJhTh\n"));
    assert_eq!(table.ok().column("rank"), ["1"]);
}
