//! Which command each file gets from its content.

use crate::sandbox::{EULER_EXAMPLE, Sandbox, column, states};

#[test]
fn each_file_gets_the_command_that_its_content_calls_for() {
    let sandbox = Sandbox::new();
    let files = [
        ("a.kakuro", EULER_EXAMPLE, "kakuro"),
        ("b.csv", "hole,board\n2h2d,5c9sKd\n", "poker"),
        ("c.data", "1,10,1,11,1,13,1,12,1,1,9\n", "poker"),
        ("d.tsv", "p1\tp2\tboard\n2h2d\tAsAd\t5c9sKd\n", "showdown"),
        ("e.txt", "8C TS KC 9H 4S 7D 2S 5D 3S AC\n", "showdown"),
        ("f.CSV", "hand\n22233355777888\n", "mahjong"),
        ("g.csv", "1,1,1,2,2,2,3,3,3,4,4,4,5,5\n", "mahjong"),
        ("h.csv", "", "poker"),
        (
            "i.csv",
            "hand,win_tile,win,seat,round\n234m234567p23455s,2m,ron,S,E\n",
            "riichi",
        ),
        (
            "j.csv",
            "hand\n2s 3s 4s 5s 6s 7s 8s 9s 2s 3s 4s 1m 1m\n",
            "shanten",
        ),
        ("k.csv", "hand\n22233355777888p\n", "shanten"),
        (
            "l.csv",
            "hand,draw,dora\n123m456p789s1122z,5s,3s\n",
            "shanten",
        ),
        (
            "m.csv",
            "hero,villain,board\nAsKs,2c2d,3h4h5h\n",
            "showdown",
        ),
        ("n.csv", "id,p1,p2,board\n", "showdown"),
        (
            "o.csv",
            "url,level\nhttps://puzz.link/p?kakuro/2/2/nh8g9,easy\n",
            "kakuro",
        ),
    ];
    for (name, text, _) in files {
        sandbox.write(&format!("inputs/{name}"), text);
    }
    sandbox.run("run").ok();
    assert_eq!(
        column(&sandbox.read("outputs/summary.csv"), "command"),
        files.map(|file| file.2)
    );
    assert_eq!(
        sandbox.totals("outputs/a.totals.csv")["answer_sum"],
        8426039571
    );
}

#[test]
fn a_command_must_read_at_least_half_of_the_rows_that_have_a_hand() {
    let folded = format!("id,hand\n{}2,2h2d5c9sKd\n", "1,fold\n".repeat(1100));
    let tiles = Vec::from_iter((1..=14).map(|at| format!("tile{at}"))).join(",");
    let negative = format!("{tiles}\n-1,-1,-1,-2,-3,-4,-5,-6,-7,-8,-8,-2,-3,-4\n");
    let files = [
        (
            "id,hand,note\n1,2h2d5c9sKd,good\n2,2h2d5c9sKd,lost (villain had trips)\n",
            "poker",
        ),
        ("2024 12\nid,hand\n1,2h2d5c9sKd\n", "poker"),
        ("x x\nid,hand\n1,2h2d5c9sKd\n", "poker"),
        (&folded, "poker"),
        ("hand\nAsKs\noops\n", "poker"),
        (
            "hand,melds\n2s3s4s5s6s,pon:555z pon:111z pon:222z\n",
            "shanten",
        ),
        ("hand\n2h2d5c9sKd\noops\nagain\n", ""),
        ("entry,order\nA folds,176318257466112\n", ""),
        (&negative, ""),
        ("J5o\n92s\nAKo\n", ""),
        ("92s\n88\n76s\n", ""),
        ("<html><body>502 Bad Gateway</body></html>\n", ""),
    ];
    let sandbox = Sandbox::new();
    for (number, (text, _)) in files.iter().enumerate() {
        sandbox.write(&format!("inputs/{number:02}.csv"), text);
    }
    sandbox
        .run("run")
        .exits(2)
        .says("only 1 of the first 3 rows can be read as a hand");
    let commands = column(&sandbox.read("outputs/summary.csv"), "command");
    assert_eq!(commands, files.map(|file| file.1));
}

#[test]
fn a_collection_of_puzzles_needs_no_job_however_small() {
    let sandbox = Sandbox::new();
    let entry = r#""a": {"problem": "3 3\n- 17, 8,\n,16 0 0\n,9 0 0"}"#;
    let files = [
        (format!(r#"{{"data": {{{entry}}}}}"#), "kakuro"),
        (
            format!("{{\n\"name\": \"x\",\n\"data\": {{\n{entry}\n}}\n}}\n"),
            "kakuro",
        ),
        (r#"{"data": {}}"#.into(), "kakuro"),
        (
            r#"{"data": "monday", "hand": "2h2d5c9sKd"}"#.into(),
            "poker",
        ),
        (r#"{"data": {"a": {"cost": 1}}}"#.into(), ""),
    ];
    for (number, (text, _)) in files.iter().enumerate() {
        sandbox.write(&format!("inputs/{number}.json"), text);
    }
    sandbox.run("run").exits(2).says("4.json");
    let commands = column(&sandbox.read("outputs/summary.csv"), "command");
    assert_eq!(commands, files.map(|file| file.1));
    assert_eq!(sandbox.totals("outputs/0.totals.csv")["status:unique"], 1);
}

#[test]
fn one_line_is_a_header_only_where_the_ending_allows_delimited_text() {
    let sandbox = Sandbox::new();
    let files = [
        ("a.csv", "id,cost\n", "done"),
        ("b.json", "[\n]\n", "done"),
        ("c.parquet", "\n", "done"),
        ("d.parquet", "404: Not Found\n", "failed"),
        ("e.xlsx", "PK", "failed"),
        ("f.phh", "variant = 'NT'\n", "failed"),
        ("g.json", "[1,2,3]", "failed"),
    ];
    for (name, text, _) in files {
        sandbox.write(&format!("inputs/{name}"), text);
    }
    sandbox.run("run").exits(2);
    assert_eq!(
        states(&sandbox),
        files.map(|(name, _, state)| format!("{name} {state}"))
    );
}
