//! Which game a row is played as: by `--game`, by a column, or refused for want of either.

use crate::sandbox::{croupier, late, on_shared};

#[test]
fn four_hole_cards_suggest_omaha_and_illegal_deals_are_row_errors() {
    let text =
        "p1,p2,board\nAsKs5d7c,3c3d9hJh,Ts7s8s\nAsKs,3c3d9hJh,Ts7s8s\nAsKs5d7c,3c3d9hJh,As7s8s\n";
    croupier("showdown", text).exits(2).says("--game omaha");
    let ran = croupier("showdown --game omaha", text)
        .exits(1)
        .says("4 to 6 hole cards")
        .says("AS appears twice");
    assert_eq!(ran.column("category"), ["Flush", "", ""]);
    croupier("poker --game short-deck --hand 5h7h9hJhAh", "")
        .exits(1)
        .says("5H is not in a short deck");
}

#[test]
fn each_row_may_name_its_game() {
    let hands = "KsKdKcQsQd,AhJh9h7h6h";
    let text = ["Hold'em", "6+", "2-7", "Razz", "", "Badugi"]
        .map(|game| format!("{game},{hands}\n"))
        .concat();
    let text = format!("variant,p1,p2\n{text}");
    let ran = croupier("showdown --game-column variant", &text)
        .exits(1)
        .says("not a game: \"Badugi\"");
    assert_eq!(ran.column("winners"), ["p1", "p2", "p2", "p2", "p1", ""]);
    let found = croupier("showdown", text)
        .exits(1)
        .says("--ignore-column variant");
    assert_eq!(found.column("winners"), ran.column("winners"));
}

#[test]
#[ignore = "needs ../shared/cases"]
fn the_prepared_games_have_their_winners() {
    for file in ["cases/poker-games.csv", "cases/poker-traps.csv"] {
        on_shared(
            "showdown --game-column game --expect winners=expected_winners",
            file,
        )
        .ok();
    }
}

#[test]
fn one_typed_hole_card_cannot_play_the_board() {
    for args in ["showdown --hand AhKh --hand 2c", "poker --hand 2c"] {
        croupier(&format!("{args} --board 7d8d9dJsQs"), "")
            .exits(1)
            .says("at least 2 hole cards");
    }
}

#[test]
fn four_typed_hole_cards_need_a_game_in_any_seat() {
    for first in ["-", "AhKh"] {
        let args = format!("showdown --hand {first} --hand AsKsQsJs --hand 2d3d --board Ts7c8c");
        croupier(&args, "").exits(1).says("--game omaha");
    }
}

#[test]
fn four_hole_cards_need_a_game_in_any_row() {
    let text = late(
        "game,p1,p2,board",
        ",2h2d,3h3d,Th2c9d",
        ",AhKhQhJh,3h3d4s4c,Th2c9d",
    );
    for args in ["showdown", "poker -c p1"] {
        croupier(args, &text)
            .exits(1)
            .says("stdin:1102: 4 hole cards and a board");
        croupier(&format!("{args} --game high"), &text).ok();
    }
    let mixed = "game,p1,p2,board\nPLO,AhKhQhJh,3h3d4s4c,Th2c9d\n,AhKhQhJh,3h3d4s4c,Th2c9d\n";
    assert_eq!(
        croupier("showdown", mixed).exits(1).column("winners"),
        ["p2", ""]
    );
}

#[test]
fn a_game_may_come_with_its_stakes() {
    let games = ["Stud 4/8", "Razz ($1/$2)", "NL100 Zoom", "2/7 Triple Draw"];
    let rows = games.map(|game| format!("{game},7h2d3c4s5h,KsKdKcQsQd\n"));
    let ran = croupier("showdown", format!("game,p1,p2\n{}", rows.concat()));
    assert_eq!(ran.ok().column("winners"), ["p2", "p1", "p2", "p1"]);
    let text = late("game,hand", "Cash,7h2d3c4s5h", "Razz,7h2d3c4s5h");
    croupier("poker", text).exits(1).says("--game-column game");
}
