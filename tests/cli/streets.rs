//! `--street` and `--street-column`.

use crate::sandbox::croupier;

#[test]
fn a_board_is_cut_at_the_street_however_it_is_laid_out() {
    for (header, board) in [
        ("board", "Ks7h2dQcQc"),
        ("board", "Ks 7h 2d Qc ??"),
        ("board", "\"['Ks', '7h', '2d', 'Qc', 'Qc']\""),
        ("board", "K♠ 7♥ 2♦ Queen of Clubs oops"),
        ("flop,turn,river", "Ks7h2d,Qc,oops"),
        ("flop,river,turn", "Ks7h2d,Qh,Qc"),
        ("board1,board2,board3,board4,board5", "Ks,7h,2d,Qc,Qh"),
        (
            "board_flop,board_turn,board_river",
            "Ks7h2d,Ks7h2dQc,Ks7h2dQcQh",
        ),
    ] {
        let text =
            format!("hole,{header},at\nAhQd,{board},FLOP\nAhQd,{board}, Turn\nAhQd,{board},\n");
        let ran = croupier("poker --street-column at --street flop", text).ok();
        assert_eq!(
            ran.column("category"),
            ["High Card", "Pair", "High Card"],
            "{board}"
        );
    }
}

#[test]
fn a_card_in_words_is_not_cut_to_its_first_two_letters() {
    for (street, board, best) in [
        ("flop", "2h 3h Ace of Hearts 9c", "AH KH QH 3H 2H"),
        ("flop", "2h 3h As de copas", "AH KH QH 3H 2H"),
        ("flop", "2h3hDama de paus", "QH QC KH 3H 2H"),
        ("turn", "2h 3h 9d Three of Clubs", "3H 3C KH QH 9D"),
    ] {
        let args = format!("poker --explain --street {street}");
        let ran = croupier(&args, format!("hole,board\nKhQh,{board}\n"));
        assert_eq!(ran.ok().column("best"), [best], "{board}");
    }
}

#[test]
fn a_later_card_never_stands_in_for_a_missing_one() {
    let text = "hole,b1,b2,b3,b4,b5\nAhQd,Ks,7h,2d,Qc,3c\nAhQd,Ks,7h,2d,Qc,3c\nAhQd,Ks,,2d,Qc,3c\n";
    let ran = croupier("poker --street flop", text).exits(1);
    assert_eq!(ran.column("category"), ["High Card", "High Card", ""]);
}

#[test]
fn every_command_takes_a_street() {
    let text = "p1,p2,board,at\nAsAd,KsKd,2c7d9hKh3c,pre-flop\nAsAd,KsKd,2c7d9hKh3c,flop\n";
    assert_eq!(
        croupier("equity --street-column at", text)
            .ok()
            .column("boards"),
        ["1712304", "990"]
    );
    assert_eq!(
        croupier("showdown --street flop", text)
            .ok()
            .column("winners"),
        ["p1", "p1"]
    );
    assert_eq!(
        croupier("poker --hand KsKd --board 2c7d9hKhKh --street flop", "")
            .ok()
            .out,
        "Pair\n"
    );
}

#[test]
fn a_street_that_cannot_be_applied_is_refused() {
    croupier("poker --street flop", "hand\nAsAdKsKd2c7d9h\n")
        .exits(2)
        .says("--board-column");
    for (street, cause) in [("3", "not a street"), ("", "names no street")] {
        croupier(
            "poker --street-column at",
            format!("hole,board,at\nAsAd,2c7d9h,{street}\n"),
        )
        .exits(1)
        .says(cause);
    }
    croupier("poker --street flop --hand AsAdKsKd2c7d9h", "")
        .exits(1)
        .says("--board");
    croupier("poker --street river", "hole,board\nAs,2c7d9h3c4c5c\n")
        .exits(1)
        .says("at most 5");
    croupier("poker --street river --hand AsKd --board 2c7d9h3c4c5c", "")
        .exits(1)
        .says("at most 5");
}

#[test]
fn a_board_that_runs_past_its_street_is_not_scored_without_a_flag() {
    let fitting = "AhQd,Ks7h2d,Flop\nAhQd,Ks7h2dJcTc,River\n";
    for (rows_before, code) in [(1, 2), (30_000, 1)] {
        let text = format!("hole,board,at\n{}", fitting.repeat(rows_before));
        assert_eq!(croupier("poker -q", &text).ok().err, "");
        let text = text + "AhQd,Ks7h2dJcTc,Turn\n";
        croupier("poker -q", &text)
            .exits(code)
            .says("--street-column at");
        assert_eq!(croupier("poker -q --ignore-column at", &text).ok().err, "");
    }
}

#[test]
fn a_street_belongs_to_the_whole_of_a_deal() {
    let text = "id,hole,board,street\n1,,2c7d9hJs3c,\n1,AsKd,,flop\n1,QsQd,,flop\n";
    croupier("equity --group id", text)
        .exits(2)
        .says("--street-column street");
    let args = "equity --group id --street-column street";
    assert_eq!(
        croupier(args, text).ok().column("boards"),
        ["", "990", "990"]
    );
    croupier(args, text.replacen("flop", "turn", 1))
        .exits(1)
        .says("different streets");
    croupier("poker", "hand,stage\nAhQdKs7h2dJcTc,flop\n")
        .exits(2)
        .says("--street-column stage");
}
