//! Writes that fail, and pipes or links where an output should be.

use super::has_temporary;
use crate::sandbox::{Sandbox, numbered_hands, states};

#[test]
fn a_failed_write_names_the_file_and_keeps_both_outputs() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in", numbered_hands(100_000))
        .write("out", "old")
        .write("totals", "old");
    sandbox
        .shell("ulimit -f 100; croupier poker in -o out --totals totals")
        .exits(2)
        .says("cannot write out");
    if cfg!(target_os = "linux") {
        sandbox
            .run("poker in -o /dev/full --totals totals")
            .exits(2)
            .says("No space left");
        sandbox
            .run("poker in -o out --totals /dev/full")
            .exits(2)
            .says("No space left");
    }
    assert_eq!(
        [sandbox.read("out"), sandbox.read("totals")],
        ["old", "old"]
    );
    assert_eq!(sandbox.list("").len(), 3);
}

#[test]
fn a_failed_write_in_a_folder_fails_that_file_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/big.csv", numbered_hands(100_000))
        .write("inputs/small.csv", numbered_hands(5));
    sandbox
        .shell("ulimit -f 100; croupier run")
        .exits(2)
        .says("big.results.csv");
    assert_eq!(states(&sandbox), ["big.csv failed", "small.csv done"]);
    assert!(!has_temporary(&sandbox, "outputs"));
}

#[test]
fn a_report_that_cannot_be_written_costs_neither_the_summary_nor_the_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/a.csv", "hand\n2h2d5c9sKd\nAsKs\n");
    sandbox
        .shell("ulimit -f 2; croupier run")
        .exits(2)
        .says("report.html")
        .says("a.csv:3");
    assert_eq!(states(&sandbox), ["a.csv done"]);
}

#[test]
fn no_name_in_the_output_folder_hangs_a_run() {
    for (name, pipe_code) in [
        ("a.results.csv", 2),
        ("a.totals.csv", 2),
        ("summary.csv", 2),
        ("report.html", 2),
        (".croupier-state.json", 2),
        (".croupier-lock", 2),
        (".croupier-journal", 0),
        (".a.results.csv.0.croupier-tmp", 0),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .write("inputs/a.csv", numbered_hands(3))
            .run("run")
            .ok();
        let in_its_place = |make: &str| {
            sandbox.shell(&format!(
                "rm -f outputs/{name}; {make} outputs/{name}; croupier run"
            ))
        };
        let ran = in_its_place("mkfifo").exits(pipe_code);
        assert_eq!(
            ran.err.contains(&format!("{name}: it is a pipe")),
            pipe_code == 2,
            "{}",
            ran.err
        );
        in_its_place("ln -s /dev/zero").ok();
    }
}

#[test]
fn leftovers_are_cleared_behind_the_links_that_results_go_through_and_no_others() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/far/a.csv", numbered_hands(3));
    sandbox
        .write("disk/.gone.0.croupier-tmp", "")
        .write("other/.gone.0.croupier-tmp", "");
    sandbox
        .shell("mkdir outputs; ln -s ../disk outputs/far; ln -s ../other outputs; croupier run")
        .ok();
    assert_eq!(
        ["disk", "other"].map(|folder| has_temporary(&sandbox, folder)),
        [false, true]
    );
}
