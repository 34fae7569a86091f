//! Many small parts give what each gives alone, on any threads and in any shards.

use crate::history::{SITE, numbered};
use crate::sandbox::{SMALL_LINE, Sandbox, column};

const SUMMARY: &str = "PokerStars Tournament #77, No Limit Hold'em\n9 players\n";
const PARTS: usize = 150;

/// The folder `set`, with more parts than one bunch takes.
fn set_of(part: impl Fn(usize) -> String) -> Sandbox {
    let sandbox = Sandbox::new();
    for at in 0..PARTS {
        sandbox.write(&format!("set/{at}"), part(at));
    }
    sandbox
}

/// Tables of many kinds and sizes, with the ids 0, 1, 2… and a bad row in every fortieth.
fn tables() -> Sandbox {
    let sandbox = set_of(|at| {
        let hand = if at % 40 == 7 { "AsKs" } else { "2h2d5c9sKd" };
        match at {
            0 | 70 => String::new(),
            90 => format!("id,hand\n{}", format!("{at},{hand:500}\n").repeat(600)),
            _ if at % 3 == 0 => format!("{{\"hand\":\"{hand}\",\"id\":\"{at}\"}}\n"),
            _ => format!("# note\nid;hand\n{at};AsKsQsJsTs\n{at};{hand}"),
        }
    });
    // This one is small only until it is unpacked.
    let padded = format!("50,{:500}\n", "AsKsQsJsTs").repeat(5000);
    sandbox.write("big", format!("id,hand\n{padded}"));
    sandbox.shell("gzip set/5 && gzip < big > set/50").ok();
    sandbox
}

#[track_caller]
fn assert_shards_join(sandbox: &Sandbox, command: &str) {
    let whole = sandbox.run(&format!("{command} set -q --totals whole"));
    for count in [1, 4] {
        let shard = |k| format!("{command} set -q --shard {k}/{count} --totals {k}.csv");
        let joined: String = (1..=count).map(|k| sandbox.run(&shard(k)).out).collect();
        assert!(joined == whole.out, "{command} in {count} shards");
        let names: String = (1..=count).map(|k| format!(" {k}.csv")).collect();
        let merged = sandbox.run(&format!("merge{names}")).ok();
        assert_eq!(merged.out, sandbox.read("whole"));
    }
}

#[test]
fn a_set_gives_the_rows_of_its_parts_on_any_threads() {
    let sandbox = tables();
    let mut names = sandbox.list("set");
    names.sort_by_key(|name| name.trim_end_matches(".gz").parse::<usize>().unwrap());
    let (mut ids, mut ranks) = (Vec::new(), Vec::new());
    for name in names {
        let alone = sandbox.run(&format!("poker set/{name} -q"));
        if alone.out.lines().count() > 1 {
            ids.extend(alone.column("id"));
            ranks.extend(alone.column("rank"));
        }
    }
    for threads in [1, 3] {
        let all = sandbox.run(&format!("poker set -j {threads} --totals t.csv"));
        let all = all.exits(1).says("set/7:4: ").says("set/87:1: ");
        assert!(all.column("id") == ids && all.column("rank") == ranks);
        let totals = sandbox.totals("t.csv");
        let counts = ["rows", "rejected", "files"].map(|metric| totals[metric]);
        assert_eq!(counts, [ids.len() as u128, 4, PARTS as u128]);
    }
}

#[test]
fn every_output_holds_the_same_rows() {
    let sandbox = tables();
    let mut outputs = vec!["out.jsonl", "out.json", "out.csv.zst"];
    outputs.extend(cfg!(feature = "parquet").then_some("out.parquet"));
    for flag in ["", " --sort"] {
        let ids = sandbox.run(&format!("poker set -q{flag}")).column("id");
        for output in &outputs {
            sandbox
                .run(&format!("poker set -o {output}{flag}"))
                .exits(1);
            let again = sandbox.run(&format!("poker {output} -q --column hand"));
            assert!(again.column("id") == ids, "{output}{flag}");
        }
    }
}

#[test]
fn the_shards_of_a_set_join() {
    assert_shards_join(&tables(), "poker");
    assert_shards_join(&set_of(|_| SMALL_LINE.into()), "kakuro");
    let seats = |at| if at == 140 { "9c9d" } else { "" };
    let deals = |at| format!("a,b,c,board\nAsAd,{},KsKd,2h7c9sJd3s\n", seats(at));
    assert_shards_join(&set_of(deals), "showdown");
    let logs = |at| if at % 9 == 0 { SUMMARY } else { SITE }.into();
    assert_shards_join(set_of(logs).write("set/_SUCCESS", ""), "history");
    // The first shard has only an empty part, and the last ones have nothing.
    let sandbox = Sandbox::new();
    sandbox.write("set/a", "\n".repeat(9));
    assert_shards_join(sandbox.write("set/b", "hand\nAsKsQsJsTs\n"), "poker");
}

#[test]
fn a_shard_opens_no_part_of_a_later_one() {
    let sandbox = set_of(|at| format!("id,hand\n{at},AsKsQsJsTs\n"));
    sandbox.write("set/149", "cost\n5\n");
    sandbox.run("poker set --shard 1/2").ok();
    let last = sandbox.run("poker set --shard 2/2").exits(2);
    last.says("set/149").says("--exclude");
}

#[test]
fn a_part_that_stops_the_run_is_named_after_the_rows_before_it() {
    for (text, flag, words) in [
        ("hand,cost\nAsKsQsJsTs,5\n", "", "--exclude"),
        ("cost\n5\n", "", "--exclude"),
        ("id,hand\n\n100,AsKs\n", " --strict", "set/100:3: "),
        ("id,hand\n\"100,AsKsQsJsTs\n", "", "set/100:2: "),
    ] {
        // So many rows are not held back in a buffer.
        let rows = |at| format!("{at},AsKsQsJsTs\n").repeat(100);
        let sandbox = set_of(|at| format!("id,hand\n{}", rows(at)));
        let ran = sandbox
            .write("set/100", text)
            .run(&format!("poker set{flag}"));
        let ran = ran.exits(2).says("set/100").says(words);
        let ids = (0..100 * 100).map(|row| (row / 100).to_string());
        assert!(ran.column("id").into_iter().eq(ids), "{text}");
        sandbox.run("poker set --exclude 100").ok();
    }
}

#[test]
fn excluding_a_part_is_advised_only_if_another_can_be_read() {
    let sandbox = set_of(|at| format!("id,hand\n{at},AsKsQsJsTs\n"));
    sandbox.write("set/0", "");
    for flag in ["--column cards", "--expect suit=id"] {
        let ran = sandbox.run(&format!("poker set {flag}")).exits(2);
        assert!(!ran.says("set/1: ").err.contains("--exclude"), "{flag}");
    }
    let ran = sandbox.write("set/0", "<html>").run("poker set");
    ran.exits(2).says("set/0: ").says("--exclude");
}

#[test]
fn a_group_in_two_parts_stops_the_run_and_the_shard() {
    let deal = |at| if at == 140 { 3 } else { at };
    let hands = ["AsKsQsJsTs", "2h2d5c9sKd"];
    let rows = |at| hands.map(|hand| format!("{},{hand}\n", deal(at))).concat();
    let sandbox = set_of(|at| format!("deal,hand\n{}", rows(at)));
    for flag in ["", " --shard 2/2"] {
        let command = format!("showdown set --group deal{flag}");
        sandbox.run(&command).exits(2).says("set/140:2: the group");
        sandbox.run(&format!("{command} --groups-per-file")).ok();
    }
}

#[test]
fn history_passes_over_summaries_and_gives_a_row_for_other_text() {
    let long_summary = SUMMARY.to_owned() + &"  1: Ann (Peru)\n".repeat(9000);
    let sandbox = set_of(|at| match at {
        0 => "<game id='1'/>".into(),
        1 => "\u{feff}Tournament #78, Daily Turbo $5\n".into(),
        2 => long_summary.clone(),
        20 => format!("\n\n{}", "***** 888poker Hand History *****\n".repeat(9000)),
        21 => " \n".into(),
        22 => SUMMARY.to_owned() + &numbered(22),
        23 => long_summary.clone() + &numbered(23),
        24 => "variant = 'NT'\n".into(),
        _ => numbered(at as u32),
    });
    let ran = sandbox.run("history set --totals t.csv --players p.csv");
    let ran = ran.exits(1).says("set/20:3: this is no hand history");
    let rows = ran.joined(["file", "error"], "|").into_iter();
    let failed = rows.filter(|row| !row.ends_with('|'));
    let failed = Vec::from_iter(failed.map(|row| row.split('|').next().unwrap().to_owned()));
    assert_eq!(failed, ["set/0", "set/20", "set/22", "set/23", "set/24"]);
    let totals = sandbox.totals("t.csv");
    let counts = ["hands", "files", "files_passed_over"].map(|metric| totals[metric]);
    assert_eq!(counts, [144, 148, 2]);
    assert_eq!(column(&sandbox.read("p.csv"), "hands"), ["144"; 3]);

    let listed = sandbox.run("inspect set").out;
    assert!(listed.contains("set/2: a tournament summary"), "{listed}");
    let named = sandbox.run("history set/1 set/3").ok();
    named.says("set/1: this is a tournament summary");
    for only_summaries in ["set/1", "set", "set --shard 2/2"] {
        let sandbox = Sandbox::new();
        let ran = sandbox
            .write("set/1", SUMMARY)
            .run(&format!("history {only_summaries}"));
        ran.exits(2).says("set/1 is a tournament summary");
    }
}

#[cfg(feature = "parquet")]
#[test]
fn small_parquet_parts_keep_their_order_and_come_to_share_row_groups() {
    use parquet::file::reader::{FileReader, SerializedFileReader};

    let (sandbox, parts) = (Sandbox::new(), 1100);
    for id in 0..3 {
        let table = format!("id,hand\n{id},AsKsQsJsTs\n");
        sandbox.pipe(&format!("poker -o {id}.parquet"), table).ok();
    }
    for at in 0..parts {
        let part = std::fs::read(sandbox.path(&format!("{}.parquet", at % 3))).unwrap();
        sandbox.write(&format!("set/{at}"), part);
    }
    let ids = Vec::from_iter((0..parts).map(|at| (at % 3).to_string()));
    assert!(sandbox.run("poker set").ok().column("id") == ids);
    sandbox.run("poker set -o all.parquet").ok();
    assert!(sandbox.run("poker all.parquet").ok().column("id") == ids);
    let file = std::fs::File::open(sandbox.path("all.parquet")).unwrap();
    assert_eq!(
        SerializedFileReader::new(file).unwrap().num_row_groups(),
        1001
    );
}

#[test]
fn a_part_with_an_unknown_game_is_not_played_as_the_default() {
    let deal = "p1,p2\nKsKdKcQsQd,AhJh9h7h6h\n";
    for unknown in ["1", "sd"] {
        let sandbox = Sandbox::new();
        for game in ["holdem", "razz", "__HIVE_DEFAULT_PARTITION__"] {
            sandbox.write(&format!("set/game={game}/0.csv"), deal);
        }
        sandbox.run("showdown set").ok();
        sandbox.write(&format!("set/game={unknown}/0.csv"), deal);
        let words = format!("set/game={unknown}/0.csv: column \"game\" gives the game");
        let ran = sandbox.run("showdown set").exits(2);
        ran.says(&words).says("--ignore-column 3");
        sandbox.run("showdown set --game-column 3").exits(1);
        sandbox.run("showdown set --ignore-column 3").ok();
    }
}

#[test]
fn a_part_with_unknown_players_is_not_played_by_four() {
    let (sandbox, hand) = (Sandbox::new(), "hand\n119m456p789s1122z\n");
    sandbox.write("set/players=3/a", hand);
    sandbox
        .write("set/players=4/a", hand)
        .run("shanten set")
        .ok();
    let ran = sandbox
        .write("set/players=trois/a", hand)
        .run("shanten set");
    ran.exits(2).says("set/players=trois/a: column");
}

#[test]
fn a_table_that_is_packed_in_another_way_is_not_passed_over() {
    let (sandbox, xz) = (Sandbox::new(), b"\xFD7zXZ\0\0\x04");
    sandbox.write("set/a.csv", "hand\nAsKsQsJsTs\n");
    sandbox.write("set/tools.tar.xz", xz).run("poker set").ok();
    let ran = sandbox.write("set/b.CSV.xz", xz).run("poker set");
    ran.exits(2).says("set/b.CSV.xz");
}
