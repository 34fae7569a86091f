//! `croupier.toml`: its jobs, its patterns and its faults.

use super::PAIR;
use crate::sandbox::{Sandbox, column};

#[test]
fn faults_in_the_configuration_name_their_line() {
    for (text, cause) in [
        (
            "[[job]]\nfiles = \"*\"\nargs = [\n\"poker\",\n\"--wheel\"]",
            "croupier.toml:5: ",
        ),
        ("\nexclud = []", "croupier.toml:2: unknown field `exclud`"),
        (
            "[[job]]\nfiles = \"*\"\nargs = [\"poker\", \"--wheel\"]",
            "croupier.toml:3: unexpected argument '--wheel'",
        ),
        (
            "[[job]]\nfiles = \"*\"\nargs = [\"poker\", \"-o\", \"x\"]",
            "croupier.toml:3: a job takes no",
        ),
        (
            "[[job]]\nfiles = \"[\"\nargs = [\"poker\"]",
            "croupier.toml:2: ",
        ),
    ] {
        Sandbox::new()
            .write("inputs/croupier.toml", text)
            .run("run")
            .exits(2)
            .says(cause);
    }
}

#[test]
fn the_first_job_that_matches_in_any_case_or_compression_wins() {
    let (sandbox, deal) = (Sandbox::new(), "p1,p2\nAs2d3c4h6s,KsKdKcQsQd\n");
    let jobs = [
        ("low/**.csv", "razz"),
        ("low/EXACT.CSV", "high"),
        ("nowhere/*", "razz"),
    ];
    let jobs = jobs.map(|(files, game)| {
        format!("[[job]]\nfiles = '{files}'\nargs = ['showdown', '--game', '{game}']\n")
    });
    sandbox.write("inputs/croupier.toml", jobs.concat());
    let files = [
        ("w1/a.csv", "p1"),
        ("B.CSV", "p1"),
        ("c.csv.gz", "p1"),
        ("EXACT.CSV", "p1"),
    ];
    for (name, _) in files {
        sandbox.write(&format!("inputs/low/{name}"), deal);
    }
    let ran = sandbox
        .run("run -q")
        .ok()
        .says("croupier.toml:9: no file matches");
    assert_eq!(ran.err.lines().count(), 1);
    for (name, winner) in files {
        let results = format!(
            "outputs/low/{}.results.csv",
            name.split('.').next().unwrap()
        );
        assert_eq!(
            column(&sandbox.read(&results), "winners"),
            [winner],
            "{name}"
        );
    }
    let report = sandbox.read("outputs/report.html");
    assert!(report.contains("nowhere/*") && report.contains("Read: p1, p2"));
}

#[test]
fn exclude_matches_as_a_job_does() {
    let names = [
        "a.csv",
        "old/B.CSV",
        "old/c.csv.gz",
        "old/d.txt",
        "old/w1/e.csv",
    ];
    for pattern in ["old/*.csv", "OLD/**.csv", "old/*", "old", "*/w?"] {
        let outcome = |config: String| {
            let sandbox = Sandbox::new();
            for name in names {
                sandbox.write(&format!("inputs/{name}"), "hand\n22233355777888\n");
            }
            sandbox.write("inputs/croupier.toml", config).run("run");
            column(&sandbox.read("outputs/summary.csv"), "command")
        };
        let excluded = outcome(format!("exclude = ['{pattern}']"));
        let taken = outcome(format!("[[job]]\nfiles = '{pattern}'\nargs = ['shanten']"));
        assert!(excluded.contains(&String::new()) && excluded[0] == "mahjong");
        let left = taken.iter().map(|command| command.replace("shanten", ""));
        assert_eq!(Vec::from_iter(left), excluded, "{pattern}");
    }
}

#[test]
fn a_stored_job_may_keep_a_flag_that_its_command_has_lost() {
    for (args, text) in [
        ("poker --single-deck --no-wheel", PAIR),
        ("equity --explain --single-deck", "p1,p2\nAsKs,2h2d\n"),
        ("kakuro --explain", "3,X,(v17),(v8),(h16),O,O,(h9),O,O\n"),
        ("shanten --explain", "hand\n1112345678999\n"),
        ("discard --explain", "hand\n11123456789999\n"),
        (
            "history --delimiter ; --input-header=no --add-key a --ignore-column hand",
            "",
        ),
    ] {
        let (sandbox, words) = (Sandbox::new(), Vec::from_iter(args.split(' ')));
        // `kakuro` keeps `--explain` for a typed puzzle.
        let cause = match words[0] {
            "kakuro" => "--puzzle",
            _ => "unexpected argument",
        };
        sandbox.run(args).exits(2).says(cause);
        let job = format!("[[job]]\nfiles = '*'\nargs = {words:?}");
        sandbox
            .write("inputs/croupier.toml", job)
            .write("inputs/a.txt", text);
        sandbox.run("run").ok();
        assert_eq!(
            column(&sandbox.read("outputs/summary.csv"), "command"),
            words[..1]
        );
    }
}

#[test]
fn a_pipe_in_place_of_the_configuration_fails_instead_of_hanging() {
    Sandbox::new()
        .shell("mkdir inputs; mkfifo inputs/croupier.toml; croupier run")
        .exits(2)
        .says("croupier.toml is not a file");
}
