//! An output replaces an input only if nothing of the input is lost.

use std::fs;

use crate::sandbox::{Sandbox, numbered_hands};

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
