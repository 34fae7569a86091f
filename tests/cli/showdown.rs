//! `showdown` with all the hands of a deal in one row.

use crate::sandbox::{Sandbox, croupier, late, on_shared};

#[test]
fn typed_hands_are_ordered() {
    assert_eq!(
        croupier("showdown --hand 2H,2D,5C,9S,KD --hand TD,JD,KD,AD,QD", "")
            .ok()
            .out,
        "Winner: hand 2\n1. hand 2  AD KD QD JD TD  Royal Straight Flush\n2. hand 1  2H 2D KD 9S 5C  Pair\n"
    );
    let split = croupier("showdown --hand 2c3c --hand 2d3d --board AsKsQsJsTs", "").ok();
    assert!(
        split.out.starts_with("Split: hands 1 and 2\n1. hand 1"),
        "{}",
        split.out
    );
    croupier("showdown --hand AsKsQsJsTs", "")
        .exits(1)
        .says("at least 2 hands");
}

#[test]
fn hands_without_a_board_may_share_cards_unless_told_not_to() {
    let text = "p1,p2,p3\nKhKdKs2c2d,KhKdKs9c9d,KcKdKs2h2s\n";
    let ran = croupier("showdown", text).ok();
    assert_eq!(
        [ran.column("winners"), ran.column("ranking")],
        [["p2"], ["p2>p1=p3"]]
    );
    croupier("showdown --single-deck", text)
        .exits(1)
        .says("hand 2: the card KH appears twice");
    croupier("showdown", "p1,p2,board\nAsKs,AsQd,2c7d9h\n")
        .exits(1)
        .says("AS appears twice");
}

#[test]
fn every_layout_finds_the_same_winner() {
    for text in [
        "2H 2D 5C 9S KD TD JD KH AD QD\n",
        "2H,2D,5C,9S,KD,TD,JD,KH,AD,QD\n",
        "10h 2D 5C 9S KD TD JD KH AD QD\n",
        "alice,bob\n2h2d5c9sKd,TdJdKhAdQd\n",
        "2h2d,AsAd,5c9sKdJh3c\n",
        "p1c1,p1c2,p2c1,p2c2,b1,b2,b3\n2h,2d,As,Ad,5c,9s,Kd\n",
        "player1,hand1,player2,hand2\nAl,2h2d5c9sKd,Bo,TdJdKhAdQd\n",
        "hero,villain,winner\n2h2d5c9sKd,TdJdKhAdQd,TdJdKhAdQd\n",
        "alice,bob,flop,turn,river\n2h2d,AsAd,5c9sKd,Jh,\n",
        "p1_c1,p1_c2,p2_c1,p2_c2,board\n2h,2d,As,Ad,5c9sKd\n",
        "p1,p2,p3,board,winning_hand\n2h2d,AsAd,,5c9sKd,AsAd\n",
    ] {
        assert_eq!(
            croupier("showdown", text).ok().column("winners"),
            ["p2"],
            "{text}"
        );
    }
}

#[test]
fn a_misspelled_player_is_an_error_not_an_empty_seat() {
    croupier("showdown", "p1,p2,p3,board\n2h2d,3h3d,ZzYy,5c9sKd\n")
        .exits(1)
        .says("hand 3: not a card");
}

#[test]
fn wins_splits_and_folded_hands_are_counted() {
    let sandbox = Sandbox::new();
    let text = "p1,p2,p3,board,won\n,AsAd,2h2d,5c9sKd,2\n2c3c,2d3d,,AsKsQsJsTs,2|1\nAsAd,,,,\n";
    sandbox
        .pipe(
            "showdown --skip-incomplete --expect winners=won --totals t.csv",
            text,
        )
        .ok();
    let totals = sandbox.totals("t.csv");
    assert_eq!(
        ["wins:p2", "splits", "skipped", "mismatched"].map(|metric| totals[metric]),
        [1, 1, 1, 0]
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn public_showdowns_have_their_known_winners() {
    let winners = on_shared("showdown", "data/poker1000.txt")
        .ok()
        .column("winners");
    assert_eq!(winners.iter().filter(|winner| *winner == "p1").count(), 376);
    on_shared(
        "showdown --expect winners=expected_winners",
        "data/pluribus-showdowns.csv",
    )
    .ok();
}

#[test]
fn no_player_and_no_board_is_left_out_quietly() {
    croupier("showdown", "me,p2,p3,board\nAhAd,AsKs,2d2c,3c4c9d\n")
        .exits(2)
        .says("--column me --column p2 --column p3");
    croupier("showdown", "p1,p2,board1,board2\nAsKs,2d2c,3c4c9d,3h4h9h\n")
        .exits(2)
        .says("--board-column board2");
    let folded = "sb,bb,utg,board\n".to_owned()
        + &"AsKs,2c2d,fold,3h4h5h\n".repeat(9)
        + "AsKs,2c2d,AhKh,3h4h5h\n";
    assert_eq!(croupier("showdown", folded).ok().column("winners")[9], "p3");
    assert_eq!(
        croupier("showdown", "sb,bb,btn,board\n2c2d,,AhKh,3h4h5h\n")
            .ok()
            .column("winners"),
        ["p3"]
    );
    let late =
        "p1,p2,board\n".to_owned() + &"AsKs,2c2d,preflop\n".repeat(200) + "AsKs,2c2d,3h4h5h\n";
    assert_eq!(
        croupier("showdown", late).exits(1).column("winners")[200],
        "p2"
    );
}

#[test]
fn a_player_who_has_folded_wins_nothing() {
    let rows = ["call", "fold", "raises to 6", "dozes"];
    let rows = rows.map(|action| format!("AsAd,{action},KsKd,2h2d,3c4c9d\n"));
    let text = late(
        "p1,p1_action,p2,p3,board",
        "AsAd,folded,KsKd,2h2d,3c4c9d",
        "",
    );
    let ran = croupier("showdown", text + &rows.concat())
        .exits(1)
        .says("\"dozes\" is neither");
    assert_eq!(ran.column("winners")[1099..], ["p2", "p1", "p2", "p1", ""]);
    let text = late(
        "p1,p2,board,Zug",
        "AsAd,KsKd,3c4c9d,mit",
        "AsAd,KsKd,3c4c9d,fold",
    );
    croupier("showdown", text)
        .exits(1)
        .says("--ignore-column Zug");
}

#[test]
fn a_player_with_a_card_in_another_language_is_not_left_out() {
    let text = "Anna,Ben,Cem,board\nA♥ K♦,9♠ 8♦,D♣ D♦,3♥ 9♣ 5♥\n";
    croupier("showdown", text)
        .exits(1)
        .says("hand 3: not a card");
}

#[test]
fn the_errors_of_an_earlier_scoring_are_not_taken_for_cards() {
    let rows = "As,2c2d,3h4h9dTsJc\n".repeat(3) + &"AsKs,2c2d,3h4h9dTsJc\n".repeat(50);
    let table = format!("hero_cards,villain_cards,community\n{rows}");
    let scored = croupier("poker", table).exits(1).out;
    let winners = croupier("showdown", scored).exits(1).column("winners");
    assert_eq!(winners[3..], ["p2"; 50]);
}
