//! JSON as people and programs write it.

use crate::sandbox::{SMALL_LINE, Sandbox, croupier};

const ROYAL: &str = r#"{"hand":"AsKsQsJsTs"}"#;

/// More objects like `usual` than are sampled, and then the `last`.
fn late_object(usual: &str, last: &str) -> String {
    format!("{}{last}\n", format!("{usual}{:200}\n", "").repeat(11_000))
}

#[test]
fn keys_come_in_any_order_and_values_stay_as_they_were() {
    let text = "\u{feff}{\"id\": 1.50, \"hand\": [\"As\", \"Ks\", \"Qs\", \"Js\", \"Ts\"], \"x\": {\"y\": [1e3, null]}}\r\n\r\n\
        {\"hand\":\"2h2d5c9s\\u004bd\",\"id\":12345678901234567890123}";
    let ran = croupier("poker", text).ok();
    assert_eq!(ran.column("rank"), ["1", "6048"]);
    assert_eq!(ran.column("x"), [r#"{"y":[1e3,null]}"#, ""]);
    let out = croupier("poker --output-format jsonl", text).ok().out;
    let copied = out
        .lines()
        .map(|line| line.split(",\"category").next().unwrap());
    assert!(copied.eq([
        r#"{"id":1.50,"hand":["As","Ks","Qs","Js","Ts"],"x":{"y":[1e3,null]}"#,
        r#"{"hand":"2h2d5c9s\u004bd","id":12345678901234567890123"#
    ]));
}

#[test]
fn a_lone_object_above_a_table_is_its_title() {
    assert_eq!(
        croupier("poker", "{\"exported\":1}\nid,hand\n1,AsKsQsJsTs\n")
            .ok()
            .column("rank"),
        ["1"]
    );
}

#[test]
fn objects_may_span_lines_and_numbered_keys_go_by_their_numbers() {
    let pretty =
        "{\n  \"p2\": \"AsAd\",\n  \"p1\": \"2s2d\",\n  \"board\": \"7h8hJc\"\n}\n".repeat(2);
    assert_eq!(
        croupier("showdown", pretty).ok().column("winners"),
        ["p2"; 2]
    );
}

#[test]
fn a_broken_object_is_a_rejected_row_and_a_cut_off_array_stops_the_run() {
    let deep = format!(
        "{{\"hand\":\"AsKsQsJsTs\",\"x\":{}{}}}",
        "[".repeat(128),
        "]".repeat(128)
    );
    for (bad, cause) in [
        (r#"{"hand":"AsKs"#, "not a JSON object"),
        ("[1]", "not a JSON object"),
        (
            r#"{"hand":"AsKsQsJsTs","hand":"2h2d5c9sKd"}"#,
            "the key \"hand\" appears twice",
        ),
        (&deep, "values are nested deeper than the limit of 128"),
    ] {
        for (text, line, ranks) in [
            (format!("{bad}\n{ROYAL}\n{ROYAL}"), 1, ["", "1", "1"]),
            (format!("{ROYAL}\n\n{bad}\n{ROYAL}"), 3, ["1", "", "1"]),
        ] {
            let ran = croupier("poker", text)
                .exits(1)
                .says(&format!("stdin:{line}: {cause}"));
            assert_eq!(ran.column("rank"), ranks);
        }
    }
    assert_eq!(
        croupier("poker", format!("[{ROYAL},7,{ROYAL}]"))
            .exits(1)
            .column("rank"),
        ["1", "", "1"]
    );
    let array = format!("[{ROYAL},\n{ROYAL}]");
    for len in 10..array.len() {
        croupier("poker", &array[..len]).exits(2).says("cut off");
    }
    croupier("poker", format!("{array}\n{array}"))
        .exits(2)
        .says("stdin:3: text follows");
}

#[test]
fn a_late_key_is_kept_or_named() {
    let text = late_object(ROYAL, r#"{"hand":"AsKsQsJsTs","seen":7,"error":"x"}"#);
    croupier("poker -q", &text).exits(1).says(
        r#"stdin:11001: the first rows lack a key, so there is no column for "seen": 7, "error": x; add --add-key seen --add-key error"#,
    );
    croupier(
        "poker",
        late_object(ROYAL, r#"{"hand":"AsKsQsJsTs","seen":null}"#),
    )
    .ok();
    let ran = croupier("poker -q --output-format jsonl", &text).ok();
    assert!(
        ran.out.contains(r#""seen":7,"input_error":"x","category""#) && !ran.err.contains("seen")
    );
    assert_eq!(
        croupier("poker --add-key seen --add-key error", &text)
            .ok()
            .column("seen")
            .concat(),
        "7"
    );
}

#[test]
fn a_late_key_that_would_be_read_rejects_its_row() {
    let win = r#"{"hand":"234m234567p23455s","win_tile":"2m","win":"ron","seat":"S","round":"E"}"#;
    for (command, usual, key, value) in [
        ("poker", ROYAL, "board", "\"2c2d\""),
        (
            "showdown",
            r#"{"p1":"2s2d","p2":"3s3d","board":"7h8hJc"}"#,
            "p3",
            "\"AsAd\"",
        ),
        ("riichi", win, "riichi", "true"),
    ] {
        let text = late_object(usual, &usual.replace('}', &format!(",\"{key}\":{value}}}")));
        croupier(&format!("{command} --output-format jsonl"), &text)
            .exits(1)
            .says(&format!("stdin:11001: the key \"{key}\" may bear"));
        croupier(&format!("{command} --add-key {key}"), &text)
            .ok()
            .says(key);
    }
    croupier(
        "poker --output-format jsonl",
        late_object(ROYAL, r#"{"hand":"AsKsQsJsTs","game":"razz"}"#),
    )
    .exits(1)
    .says("--add-key game");
}

#[test]
fn later_files_take_the_first_ones_order_of_keys() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a", r#"{"id":1,"hand":"AsKsQsJsTs","note":"x"}"#)
        .write("b", r#"{"hand":"2h2d5c9sKd","id":2}"#);
    let ran = sandbox.run("poker a b").ok();
    assert_eq!(
        [ran.column("id"), ran.column("rank")],
        [["1", "2"], ["1", "6048"]]
    );
}

#[test]
fn objects_without_one_readable_key_are_refused() {
    for command in ["poker", "history", "kakuro"] {
        for text in [r#"[{}, {"hand": }]"#, r#"[{"hand": }, {"hand": }]"#] {
            croupier(command, text).exits(2).says("has no columns");
        }
    }
    croupier("history", "[]").exits(2).says("no hand history");
}

#[test]
fn pythons_nan_and_infinity_are_null() {
    let row = r#"{"hand": "AsKsQsJsTs","board":NaN,"ev":-Infinity,"x":[Infinity,"NaN"]}"#;
    for text in [
        row.to_owned(),
        format!("[{row}]"),
        row.replace(",\"", ",\n\""),
    ] {
        let ran = croupier("poker", &text).ok();
        assert_eq!(
            ran.joined(["board", "ev", "x", "rank"], "/"),
            [r#"//[null,"NaN"]/1"#]
        );
        let out = croupier("poker --output-format jsonl", text).ok().out;
        assert!(
            out.contains(r#""board":null,"ev":null,"x":[null,"NaN"],"#),
            "{out}"
        );
    }
    let puzzle = format!(r#"{{"puzzle": "{SMALL_LINE}", "seconds": NaN}}"#);
    assert_eq!(croupier("kakuro", puzzle).ok().column("status"), ["unique"]);
}

#[test]
fn one_object_that_holds_a_table_is_told_from_a_row_of_lists() {
    for (command, text) in [
        ("poker", r#"{"id":{"0":1},"hand":{"0":"AsKsQsJsTs"}}"#),
        ("poker", r#"{"0":{"hand":"AsKsQsJsTs"}}"#),
        (
            "poker",
            r#"{"columns":["hand"],"index":[0],"data":[["AsKsQsJsTs"]]}"#,
        ),
        (
            "poker",
            r#"{"hand":["AsKsQsJsTs","2h2d5c9sKd"],"ev":[NaN,1]}"#,
        ),
        (
            "equity",
            r#"{"id":[1,2],"p1":[["As","Ks"],["2h","2d"]],"p2":["3c3d","4c4d"]}"#,
        ),
        (
            "shanten",
            r#"{"hand":["123m406p23s11777z","123m406p23s11777z"]}"#,
        ),
        (
            "shanten",
            r#"{"id":[1,2],"hand":["123m4567p","111z2345s"]}"#,
        ),
        ("mahjong", r#"{"hand":[22233355777888,11112345678999]}"#),
    ] {
        croupier(command, text).exits(2).says("save it as records");
    }
    for (command, text) in [
        (
            "poker",
            r#"{"hole":["As","Ks"],"board":["Qs","Js","Ts"],"bets":[1,2]}"#,
        ),
        (
            "poker",
            r#"{"hand":["Ace of Spades","Ks","Qs","Js","Ts"],"held":[1,0,1,1,0]}"#,
        ),
        ("equity", r#"{"p1":["As","Ks"],"p2":["2h","2d"]}"#),
        ("shanten", r#"{"hand":["123m","406p","23s","11z","777z"]}"#),
    ] {
        assert_eq!(croupier(command, text).ok().column("error"), [""], "{text}");
    }
}
