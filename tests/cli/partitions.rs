//! The columns that come from a file's path: folders named `KEY=VALUE`, and `--file-column`.

use crate::sandbox::{SMALL_LINE, Sandbox, column, croupier, late};

/// A full house beats a flush, but not with a short deck.
const DEAL: &str = "p1,p2\nKsKdKcQsQd,AhJh9h7h6h\n";
const SHORT: &str = "game=short-deck/a.csv";

fn with(file: &str, content: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(file, content);
    sandbox
}

#[test]
fn a_folder_sets_the_game_unless_the_file_or_a_flag_does() {
    let sandbox = with(SHORT, DEAL);
    sandbox.write("game=holdem/a.csv", DEAL);
    let ran = sandbox.run(&format!("showdown game=holdem/a.csv {SHORT}"));
    assert!(ran.out.starts_with("p1,p2,game,winners,"), "{}", ran.out);
    let found = ran.ok().joined(["game", "winners"], " ");
    assert_eq!(found, ["holdem p1", "short-deck p2"]);

    let winners = |flags: &str| {
        let ran = sandbox.run(&format!("showdown {SHORT} {flags}"));
        ran.ok().column("winners")
    };
    assert_eq!(winners("--ignore-column game"), ["p1"]);
    sandbox.write(SHORT, "KsKdKcQsQd,AhJh9h7h6h\n");
    assert_eq!(winners(""), ["p2"]);
    sandbox.write(SHORT, "p1,p2,Game\nKsKdKcQsQd,AhJh9h7h6h,holdem\n");
    assert_eq!(winners(""), ["p1"]);
}

#[test]
fn cards_labels_and_doubts_may_come_from_the_path() {
    let file = "c3=Qs/c4=Js/c5=Ts/label=1/a.csv";
    let sandbox = with(file, "c1,c2\nAs,Ks\n9s,Ks\n");
    let ran = sandbox.run(&format!("poker {file} --expect rank=label"));
    let found = ran.exits(1).joined(["rank", "match"], " ");
    assert_eq!(found, ["1 true", "2 false"]);

    let file = "game=badugi/a.csv";
    let ran = with(file, DEAL).run(&format!("showdown {file}"));
    ran.exits(2).says("--ignore-column game");
}

#[test]
fn a_date_in_the_path_is_no_further_card() {
    let file = "month=3/day=5/a.csv";
    let ran = with(file, "1,1,1,13,1,12,1,11,1,10\n1,2,2,2,3,9,4,7,1,4\n")
        .run(&format!("poker {file} --explain"))
        .ok();
    assert!(ran.err.contains("c1 to c10 as"), "{}", ran.err);
}

#[test]
fn the_cells_of_a_path_stay_text() {
    let file = "%3Dk=%3D1%2B1/b=x,%22y%22/a.csv";
    let ran = with(file, DEAL).run(&format!("showdown {file}")).ok();
    assert_eq!(ran.joined(["'=k", "b"], " "), ["'=1+1 x,\"y\""]);
    let ran = with("k=%ff/a.csv", DEAL).run("showdown k=%ff/a.csv");
    ran.exits(2).says("k=%ff/a.csv: the % codes");
}

#[test]
fn bad_rows_keep_their_lines_and_short_rows_their_columns() {
    let text = late(
        "hand,note",
        "2h2d5c9sKd,x",
        "\nAsKsQsJsTs\nAs,y\r\nAsKsQsJsTs,a,b",
    );
    let ran = with("k=v/a.csv", &text).run("poker k=v/a.csv").exits(1);
    let ran = ran.says("a.csv:1104:").says("a.csv:1105: 3 cells");
    let found = ran.joined(["note", "k", "rank"], " ");
    assert_eq!(found[1100..], [" v 1", "y v ", "a v "]);
}

#[test]
fn the_file_column_is_only_copied_and_needs_a_name_of_its_own() {
    let sandbox = with("omaha", DEAL);
    let ran = sandbox.run("showdown omaha --file-column game").ok();
    assert_eq!(ran.joined(["game", "winners"], " "), ["omaha p1"]);
    let ran = sandbox.run("showdown omaha --file-column f --game-column f");
    ran.exits(2).says("--file-column, which is only copied");
    sandbox.write(SHORT, DEAL);
    for name in ["P1", "game"] {
        let ran = sandbox.run(&format!("showdown {SHORT} --file-column {name}"));
        ran.exits(2).says("give --file-column another name");
    }
}

#[test]
fn logs_and_puzzles_get_the_columns_too() {
    let log = croupier("generate history --count 2", "").ok().out;
    for (command, text) in [("history", &*log), ("kakuro", SMALL_LINE)] {
        let ran = with("year=2024/a", text).run(&format!("{command} year=2024/a --file-column f"));
        let mut found = ran.ok().joined(["file", "year", "f"], " ");
        found.dedup();
        assert_eq!(found, ["year=2024/a 2024 year=2024/a"]);
    }
}

#[test]
fn later_objects_keep_their_paths_columns_and_a_late_key_is_no_twin() {
    let deal = r#"{"p1":"KsKdKcQsQd","p2":"AhJh9h7h6h"}"#;
    let sandbox = with("game=holdem/a", deal);
    let rival = deal.replace('}', r#","game":"holdem"}"#);
    let text = format!("{deal}\n").repeat(60_000) + &rival;
    sandbox.write("game=short-deck/a", text);
    let args = "showdown game=holdem/a game=short-deck/a --file-column f --output-format jsonl";
    let ran = sandbox.run(args).exits(1).says("add --add-key game");
    let lines = Vec::from_iter(ran.out.lines());
    assert!(lines[1].contains(r#""game":"short-deck","f":"game=short-deck/a","winners":"p2""#));
    assert!(lines[60_001].contains(r#""input_game":"holdem","game":"short-deck""#));
}

#[test]
fn a_table_that_is_scored_onto_itself_keeps_its_meaning() {
    let sandbox = with(SHORT, DEAL);
    sandbox.run(&format!("showdown {SHORT} -o {SHORT}")).ok();
    let again = sandbox.run(&format!("showdown {SHORT}")).ok();
    let found = again.joined(["game", "winners", "croupier_winners"], " ");
    assert_eq!(found, ["short-deck p2 p2"]);

    let row = "{\"hand\":\"2h2d5c9sKd\"}\n";
    let text = row.repeat(110_000) + &row.replace('}', ",\"k\":1}");
    let ran = with("k=v/a.jsonl", &text).run("poker k=v/a.jsonl -o k=v/a.jsonl");
    ran.exits(2).says("rename the key \"k\"");

    let sandbox = with("k=@x/a.csv", DEAL);
    let ran = sandbox.run("showdown k=@x/a.csv -o k=@x/a.csv");
    ran.exits(2).says("put a ' before");
    assert_eq!(sandbox.read("k=@x/a.csv"), DEAL);
}

#[test]
fn run_reads_the_folders_below_its_inputs_and_inspect_lists_them() {
    let sandbox = with(&format!("k=v/{SHORT}"), DEAL);
    let job = "[[job]]\nfiles = \"**.csv\"\nargs = [\"showdown\", \"--file-column\", \"f\"]\n";
    for (config, added) in [("", ""), (job, "f,")] {
        sandbox.write("k=v/croupier.toml", config);
        sandbox.run("run k=v").ok();
        let results = sandbox.read("outputs/game=short-deck/a.results.csv");
        assert!(results.starts_with(&format!("p1,p2,game,{added}winners,")));
        assert_eq!(column(&results, "winners"), ["p2"]);
    }
    let shown = sandbox.run(&format!("inspect k=v/{SHORT}")).ok().out;
    assert!(
        shown.contains("game  read as game (from the path)"),
        "{shown}"
    );
}
