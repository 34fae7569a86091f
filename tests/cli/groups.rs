//! `showdown` and `equity` with a row for each player.

use crate::sandbox::{Sandbox, croupier};

const BOARD: &str = "2c7d9hJs3c";

#[test]
fn each_row_gets_its_own_place_share_and_category() {
    let text = format!(
        "deal,hole,board\n1,AsKd,\n1,4c5d,{BOARD}\n1,AdKs,{BOARD}\n2,9c9d,{BOARD}\n2,AsAd,\n"
    );
    let ran = croupier("showdown --group deal", &text).ok();
    assert_eq!(ran.column("place"), ["1", "3", "1", "1", "2"]);
    assert_eq!(
        ran.column("share"),
        ["0.500000", "0.000000", "0.500000", "1.000000", "0.000000"]
    );
    assert_eq!(
        ran.column("category")[2..],
        ["High Card", "Three of a Kind", "Pair"]
    );
    croupier("showdown", &text).exits(2).says("--group deal");
    croupier("equity", &text).exits(2).says("--group deal");
}

#[test]
fn a_player_who_is_out_is_skipped_but_their_cards_and_board_count() {
    let text = "deal,hole,board,folded\n1,AhKd,,no\n1,QdQh,Ad7c2h2s,TRUE\n1,??,,\n1,AsQc,,0\n";
    let sandbox = Sandbox::new();
    let ran = sandbox
        .pipe("equity --group deal --folded folded --totals t.csv", text)
        .ok();
    assert_eq!(ran.column("equity"), ["0.940476", "", "", "0.059524"]);
    assert_eq!(
        ["scored", "skipped", "boards"].map(|metric| sandbox.totals("t.csv")[metric]),
        [2, 2, 42]
    );
    croupier("showdown --group deal", text)
        .ok()
        .says("hole as hand, board, folded");
    let ran = croupier(
        "equity --group deal --folded out",
        "deal,hole,out\n1,AKs,\n1,22+,y\n1,random,\n",
    )
    .ok();
    assert_eq!(ran.column("equity"), ["0.670446", "", "0.329554"]);
}

#[test]
fn a_faulty_deal_rejects_all_its_live_rows_and_no_others() {
    for (rows, cause) in [
        (
            format!("2,AsAd,{BOARD},~2,KsKd,2c7d9hJs4c,"),
            "different boards",
        ),
        (format!("2,AsAd,{BOARD},~2,AsKd,,"), "AS appears twice"),
        (
            format!("2,AsAd,{BOARD},~2,KsKd,,~2,AsQd,,1"),
            "AS appears twice",
        ),
        (
            format!("2,AsAd,{BOARD},~2,KsKd,,~2,2cQd,,1"),
            "2C appears twice",
        ),
        (
            format!("2,AsAd,{BOARD},~2,KsKd,,~2,Qx,,1"),
            "hand 3: not a card",
        ),
        (format!("2,AsAd,{BOARD},~2,Ks,,"), "only 1 hole card"),
        (
            format!("2,AsAd,{BOARD},~2,KsKd,,maybe"),
            "neither yes or no",
        ),
        (format!(",AsAd,{BOARD},~,KsKd,,"), "names no deal"),
        ("2,AsKsQsJs9s,,~2,AsAdAhAc2d,,".into(), "AS appears twice"),
    ] {
        let text = format!(
            "deal,hole,board,out\n1,AsAd,{BOARD},\n1,KsKd,,\n3,,,\n{}\n",
            rows.replace('~', "\n")
        );
        let ran = croupier("showdown --group deal --folded out --game high", text).exits(1);
        let are_rejected = Vec::from_iter(
            ran.column("error")
                .iter()
                .map(|error| error.contains(cause)),
        );
        assert_eq!(
            are_rejected[..5],
            [false, false, false, true, true],
            "{}",
            ran.out
        );
        assert!(are_rejected[5..].iter().all(|is| !is));
    }
    let walk = format!("deal,hole,board\n1,AsAd,{BOARD}\n1,,\n");
    croupier("showdown --group deal", &walk)
        .exits(1)
        .says("at least 2 hands");
    croupier("showdown --group deal --skip-incomplete", &walk).ok();
}

#[test]
fn one_row_may_name_the_game_of_its_deal() {
    let text =
        "deal,game,hand\n1,,KsKdKcQsQd\n1,6+,AhJh9h7h6h\n2,Razz,KsKdKcQsQd\n2,Stud,AhJh9h7h6h\n";
    let ran = croupier("showdown --group deal --game-column game", text)
        .exits(1)
        .says("different games");
    assert_eq!(ran.column("place"), ["2", "1", "", ""]);
}

#[test]
fn an_empty_file_has_no_deals() {
    for (args, header) in [
        ("showdown --group deal", "place,share,category,error\n"),
        ("equity --group deal", "equity,boards,error\n"),
        ("equity --opponents 1", "equity_p1,boards,margin,error\n"),
    ] {
        assert_eq!(croupier(args, "").ok().out, header);
    }
}

#[test]
fn a_file_with_boards_and_no_hands_is_refused() {
    let text = format!("deal,board\n1,{BOARD}\n1,{BOARD}\n");
    croupier("showdown --group deal", text)
        .exits(2)
        .says("no column holds a poker hand");
}

#[test]
fn a_broken_json_line_spoils_its_own_deal_or_stops_the_run() {
    let player = |deal: u8, hole: &str| {
        format!("{{\"deal\": {deal}, \"hole\": \"{hole}\", \"board\": \"{BOARD}\"}}\n")
    };
    let [first, second] = [1, 2].map(|deal| player(deal, "KsKd") + &player(deal, "QsQd"));
    let with = |broken: &str| {
        croupier(
            "showdown --group deal",
            format!("{first}{broken}\n{second}"),
        )
    };
    for (deal, places) in [(1, ["", "", "", "1", "2"]), (2, ["1", "2", "", "", ""])] {
        let ran = with(&player(deal, "AsAd")[..20]).exits(1);
        assert_eq!(ran.column("place"), places);
    }
    for broken in ["{\"de", "{\"deal\": 1"] {
        with(broken)
            .exits(2)
            .says("stdin:3: this line must be mended");
    }
}
