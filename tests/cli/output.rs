//! The shape of results, and where they may go.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::sandbox::{Sandbox, croupier, numbered_hands};

#[test]
fn any_number_of_threads_writes_the_same_bytes_in_input_order() {
    let text = numbered_hands(100_000);
    let one = croupier("poker -j 1", &text).ok();
    assert!(
        one.out
            == croupier("poker --output-delimiter ;", &text)
                .ok()
                .out
                .replace(';', ",")
    );
    assert!(
        one.column("id")
            .into_iter()
            .eq((0..100_000).map(|id| id.to_string()))
    );
    assert!(one.out == croupier("poker -j 7", &text).ok().out);
}

#[test]
fn cells_stay_text_in_a_spreadsheet() {
    let text = "=x,hand\n=1+1,2h2d5c9sKd\n\"@a,b\",2h2d5c9sKd\n-12.5,2h2d5c9sKd\n-,'2h2d5c9sKd\n";
    assert_eq!(
        croupier("poker", text).ok().column("'=x"),
        ["'=1+1", "'@a,b", "-12.5", "-"]
    );
    assert_eq!(
        croupier("poker --keep-formulas", text).ok().column("=x"),
        ["=1+1", "@a,b", "-12.5", "-"]
    );
}

#[test]
fn cells_are_escaped_and_quoted_alike_deep_in_a_file() {
    let rows = "=1,2h2d5c9sKd\n\"@a\",\"2h2d5c9sKd\"\n\"\rb\",2h2d5c9sKd\n\"-1,5\",2h2d5c9sKd\n\"c\",2h2d5c9sKd\n";
    let out = croupier(
        "poker --no-header",
        format!("note,hand\n{}", rows.repeat(50)),
    )
    .ok()
    .out;
    let written = ["'=1", "'@a", "\"'\rb\"", "\"-1,5\"", "c"]
        .map(|note| format!("{note},2h2d5c9sKd,Pair,1,6048,\n"));
    assert_eq!(out, written.concat().repeat(50));
}

#[test]
fn results_never_hide_an_input_column() {
    let out = croupier("poker", "Rank,croupier_rank,ERROR,hand\n1,2,3,2h2d5c9sKd\n")
        .ok()
        .out;
    assert!(out.starts_with(
        "Rank,croupier_rank,ERROR,hand,category,class,croupier_croupier_rank,croupier_error\n"
    ));
}

#[test]
fn another_delimiter_is_quoted_in_results_too() {
    let ran = Sandbox::new()
        .shell("echo a,Ks7sKh7hKd | croupier poker --explain --no-header --output-delimiter ' '");
    assert_eq!(
        ran.ok().out,
        "a Ks7sKh7hKd \"Full House\" 6 185 \"KH KD KS 7H 7S\" \"Full House, kings over sevens\" \n"
    );
}

#[test]
fn compressed_results_read_back_the_same() {
    let sandbox = Sandbox::new();
    let plain = sandbox
        .write("in", numbered_hands(50_000))
        .run("poker in")
        .ok()
        .out;
    sandbox.run("poker in -o out.gz").ok();
    sandbox.run("poker in -o out.zst").ok();
    assert!(sandbox.shell("gzip -dc out.gz").ok().out == plain);
    assert!(
        zstd::decode_all(&*fs::read(sandbox.path("out.zst")).unwrap()).unwrap() == plain.as_bytes()
    );
}

#[test]
fn links_modes_devices_and_the_input_itself_are_safe_targets() {
    let sandbox = Sandbox::new();
    let results = sandbox
        .write("in", numbered_hands(2))
        .run("poker in")
        .ok()
        .out;
    symlink("not-yet", sandbox.path("link")).unwrap();
    sandbox.run("poker in -o link").ok();
    assert!(sandbox.path("link").is_symlink() && sandbox.read("not-yet") == results);

    sandbox
        .shell("echo first >log; croupier poker in -o /dev/stdout >>log")
        .ok();
    assert_eq!(sandbox.read("log"), format!("first\n{results}"));
    assert_eq!(
        sandbox
            .shell("mkfifo pipe; croupier poker in -o pipe & cat pipe; test -p pipe")
            .ok()
            .out,
        results
    );

    let mode = |name| {
        fs::metadata(sandbox.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    sandbox
        .shell("umask 027; croupier poker in -o new; chmod 604 in; croupier poker in -o in")
        .ok();
    assert_eq!(
        (mode("new"), mode("in"), sandbox.read("in")),
        (0o640, 0o604, results)
    );
}

#[test]
fn strict_stops_at_the_first_rejected_row() {
    let sandbox = Sandbox::new();
    let text = numbered_hands(60_000)
        .replace("\n30000,", "\n30000,x")
        .replace("\n50000,", "\n50000,y");
    sandbox
        .write("out", "old")
        .pipe("poker --strict -o out", text)
        .exits(2)
        .says("stdin:30002: ");
    assert_eq!(sandbox.read("out"), "old");
}

#[test]
fn a_reader_that_goes_away_is_a_failure_only_if_that_costs_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("in", numbered_hands(200_000));
    let cut_short = |args| sandbox.shell(&format!("set -o pipefail; croupier {args} | head -n 1"));
    for args in ["poker in", "poker in -o - --totals /dev/stdout"] {
        assert_eq!(cut_short(args).ok().err, "");
    }
    sandbox.write("t.csv", "old");
    cut_short("poker in --totals t.csv")
        .exits(2)
        .says("nothing was written to t.csv");
    sandbox.run("generate history --count 3000 -o log").ok();
    cut_short("history log --players p.csv")
        .exits(2)
        .says("nothing was written to p.csv");
    assert_eq!(sandbox.list(""), ["in", "log", "t.csv"]);
    assert_eq!(sandbox.read("t.csv"), "old");
}

#[test]
fn quiet_prints_errors_only_and_no_terminal_codes_reach_a_log() {
    assert_eq!(croupier("poker -q", numbered_hands(3)).ok().err, "");
    let err = croupier(
        "poker --progress always",
        "hand\n2h2d5c9sKd\n2h2d5c9sKd,\x1b[2J\n",
    )
    .exits(1)
    .err;
    assert!(
        err.starts_with("2 rows, ") && !err.contains(['\x1b', '\r']),
        "{err:?}"
    );
}

#[test]
fn a_typed_equity_shows_its_progress() {
    let ran = croupier("equity --hand AhKh --hand QQ --progress always", "").ok();
    assert!(ran.err.starts_with("working, "), "{}", ran.err);
    assert_eq!(croupier("equity --hand AhKh --hand QQ", "").ok().err, "");
}

#[test]
fn no_output_gets_a_name_that_says_another_format() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        (
            "poker -o a.parquet --output-delimiter ;",
            "--output-delimiter",
        ),
        (
            "poker -o a.JSONL.gz --output-delimiter ;",
            "--output-delimiter",
        ),
        (
            "poker -o a.tsv --output-delimiter ;",
            "end its name with .csv",
        ),
        (
            "poker -o a.csv --output-format jsonl",
            "end its name with .jsonl",
        ),
        ("poker -o a.parquet --output-format csv", ".parquet"),
        ("poker -o a.csv.xz", "only .gz and .zst compress"),
        ("poker -o a.tar.gz", ".tar"),
        ("poker -o a.feather", ".feather"),
        ("poker -o a.xlsx", "workbooks are only read"),
        ("poker -o a.csv --totals t.tsv", "t.tsv"),
        (
            "poker --hand AsKsQsJsTs -o a.parquet",
            "end its name with .txt",
        ),
        ("history -o a.csv --players p.zip", "p.zip"),
        ("merge t.csv -o t.parquet", "t.parquet"),
        ("generate poker -o a.bz2", "a.bz2"),
        ("generate history -o a.json", "plain text"),
        ("generate kakuro --classic -o a.parquet", "plain text"),
        ("export --to html -o a.pdf", "a browser prints"),
        ("export --to svg -o a.png", "end its name with .svg"),
    ] {
        sandbox.run(args).exits(2).says(cause);
        assert_eq!(sandbox.list(""), [""; 0], "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_that_cannot_show_a_bar_gets_plain_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("in", numbered_hands(3));
    for (kind, is_plain) in [("dumb", true), ("xterm", false)] {
        let script = format!("TERM={kind} croupier poker in -o out --progress always");
        let shown = sandbox
            .on_terminal(&script)
            .wait_with_output()
            .unwrap()
            .stdout;
        let shown = String::from_utf8(shown).unwrap();
        assert_eq!(
            [shown.contains("100% done"), !shown.contains('\x1b')],
            [is_plain; 2],
            "{shown:?}"
        );
    }
}
