//! Which columns are read: no result depends on the first rows alone, and a doubt gets a message.

use crate::sandbox::{Sandbox, croupier, late, repo};

const ROYAL: &str = "AsKsQsJsTs";
const BOARD: &str = "QsJsTs4c9c";

#[test]
fn a_board_is_not_played_without_two_hole_cards() {
    let holes = ["AsKs", "", "??", "As"].map(|hole| format!("{hole},{BOARD}\n"));
    let ran = croupier(
        "poker --skip-incomplete",
        format!("hole,board\n{}", holes.concat()),
    )
    .ok();
    assert_eq!(ran.column("rank"), ["1", "", "", ""]);
    let text = format!("p1,p2,p3,board\nAsKs,2h2d,,{BOARD}\nAsKs,2h2d,3c,{BOARD}\n");
    let ran = croupier("showdown", text)
        .exits(1)
        .says("hand 3: a board needs at least 2");
    assert_eq!(ran.column("winners"), ["p1", ""]);
}

#[test]
fn late_cards_are_scored_or_rejected_with_the_flag() {
    let streets = late(
        "hole,flop,turn,river",
        "AsKs,QsJs2c,0,0",
        "AsKs,QsJs2c,3d,Ts",
    );
    assert_eq!(croupier("poker", streets).ok().column("rank")[1100], "1");
    let sums = late(
        "hole,flop_cards,turn_cards,river_cards",
        "AsKs,QsJs2c,QsJs2c3d,",
        "AsKs,QsJs2c,QsJs2c3d,QsJs2c3dTs",
    );
    assert_eq!(croupier("poker", sums).ok().column("rank")[1100], "1");
    for usual in ["", "pending", "99"] {
        let text = late(
            "hole,flop,fourth",
            &format!("AsKs,QsJsTd,{usual}"),
            "AsKs,QsJsTd,Ts",
        );
        for flags in ["", "-c hole"] {
            croupier(&format!("poker {flags}"), &text)
                .exits(1)
                .says("stdin:1102: column \"fourth\"");
        }
        croupier("poker --ignore-column fourth", &text).ok();
    }
}

#[test]
fn a_late_seat_never_leaves_the_others_with_wrong_numbers() {
    let text = late(
        "ann,bob,cy,board",
        &format!(",2h2d,3h3d,{BOARD}"),
        &format!("AsKs,2h2d,3h3d,{BOARD}"),
    );
    croupier("showdown", &text).exits(2).says("add --names");
    let winners = croupier("showdown --names", &text)
        .exits(1)
        .column("winners");
    assert_eq!(winners[1099..], ["cy", ""]);
}

#[test]
fn a_seat_in_one_file_is_a_seat_in_all() {
    let sandbox = Sandbox::new();
    for (name, seats) in [
        ("a", "2h2d,3h3d,AsKs"),
        ("b", ",3h3d,AsKs"),
        ("c", ",,AsKs"),
    ] {
        sandbox.write(name, format!("ann,bob,cy,board\n{seats},{BOARD}\n"));
    }
    for files in ["a b c", "c b a", "- a c < b", "<(cat b) a c"] {
        let ran = sandbox
            .shell(&format!("croupier showdown --skip-incomplete {files}"))
            .ok();
        assert_eq!(ran.column("winners").concat(), "p3p3", "{files}");
        sandbox
            .shell(&format!("croupier equity --skip-incomplete {files}"))
            .ok();
    }
    sandbox
        .shell("croupier showdown --names <(cat b) <(cat a)")
        .exits(2)
        .says("is read here but not");
}

#[test]
fn players_are_called_by_name_and_their_names_stay_text() {
    let (sandbox, text) = (
        Sandbox::new(),
        format!("=1+1,\"Lee, Annabel\",board\nAsKs,2h2d,{BOARD}\n"),
    );
    let ran = sandbox.pipe("showdown --names --totals t.csv", &text).ok();
    assert_eq!(
        [ran.column("winners"), ran.column("ranking")],
        [["'=1+1"], ["'=1+1>Lee, Annabel"]]
    );
    assert_eq!(sandbox.totals("t.csv")["wins:=1+1"], 1);
    assert_eq!(
        croupier("equity --names", &text)
            .ok()
            .column("equity_Lee, Annabel"),
        ["0.000000"]
    );
    croupier("showdown --names", "a,A\nAsKsQsJsTs,2h2d5c9sKd\n")
        .exits(2)
        .says("two players are called");
}

#[test]
fn warnings_name_the_file_and_the_flag_even_when_quiet() {
    for (command, text, flag) in [
        ("equity", "p0,p1\nAsKs,2h2d\n", "--names"),
        ("poker --low", "hand\nAs2s3s4s5d\n", "--game omaha-hi-lo"),
    ] {
        croupier(&format!("{command} -q"), text)
            .ok()
            .says("warning: stdin: ")
            .says(flag);
    }
}

#[test]
fn a_late_mistyped_hand_is_not_left_out() {
    let text = late(
        "al,bo,cy,board",
        &format!("2h2d,3h3d,,{BOARD}"),
        &format!("2h2d,3h3d,AhAx,{BOARD}"),
    );
    croupier("showdown -q", text)
        .exits(1)
        .says("stdin:1102: column \"cy\" is not read, but holds \"AhAx\"");
}

#[test]
fn the_samples_get_no_warning() {
    let ran = Sandbox::new().run(&format!("run -q {}", repo("inputs").display()));
    assert_eq!(ran.ok().err, "");
}

#[test]
fn an_ignored_column_is_only_copied() {
    let text = format!("mine,yours\n{ROYAL},2h2d5c9sKd\n");
    let ran = croupier("poker --ignore-column mine", &text)
        .ok()
        .says("read       yours as hand");
    assert_eq!(
        [ran.column("mine"), ran.column("rank")],
        [[ROYAL], ["6048"]]
    );
    croupier("poker --ignore-column 1 -c mine", &text)
        .exits(2)
        .says("cannot be both");
    croupier("poker --ignore-column ours", &text)
        .exits(2)
        .says("no column \"ours\"");
}

#[test]
fn an_empty_label_is_not_compared_unless_the_result_may_be_empty() {
    let text = format!("hand,a,b\n{ROYAL},Straight Flush,\n{ROYAL},,1\n{ROYAL},, \n{ROYAL},8,\n");
    let ran = croupier("poker --expect category=a --expect rank=b", text).exits(1);
    assert_eq!(ran.column("match"), ["true", "true", "", "false"]);
    let text = "hand,waits\n123m456p789s11777z,\n123m406p23s11777z,\n";
    assert_eq!(
        croupier("shanten --expect useful=waits", text)
            .exits(1)
            .column("match"),
        ["true", "false"]
    );
}
