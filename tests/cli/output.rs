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
fn totals_may_not_replace_the_input_or_the_results() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in", numbered_hands(2))
        .run("poker in --totals ./in")
        .exits(2)
        .says("would overwrite");
    sandbox
        .run("poker in -o out --totals out")
        .exits(2)
        .says("would overwrite");
    assert_eq!(sandbox.list(""), ["in"]);
    for script in [
        "ln -s to link; croupier poker in -o link --totals to",
        "croupier poker --totals in <in",
        "croupier poker in --totals out >out",
    ] {
        sandbox.shell(script).exits(2).says("would overwrite");
    }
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
fn results_replace_no_input_that_they_do_not_hold_whole() {
    let sandbox = Sandbox::new();
    let inputs = [
        ("poker", "a.csv"),
        ("kakuro", "b.txt"),
        ("history", "c.txt"),
    ];
    let before = inputs.map(|(kind, file)| {
        sandbox
            .run(&format!("generate {kind} --count 8 -o {file}"))
            .ok();
        sandbox.read(file)
    });
    sandbox.shell("ln -s b.txt soft; ln c.txt hard").ok();
    for (command, cause) in [
        ("poker a.csv --shard 1/4 -o a.csv", "the other shards"),
        ("kakuro b.txt -o soft", "its text"),
        ("kakuro -o b.txt < b.txt", "its text"),
        ("history c.txt -o hard", "its text"),
        ("history c.txt --players hard", "would overwrite"),
        ("export soft --to euler -o b.txt", "would overwrite"),
        ("poker a.csv >> a.csv", "standard output"),
        ("poker < a.csv >> a.csv", "standard output"),
        ("poker a.csv -o /dev/fd/3 3>> a.csv", "would overwrite"),
        ("inspect a.csv >> a.csv", "standard output"),
        ("merge a.csv >> a.csv", "standard output"),
        ("export b.txt --to euler >> soft", "standard output"),
    ] {
        sandbox
            .shell(&format!("ulimit -f 1000; croupier {command}"))
            .exits(2)
            .says(cause);
    }
    assert_eq!(inputs.map(|(_, file)| sandbox.read(file)), before);
    sandbox.run("poker a.csv --shard 1/1 -o a.csv").ok();
    assert_eq!(sandbox.read("a.csv").lines().count(), 9);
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
fn a_table_is_not_scored_onto_itself_if_any_of_it_would_change() {
    let row = "1,2h2d5c9sKd";
    let last = |line: &str| numbered_hands(30_000) + line + "\n";
    let object = "{\"hand\":\"2h2d5c9sKd\"}\n";
    let wide = "\u{feff}hand\n2h2d5c9sKd\n".encode_utf16();
    let texts = [
        (
            "a.csv",
            format!("Friday game\n\nid,hand\n{row}\n"),
            "titles",
        ),
        ("a.csv", format!("# dealt\nid,hand\n{row}\n"), "comments"),
        ("a.csv", "id;hand\n1;2h2d5c9sKd\n".into(), "delimiter"),
        ("a.csv", format!("+/-,hand\n{row}\n"), "header"),
        ("a.csv --no-header", numbered_hands(2), "header"),
        ("a.csv", last("@bob,2h2d5c9sKd"), "a.csv:30002: "),
        ("a.csv", last("1,2h2d5c9sKd,more"), "3 cells"),
        ("a.csv", last("id,hand"), "a.csv:30002: "),
        ("a.csv", format!("id,hand\nid,hand\n{row}\n"), "a.csv"),
        (
            "a.txt",
            "| id | hand |\n|---|---|\n| 1 | 2h2d5c9sKd |\n".into(),
            "format",
        ),
        ("a.csv.gz", numbered_hands(2), "compression"),
        ("a.jsonl", numbered_hands(2), "format"),
        (
            "a.jsonl",
            format!("{object}{{\"hand\":\"2h2d5c9sKd\",\"ev\":[Infinity]}}\n"),
            "a.jsonl:2: ",
        ),
        ("a.txt", object.into(), "format"),
        ("a.json", object.repeat(2), "format"),
        ("a.jsonl", object.repeat(2) + "{\"hand\n", "a.jsonl:3: "),
    ];
    let bytes = texts.map(|(args, text, cause)| (args, text.into_bytes(), cause));
    let utf16 = (
        "a.csv",
        wide.flat_map(u16::to_le_bytes).collect(),
        "encoding",
    );
    for (args, content, cause) in bytes.into_iter().chain([utf16]) {
        let (sandbox, name) = (Sandbox::new(), args.split(' ').next().unwrap());
        let ran = sandbox
            .write(name, &content)
            .run(&format!("poker {name} -o {args}"));
        ran.exits(2).says(cause).says("choose another file");
        assert!(fs::read(sandbox.path(name)).unwrap() == content, "{cause}");
        assert_eq!(sandbox.list(""), [name]);
    }
}

#[test]
fn a_table_that_is_scored_onto_itself_keeps_its_form() {
    let results = ",category,class,rank,error";
    for (start, end) in [("", "\n"), ("", "\r\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        let (sandbox, row) = (Sandbox::new(), "\"a\n\"\"b\",2h2d5c9sKd");
        let rows = |cells| format!("{row}{cells}{end}").repeat(10_000);
        sandbox.write("a.csv", format!("{start}id,hand{end}{}", rows("")));
        sandbox.run("poker a.csv -o a.csv").ok();
        let wanted = format!("{start}id,hand{results}{end}{}", rows(",Pair,1,6048,"));
        assert!(sandbox.read("a.csv") == wanted, "{start:?} {end:?}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "id;hand\n@bob;2h2d5c9sKd\n");
    sandbox
        .run("poker a.csv -o a.csv --output-delimiter ; --keep-formulas")
        .ok();
    assert!(
        sandbox
            .read("a.csv")
            .ends_with("\n@bob;2h2d5c9sKd;Pair;1;6048;\n")
    );
    for name in ["a.jsonl", "a.json", "a.tsv", "a.csv.zst"] {
        sandbox
            .pipe(&format!("poker -o {name}"), numbered_hands(2))
            .ok();
        sandbox.run(&format!("poker {name} -o {name}")).ok();
    }
}
