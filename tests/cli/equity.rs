//! `equity` among known hands.

use crate::sandbox::croupier;

#[test]
fn each_seat_has_its_column_and_an_empty_seat_an_empty_cell() {
    let ran = croupier(
        "equity",
        "board,p1,p2,p3\n,AhKh,QsQd,\n,,QhQc,AsKs\nAsKsQsJsTs,2c2d,3c3d,4c4d\n",
    )
    .ok();
    assert_eq!(ran.column("equity_p1"), ["0.462145", "", "0.333333"]);
    assert_eq!(ran.column("equity_p3"), ["", "0.462145", "0.333333"]);
    assert_eq!(
        ran.says("3424609").column("boards"),
        ["1712304", "1712304", "1"]
    );
}

#[test]
fn typed_hands_get_a_line_each() {
    let ran = croupier("equity --hand KhAh --hand QsQd --board 2c3d7s8h", "").ok();
    assert_eq!(
        ran.out,
        "hand 1  AH KH  0.136364\nhand 2  QD QS  0.863636\nBoards: 44\n"
    );
}

#[test]
fn deals_without_equities_say_why() {
    for (args, cause) in [
        ("--hand AsKs --hand AsQd", "AS appears twice"),
        ("--hand AsKs", "at least 2 hands"),
        ("--hand - --opponents 2 --game razz", "games with a board"),
        ("--hand - --opponents 3", "2 hole cards and this has 0"),
        (
            "--hand - --opponents 2 --game omaha",
            "6 hole cards and this has 0",
        ),
        ("--hand AsKsQsJs --hand 2c2d3c3d", "--game omaha"),
        (
            "--hand AsKs --hand 2c2d --board 3h4h5h6h7h8h",
            "at most 5 cards",
        ),
        ("--hand AsKs --hand 2c2d --game short-deck", "short deck"),
    ] {
        croupier(&format!("equity {args}"), "").exits(1).says(cause);
    }
    croupier("equity --game razz", "p1,p2\nAsKs,2c2d\n")
        .exits(2)
        .says("games with a board");
}
