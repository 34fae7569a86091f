//! `run` on zips.

use super::tables::zipped;
use super::workbook_files::xlsx;
use crate::sandbox::{EULER_EXAMPLE, Sandbox, column, croupier, states};

const PAIR: &str = "hand\n2h2d5c9sKd\n";
const STRAIGHT: &str = "hand\n7c8c9hTsJs\n";
const SUMMARY: &str = "PokerStars Tournament #77, No Limit Hold'em\nBuy-In: $5.00/$0.50 USD\n";

fn zip_of(members: &[(&str, &str)]) -> Vec<u8> {
    zipped(members.iter().map(|&(name, text)| (name, text.to_owned())))
}

fn summary(sandbox: &Sandbox, name: &str) -> Vec<String> {
    column(&sandbox.read("outputs/summary.csv"), name)
}

#[test]
fn a_zip_is_one_entry_whose_bad_rows_name_their_parts() {
    let sandbox = Sandbox::new();
    let members = [
        ("a/part-10.csv", "hand\n2h2d5c9sKd\nAsKs\n"),
        ("a/part-2.csv", STRAIGHT),
        ("README.md", "# Hands"),
    ];
    sandbox.write("inputs/b/week.zip", zip_of(&members));
    sandbox
        .run("run")
        .exits(1)
        .says("inputs/b/week.zip/a/part-10.csv:3: a hand needs");
    assert_eq!(states(&sandbox), ["b/week.zip done"]);
    let alone = sandbox.run("poker inputs/b/week.zip --totals t.csv");
    assert_eq!(alone.column("category"), ["Straight", "Pair", ""]);
    assert_eq!(sandbox.read("outputs/b/week.zip.results.csv"), alone.out);
    let totals = sandbox.totals("outputs/b/week.zip.totals.csv");
    assert_eq!(totals, sandbox.totals("t.csv"));
    assert_eq!([totals["files"], totals["files_passed_over"]], [2, 1]);

    sandbox.run("run ./inputs/").exits(1);
    assert_eq!(states(&sandbox), ["b/week.zip unchanged"]);
    let page = sandbox.read("outputs/report.html");
    assert!(page.contains(">b/week.zip/a/part-10.csv, line 3<") && page.contains("by chance"));
    sandbox.shell("rm inputs/b/week.zip; croupier run").ok();
    assert_eq!(states(&sandbox), ["b/week.zip removed"]);
}

#[test]
fn the_first_part_that_plainly_holds_items_chooses_the_command() {
    let sandbox = Sandbox::new();
    let log = croupier("generate history --count 3", "").ok().out;
    let zips: [(&str, &[_]); 4] = [
        (
            "history",
            &[("1", SUMMARY), ("2", ""), ("3", "Hi!\nBye.\n"), ("4", &log)],
        ),
        ("kakuro", &[("1", ""), ("2", EULER_EXAMPLE)]),
        (
            "mahjong",
            &[("1", "hand\n"), ("2", "hand\n22233355777888\n")],
        ),
        ("showdown", &[("1", ""), ("2", "p1,p2,board\n"), ("3", "")]),
    ];
    for (command, members) in zips {
        sandbox.write(&format!("inputs/{command}.zip"), zip_of(members));
    }
    sandbox.run("run").exits(1).says("history.zip/3");
    assert_eq!(summary(&sandbox, "command"), zips.map(|zip| zip.0));
    for (command, _) in zips {
        let shown = sandbox.run(&format!("inspect inputs/{command}.zip")).out;
        assert!(shown.contains(&format!(" croupier {command}\n")), "{shown}");
    }
    let mut files = column(&sandbox.read("outputs/history.zip.results.csv"), "file");
    files.dedup();
    assert_eq!(files, ["history.zip/3", "history.zip/4"]);
}

#[test]
fn exclusions_reach_the_parts_and_redo_only_a_zip_whose_parts_they_change() {
    let sandbox = Sandbox::new();
    let members = [
        ("a/x.csv", PAIR),
        ("a/y.csv", STRAIGHT),
        ("costs.csv", "cost\n5\n"),
    ];
    sandbox.write("inputs/week.zip", zip_of(&members));
    sandbox.run("run").exits(2).says("week.zip/costs.csv");
    let job = "[[job]]\nfiles = '*.zip'\n\
        args = ['poker', '--exclude', 'a/x.csv', '--file-column', 'from']";
    for (excluded, job, state, rows) in [
        ("'week.zip/costs.csv'", "", "done", "2"),
        ("'**/costs.csv', 'a/x.csv'", "", "unchanged", "2"),
        ("'*.zip/*', 'week.zip/a/y.csv'", "", "done", "1"),
        ("'week.zip'", "", "ignored", ""),
        ("'**/costs.csv'", job, "done", "1"),
    ] {
        let config = format!("exclude = [{excluded}]\n{job}");
        sandbox
            .write("inputs/croupier.toml", config)
            .run("run")
            .ok();
        assert_eq!(states(&sandbox), [format!("week.zip {state}")]);
        assert_eq!(summary(&sandbox, "rows"), [rows], "{excluded}");
    }
    let results = sandbox.read("outputs/week.zip.results.csv");
    assert_eq!(column(&results, "from"), ["week.zip/a/y.csv"]);
}

#[test]
fn content_tells_a_zip_from_a_workbook_and_folders_in_and_around_it_give_columns() {
    let sandbox = Sandbox::new();
    let cells = PAIR.lines().map(|line| vec![line.to_owned()]).collect();
    sandbox.write("inputs/book.zip", xlsx(&[("Sheet1", cells)]));
    let parts = zip_of(&[("day=1/a.csv", PAIR), ("day=2/a.csv", PAIR)]);
    sandbox.write("inputs/club=x/parts.data", parts);
    sandbox.run("run").ok();
    assert_eq!(summary(&sandbox, "rows"), ["1", "2"]);
    let of_book = sandbox.totals("outputs/book.zip.totals.csv");
    assert!(!of_book.contains_key("files"));
    let results = sandbox.read("outputs/club=x/parts.results.csv");
    assert_eq!(column(&results, "club"), ["x", "x"]);
    assert_eq!(column(&results, "day"), ["1", "2"]);
}

#[test]
fn a_damaged_zip_fails_alone_and_keeps_its_outputs() {
    let sandbox = Sandbox::new();
    let whole = zip_of(&[("a.csv", PAIR), ("b.csv", STRAIGHT)]);
    sandbox.write("inputs/a.csv", PAIR);
    sandbox.write("inputs/week.zip", &whole).run("run").ok();
    let outputs =
        || ["results", "totals"].map(|kind| sandbox.read(&format!("outputs/week.zip.{kind}.csv")));
    let earlier = outputs();

    let mut spoiled = whole.clone();
    let second_content = whole.windows(5).position(|name| name == b"b.csv").unwrap() + 12;
    spoiled[second_content] ^= 1;
    for damaged in [
        &spoiled,
        &whole[..whole.len() - 30],
        &whole[..2],
        &[],
        &zip_of(&[("README", "Nothing yet")]),
        &zip_of(&[("a.png", "\u{89}PNG\0\0\0")]),
        &zip_of(&[("a.txt", SUMMARY)]),
    ] {
        sandbox.write("inputs/week.zip", damaged);
        sandbox.run("run").exits(2).says("week.zip");
        assert_eq!(states(&sandbox), ["a.csv unchanged", "week.zip failed"]);
        assert_eq!(outputs(), earlier);
    }
}
