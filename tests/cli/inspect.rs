//! `inspect`, which shows how a file would be read and which command `run` would give it.

use crate::sandbox::{Sandbox, croupier};

#[test]
fn every_line_above_the_rows_and_every_column_is_shown() {
    let text = b"# dealt\nFriday game\n;\nwho;holding;community;spare\nZo\xEB;AsKs;QsJsTs;2c2d\n";
    assert_eq!(
        croupier("inspect - --ignore-column spare --encoding latin1", text)
            .ok()
            .out,
        "stdin
  format     CSV
  encoding   windows-1252
  delimiter  semicolon (;)
  line 1     comment: # dealt
  line 2     title: Friday game
  line 3     blank
  header     line 4
  column 1   who        copied
  column 2   holding    read as hand
  column 3   community  read as board
  column 4   spare      copied, by --ignore-column
  command    croupier poker
"
    );
}

#[test]
fn the_command_is_that_of_run_or_the_reason_for_none() {
    let sandbox = Sandbox::new();
    let config = "exclude = ['old.csv']\n[[job]]\nfiles = 'low/*'\n\
        args = ['poker', '--game', 'razz', '-c', 'my $hand']\n";
    sandbox
        .write("in/croupier.toml", config)
        .write("in/low/a.csv", "my $hand\nAs2d3c4h6s\n")
        .write("in/low/b.csv", "hand\nAs2d3c4h6s\n")
        .write("in/old.csv", "hand\nAs2d3c4h6s\n")
        .write("in/page.csv", "<html>")
        .write("in/prices.csv", "fruit,price\napple,3\n")
        .write("in/grid.txt", "Monday\n\\ 3\\\n\\3 _\n");
    for (file, facts) in [
        (
            "low/a.csv",
            [
                "croupier poker --game razz -c 'my $hand'",
                "in/croupier.toml:4",
            ],
        ),
        ("low/b.csv", ["refused", "no column \"my $hand\""]),
        ("old.csv", ["croupier poker", "croupier.toml excludes it"]),
        ("page.csv", ["command    none", "a web page"]),
        ("prices.csv", ["price  copied", "hold no poker hands"]),
        ("grid.txt", ["text (backslash)", "title: Monday"]),
    ] {
        let shown = sandbox.run(&format!("inspect in/{file}")).ok().out;
        assert!(facts.iter().all(|fact| shown.contains(fact)), "{shown}");
    }
    let ran = sandbox
        .run("inspect missing in/old.csv")
        .exits(2)
        .says("cannot read missing");
    assert!(ran.out.starts_with("in/old.csv\n"));
    assert_eq!(sandbox.list(""), ["in"]);
}

fn command_for(text: &str) -> String {
    let shown = croupier("inspect -", text).ok().out;
    let (_, command) = shown.split_once("  command").unwrap();
    command.trim().to_owned()
}

#[test]
fn what_only_looks_like_items_gets_no_command_and_no_flag() {
    let rows = |header: &str, row: &str| format!("{header}\n{}", format!("{row}\n").repeat(4));
    for text in [
        "#Game No : 2001\nSeat 1: Ann ( $100 )\nDealt to Ann [ As, Kd ]\n** Dealing flop ** [ 2c, 7d, 9h ]\nBob shows [ Qs, Qd ]\n".into(),
        "Hand 77\nAnn calls 20\nBoard: [ 2c, 7d, 9h, Js, 3c, As, Kd ]\n".into(),
        "Last night I had As Kd and lost, again.\nThe flop came 2c 7d 9h, which missed me.\n".into(),
        "https://puzz.link/p?nurikabe/5/5/g5k2o1k3g\n".into(),
        "3 3\n1 0 0\n0 1 0\n0 0 1\n".into(),
        rows("hero,villain,share", "AA,AKs,0.87110000000000001"),
        rows("x,y", "0.8711234567891,0.1234567891234"),
        rows("a,b,c,d,e,f,g,h,i,j", "1,4,1,2,1,3,4,1,2,4"),
        rows("a,b,c,d,e,f,g,h,i,j,k,l,m,n", "1,4,1,2,1,3,4,1,2,9,7,5,8,8"),
        rows("name,phone", "Ann,4917623458891"),
        rows("hand_number,pot", "23456789123459,3"),
        rows("hand,pot", "17,3"),
        rows("task,took", "a,2d 3h"),
        rows("task,took", "a,3m25s"),
        rows("grid,load", "north,3"),
    ] {
        let command = command_for(&text);
        assert!(command.contains("hold no poker hands"), "{text}{command}");
    }
}

#[test]
fn items_are_known_under_any_name() {
    for (text, command) in [
        ("wer,karten\nAnn,AsKd\n", "poker"),
        ("wer,karten\nAnn,2h2d5h9s3d\n", "poker"),
        ("1,1,1,2,2,3,1,9,4,13\n", "poker"),
        ("wer,steine\nAnn,88877755333222\n", "mahjong"),
        ("wer,steine\nAnn,11223344567899\n", "mahjong"),
        ("111,234,567,888,99\n", "mahjong"),
        ("wer,steine\nAnn,123m406p23s11777z\n", "shanten"),
        ("1112345\n2223456\n", "shanten"),
    ] {
        assert_eq!(command_for(text), format!("croupier {command}"), "{text}");
    }
    let numbers = "card1,card2,card3,card4,card5\n0,17,30,48,51\n";
    assert!(command_for(numbers).contains("--format rank-major"));
}

#[test]
fn a_doubt_about_a_showdown_does_not_make_it_a_file_of_one_hand() {
    let deal = "AsKs,2h2d,3c4c9dTdJh";
    for (name, cell) in [("action", "fold"), ("at", "flop")] {
        let text = format!("hero,villain,board,{name}\n{deal},{cell}\n");
        let shown = croupier("inspect -", text).ok().out;
        assert!(
            shown.contains("none:") && shown.contains(&format!("--ignore-column {name}")),
            "{shown}"
        );
    }
}
