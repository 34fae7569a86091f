//! Which files are scored again, and the state file that tells.

use std::fs::{self, File};

use super::PAIR;
use crate::sandbox::{Sandbox, numbered_hands, repo, states};

#[test]
fn only_what_changed_is_redone() {
    let sandbox = Sandbox::new();
    for name in ["a", "b", "c", "week 1/d"] {
        sandbox.write(&format!("inputs/{name}.csv"), PAIR);
    }
    sandbox.run("run").ok();
    // A copied output folder has new dates and the same content.
    sandbox
        .shell("cp -r outputs copy; rm -r outputs; mv copy outputs")
        .ok();
    assert_eq!(sandbox.run("run -q").ok().err, "");
    assert!(
        states(&sandbox)
            .iter()
            .all(|state| state.ends_with("unchanged"))
    );

    let date = fs::metadata(sandbox.path("inputs/a.csv"))
        .unwrap()
        .modified()
        .unwrap();
    sandbox.write("inputs/a.csv", PAIR.replace("5c", "2c"));
    File::open(sandbox.path("inputs/a.csv"))
        .unwrap()
        .set_modified(date)
        .unwrap();
    sandbox.write(
        "outputs/b.results.csv",
        sandbox
            .read("outputs/b.results.csv")
            .replace("Pair", "Edit"),
    );
    sandbox.write(
        "inputs/croupier.toml",
        "[[job]]\nfiles = \"week*/*\"\nargs = [\"poker\", \"--explain\"]\n",
    );
    sandbox.run("run").ok();
    assert_eq!(
        states(&sandbox),
        [
            "a.csv done",
            "b.csv done",
            "c.csv unchanged",
            "week 1/d.csv done"
        ]
    );
    assert!(
        sandbox
            .read("outputs/week 1/d.results.csv")
            .contains("Pair, twos")
    );
    sandbox.run("run --force").ok().says("4 done");
}

#[test]
fn every_state_is_listed_and_one_failure_stops_no_other_file() {
    let sandbox = Sandbox::new();
    for name in [
        "broken.csv",
        "gone.csv",
        "same.csv",
        ".hidden.csv",
        "drafts/x.csv",
        "README.txt",
        "notes.md",
    ] {
        sandbox.write(&format!("inputs/{name}"), PAIR);
    }
    sandbox
        .write("inputs/croupier.toml", "exclude = [\"drafts/**\"]")
        .run("run")
        .ok();
    fs::remove_file(sandbox.path("inputs/gone.csv")).unwrap();
    sandbox
        .write("inputs/broken.csv", b"\x1f\x8b\x08 cut")
        .write("inputs/new.csv", PAIR);
    sandbox
        .write("inputs/twin.csv", PAIR)
        .write("inputs/twin.txt", PAIR);
    sandbox
        .shell("mkfifo inputs/pipe.csv; touch -t 202001010000 inputs/*")
        .ok();
    sandbox
        .write("inputs/young.csv", PAIR)
        .run("run --min-age 600")
        .exits(2)
        .says("would share");
    let wanted = "README.txt ignored,broken.csv failed,drafts/x.csv ignored,gone.csv removed,new.csv done,\
        notes.md ignored,pipe.csv ignored,same.csv unchanged,twin.csv failed,twin.txt failed,young.csv waiting";
    assert_eq!(states(&sandbox).join(","), wanted);
    assert!(sandbox.read("outputs/broken.results.csv").contains("Pair"));

    sandbox.shell("rm outputs/gone.*; croupier run").exits(2);
    assert!(!sandbox.read("outputs/summary.csv").contains("gone"));
}

#[test]
fn a_puzzle_that_timed_out_is_tried_again() {
    let sandbox = Sandbox::new();
    let row = format!(",(h45){}", ",O".repeat(9));
    let puzzle = format!(
        "60x10{}{}",
        ",X".repeat(10),
        [&*row; 9].concat() + &(",X".repeat(10) + &row.repeat(9)).repeat(5)
    );
    sandbox.write("inputs/a.txt", puzzle);
    sandbox.write(
        "inputs/croupier.toml",
        "[[job]]\nfiles = \"*\"\nargs = [\"kakuro\", \"--timeout\", \"0\"]",
    );
    for _ in 0..2 {
        sandbox.run("run").exits(1).says("--timeout allows more");
        assert_eq!(states(&sandbox), ["a.txt done"]);
    }
}

#[test]
fn a_damaged_state_only_means_more_work() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/a.csv", PAIR).run("run").ok();
    let state = sandbox.read("outputs/.croupier-state.json");
    for damaged in [
        &state[..state.len() / 2],
        &state.replace("\"format\":", "\"format\":99"),
        &state.replace("\"rows\":1", "\"rows\":7"),
        "\0",
    ] {
        sandbox
            .write("outputs/.croupier-state.json", damaged)
            .run("run")
            .ok();
        assert_eq!(states(&sandbox), ["a.csv done"]);
    }
}

/// Every release must read the stored fixtures as they are, so do not regenerate them.
#[test]
fn a_state_file_of_any_earlier_format_opens_whole() {
    for format in [1, 2] {
        let (sandbox, stored) = (
            Sandbox::new(),
            format!("tests/cli/state-format-{format}.json"),
        );
        sandbox.write(
            "outputs/.croupier-state.json",
            fs::read(repo(&stored)).unwrap(),
        );
        sandbox
            .write("outputs/a.results.csv", "")
            .shell("mkdir inputs; croupier run")
            .ok();
        let (summary, page) = (
            sandbox.read("outputs/summary.csv"),
            sandbox.read("outputs/report.html"),
        );
        assert!(summary.ends_with("a.csv,poker,removed,2,1,\n"), "{format}");
        assert!(
            page.contains("<b>line 3</b> a hand needs 5 cards"),
            "{format}"
        );
    }
}

#[test]
fn many_small_files_are_all_published_within_few_descriptors() {
    let sandbox = Sandbox::new();
    for number in 0..400 {
        sandbox.write(&format!("inputs/{number}.csv"), numbered_hands(10));
    }
    sandbox
        .shell("ulimit -n 256; croupier run -j 32")
        .ok()
        .says("400 done");
    assert_eq!(sandbox.list("outputs").len(), 2 * 400 + 4);
}

#[test]
fn a_file_that_has_lost_all_its_rows_is_told_of() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/new.csv", "");
    sandbox.write("inputs/old.csv", "hand\n2h2d5c9sKd\n");
    assert_eq!(sandbox.run("run -q").ok().err, "");
    sandbox.write("inputs/old.csv", "");
    assert_eq!(
        sandbox.run("run -q").ok().err,
        "warning: old.csv: it had rows when it was last scored, and has none\n"
    );
}
