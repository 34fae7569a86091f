//! What the console and the report say.

use super::PAIR;
use crate::sandbox::{Sandbox, numbered_hands};

#[test]
fn bad_rows_keep_the_exit_code_but_are_reported_once() {
    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/a.csv", "hand\n2h2d5c9sKd\nAsKs\n")
        .run("run -q")
        .exits(1)
        .says("inputs/a.csv:3: ");
    assert_eq!(sandbox.run("run -q").exits(1).err, "");
}

#[test]
fn an_unchanged_file_repeats_no_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/a.csv", "p0,p1\nAs2d3c4h6s,KsKdKcQsQd\n");
    sandbox.run("run -q").ok().says("warning: a.csv: ");
    assert_eq!(sandbox.run("run -q").ok().err, "");
    assert!(sandbox.read("outputs/report.html").contains("--names"));
}

#[test]
fn the_report_shows_chance_and_errors_and_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    sandbox
        .write("inputs/<img src=x>.csv", "hand\n2h2d5c9sKd\n<script>x\n")
        .run("run")
        .exits(1);
    let page = sandbox.read("outputs/report.html");
    assert!(
        page.contains("42.3%") && page.contains("line 3") && page.contains("&lt;img src=x&gt;.csv")
    );
    assert!(!page.contains("<img") && !page.contains("<script") && !page.contains("http"));
}

#[test]
fn the_table_starts_with_failures_and_says_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    for number in 10..50 {
        sandbox.write(&format!("inputs/{number}.csv"), PAIR);
    }
    sandbox
        .write("inputs/y.csv", format!("{PAIR}AsKs\n"))
        .write("inputs/z.csv", b"\x1f\x8b\x08 cut");
    for (shown, more) in [(20, "22"), (2, "40")] {
        let err = sandbox.run("run").exits(2).err;
        let table = Vec::from_iter(err.lines().skip_while(|line| !line.starts_with("z.csv ")));
        assert!(table[1].starts_with("y.csv "), "{err}");
        assert_eq!(
            table[shown],
            format!("… and {more} more in outputs/summary.csv")
        );
    }
}

#[test]
fn long_text_is_clipped_in_every_message_and_whole_in_the_results() {
    let (sandbox, long) = (Sandbox::new(), "x".repeat(300_000));
    let (good, deal) = (numbered_hands(2000), "As2d3c4h6s,KsKdKcQsQd");
    let objects = "{\"hand\": \"2h2d5c9sKd\"}\n".repeat(5);
    let files = [
        (
            "ragged.csv",
            format!("{good}1,2h2d5c9sKd,{long}\n"),
            "poker",
        ),
        ("broken.jsonl", format!("{objects}{{{long}\n"), "poker"),
        (
            "label.csv",
            format!("hand,label\n2h2d5c9sKd,{long}\n"),
            "poker', '--expect', 'category=label",
        ),
        (
            "names.csv",
            format!("{long},b\n{deal}\n"),
            "showdown', '--names",
        ),
        ("failed.csv", format!("{long},{long}y\n{deal}\n"), "poker"),
    ];
    let job = |(name, _, args): &(&str, String, &str)| {
        format!("[[job]]\nfiles = '{name}'\nargs = ['{args}']\n")
    };
    sandbox.write(
        "inputs/croupier.toml",
        String::from_iter(files.iter().map(job))
            + &format!("[[job]]\nfiles = '{}'\nargs = ['poker']", &long[..2000]),
    );
    for (name, text, _) in &files {
        sandbox.write(&format!("inputs/{name}"), text);
    }
    let err = sandbox
        .run("run")
        .exits(2)
        .says("add --column 1 or --column 2")
        .err;
    let [report, summary, state] = ["report.html", "summary.csv", ".croupier-state.json"]
        .map(|name| sandbox.read(&format!("outputs/{name}")));
    let inspected = sandbox.shell("croupier inspect inputs/*.csv").out;
    let typed = format!("poker --game {}", &long[..50_000]);
    assert!(sandbox.run(&typed).exits(2).says("--game").err.len() < 3000);
    for text in [err, report, summary, state, inspected] {
        assert!(!text.contains(&long[..1000]), "{text:.300}");
    }
    for name in ["ragged", "broken.jsonl", "label", "names"] {
        assert!(
            sandbox
                .read(&format!("outputs/{name}.results.csv"))
                .contains(&long),
            "{name}"
        );
    }
}
