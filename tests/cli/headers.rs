//! Telling a table's header from its titles and rows, and headers that come again.

use crate::sandbox::{Sandbox, croupier, late};

const ROYAL: &str = "AsKsQsJsTs";

#[test]
fn first_rows_without_a_hand_are_rows() {
    for (start, rows) in [
        ("Ann,\nBob,\nCy,", 3),
        ("Ann,AAKQJ\nCy,", 2),
        ("# 1,fold\n# 2,\n# 3,", 3),
        ("player,holding\n\nAnn,folded\nCy,", 2),
        ("# as in 1,AsKs\nName,Friday\nid,hand\n1,", 1),
        (&format!("{}Cy,", "Ann,mucked\n".repeat(1100)), 1101),
    ] {
        let ranks = croupier("poker -c 2", format!("{start}{ROYAL}\n")).column("rank");
        assert_eq!(
            (ranks.len(), ranks.concat()),
            (rows, "1".into()),
            "{start:.40}"
        );
    }
}

#[test]
fn a_bad_first_row_is_a_row_with_or_without_a_header() {
    for text in [
        "1xAsKsQsJs\n2h2d5c9sKd\n",
        "1,NA\n2,2h2d5c9sKd\n",
        "who,what\nBo,nothing\nAl,2h2d5c9sKd\n",
    ] {
        assert_eq!(
            croupier("poker", text).exits(1).column("rank"),
            ["", "6048"],
            "{text}"
        );
    }
}

#[test]
fn a_line_that_could_be_lost_stops_the_run_until_a_flag_settles_it() {
    for (text, rows_with_header, rows_without) in [
        ("Ann,\nBob,oops\nCy,AsKsQsJsTs\n", 1, 3),
        ("0\nAsKsQsJsTs\n0\n", 2, 3),
        ("Not Found\n", 0, 1),
    ] {
        croupier("poker", text)
            .exits(2)
            .says("--input-header yes")
            .says("--input-header no");
        for (answer, rows) in [("yes", rows_with_header), ("no", rows_without)] {
            let column = text.lines().last().unwrap().split(',').count();
            let ran = croupier(&format!("poker -c {column} --input-header {answer}"), text);
            assert_eq!(ran.column("rank").len(), rows, "{text}");
        }
    }
    for text in ["Ann\nBob,AsKsQsJsTs\n", "#N/A\nAsKsQsJsTs\n"] {
        assert_eq!(croupier("poker", text).exits(1).column("rank"), ["", "1"]);
    }
}

#[test]
fn a_header_that_comes_again_is_no_row() {
    let usual = "Ann,2h2d5c9sKd";
    for (header, again) in [
        ("who,hand", "who,hand"),
        ("who,hand", " WHO , Hand ,\r"),
        ("who,hand", "\"who\",\"hand\""),
        ("who,hand", "\u{feff}\"who\",\"hand\""),
        (",hand", "\u{feff},hand"),
        ("n,hand", "N,hand"),
        ("who,my hand", "who,my_hand"),
        ("0,1", "0,1"),
        ("Имя,mão", "ИМЯ,MÃO"),
    ] {
        let early = format!("{header}\n{again}\n{usual}\n{again}\n{usual}\n{again}");
        let ran = croupier("poker -q", early).ok();
        assert_eq!(ran.column("rank"), ["6048"; 2], "{again}");
        let text = late(header, usual, &format!("{again}\nBob,AsKs"));
        let ran = croupier("poker", text).exits(1).says("stdin:1103: ");
        assert_eq!(ran.column("rank").len(), 1101, "{again}");
    }
    let folded = "won,lost,Ann,Bob\nAnn,Bob,AsKsQsJsTs,2h2d5c9sKd\nBob,Ann,,\n";
    croupier("showdown --skip-incomplete", folded).ok();
    let ran = croupier("poker", "who,hand\nwho,AsKsQsJsTs\nhand,\n");
    assert_eq!(ran.column("who"), ["who", "hand"]);
}

#[test]
fn a_header_inside_a_group_does_not_split_the_group() {
    let header = "deal,hole,board\n";
    let deal = |id| format!("{id},2h2d,QsJsTs4c9c\n{header}{id},AsKs,\n");
    let text = header.to_owned() + &String::from_iter((0..20_000).map(deal));
    let places = croupier("showdown --group deal", text).ok().column("place");
    assert_eq!(places.concat(), "21".repeat(20_000));
}

#[test]
fn a_header_of_other_columns_stops_the_run() {
    let (header, usual) = ("id,p1,p2,board", "1,AsKs,2h2d,QsJsTs4c9c");
    for other in [
        "id,p2,p1,board",
        "BOARD,id,p1,p2",
        "id,p2,board",
        "day,id,p1,p2,board",
        "no,p2,p1,board",
        "no,Cy,Di,board",
        "p2,Cy,Di,Ed",
        "nr,hero,villain,community",
    ] {
        let rest = format!("{other}\n{usual}");
        for (text, line) in [
            (format!("{header}\n{usual}\n{rest}"), 3),
            (late(header, usual, &rest), 1102),
        ] {
            croupier("showdown", text).exits(2).says(&format!(
                "stdin:{line}: this is a header with other columns"
            ));
        }
    }
}

#[test]
fn an_input_with_rules_or_repeated_headers_is_not_replaced() {
    for text in [
        "|hand|\n|--|\n|AsKsQsJsTs|\n",
        "hand\nAsKsQsJsTs\nhand\n2h2d5c9sKd\n",
    ] {
        let sandbox = Sandbox::new();
        let ran = sandbox.write("in", text).run("poker in -o in");
        ran.exits(2).says("choose another file");
        assert_eq!(sandbox.read("in"), text);
    }
}

#[test]
fn files_joined_end_to_end_lose_no_row() {
    let deals = "1,AsKs,QsJsTs4c9c\n1,2h2d,\n\u{feff}2,3h3d,QsJsTs4c9c\n2,4h4d,\n";
    let ran = croupier("showdown --group 1", deals).ok();
    assert_eq!(
        ran.joined(["c1", "place"], ":"),
        ["1:1", "1:2", "2:2", "2:1"]
    );
    croupier("poker", "id,hand\n1,AsKsQsJsTs\nid;hand\n2;AsKsQsJsTs\n")
        .exits(2)
        .says("line 2 could be a row");
}
