//! `--shard` and `merge`.

use crate::sandbox::{SMALL_GRID, Sandbox, numbered_hands};

#[test]
fn shards_joined_in_order_are_the_whole_and_so_are_their_totals() {
    let quoted: String = (0..3000)
        .map(|id| format!("\"{id}\r\n2h2d5c9sKd,\n\",2h2d5c9sKd\r\n"))
        .collect();
    let entries: Vec<_> = (0..30)
        .map(|id| format!(r#""{id}": {{"problem": "1 2\n,3 0"}}"#))
        .collect();
    for (command, text) in [
        ("poker", format!("Title\nnote,hand\n{quoted}last,AsKs")),
        ("poker", numbered_hands(1)),
        ("poker", String::new()),
        ("kakuro", format!("{SMALL_GRID}\n\n").repeat(30)),
        (
            "kakuro",
            format!("{{\"data\": {{{}}}}}", entries.join(",\n")),
        ),
    ] {
        let sandbox = Sandbox::new();
        let whole = sandbox
            .write("in", &text)
            .run(&format!("{command} in -q --totals whole.csv"));
        let part = |k| sandbox.run(&format!("{command} in -q --shard {k}/5 --totals {k}.json"));
        let parts: Vec<_> = (1..=5).map(part).collect();
        assert!(parts.iter().map(|part| &*part.out).collect::<String>() == whole.out);
        assert_eq!(
            parts.iter().map(|part| &*part.err).collect::<String>(),
            whole.err
        );
        assert!(
            text.len() < 100
                || parts
                    .iter()
                    .all(|part| part.out.len() < whole.out.len() / 3)
        );
        let merged = sandbox
            .run("merge 5.json 4.json 3.json 2.json 1.json")
            .ok()
            .out;
        assert_eq!(merged, sandbox.read("whole.csv"));
    }
}

#[test]
fn what_cannot_be_sharded_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in", numbered_hands(3))
        .shell("gzip -k in")
        .ok();
    for args in [
        "in --shard 1/2 --sort",
        "in --shard 0/2",
        "in --shard 3/2",
        "in - --shard 1/2",
        "in.gz --shard 1/2",
        "--shard 1/2",
    ] {
        assert_eq!(
            sandbox
                .run(&format!("poker {args}"))
                .exits(2)
                .says("--shard")
                .out,
            ""
        );
    }
}

#[test]
fn merge_reads_totals_that_a_spreadsheet_saved_and_refuses_other_files() {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            "a",
            "\u{feff}metric;value\r\nrows;2\r\nwins:p10;1\r\nwins:p2;1\r\n",
        )
        .write("b", "metric,value\nrows,1.5\n");
    assert_eq!(
        sandbox.run("merge a a").ok().out,
        "metric,value\nrows,4\nwins:p2,2\nwins:p10,2\n"
    );
    sandbox.run("merge a b").exits(2).says("b:2: ");
    sandbox
        .write("c", numbered_hands(1))
        .run("merge c")
        .exits(2)
        .says("not a totals file");
}
