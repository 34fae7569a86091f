//! Tiles that are written as numbers.

use super::only;
use crate::sandbox::croupier;

/// `123m456p23s11777z` as numbers from 0 to 33.
const READY_34: &str = "0,1,2,12,13,14,19,20,27,27,33,33,33";

#[test]
fn numbers_from_0_need_a_format() {
    let names = Vec::from_iter((1..=13).map(|number| format!("t{number}"))).join(",");
    for text in [
        format!("{{\"hand\":[{READY_34}]}}\n"),
        format!("id;hand\n1;{READY_34}\n"),
        format!("id,{names}\n1,{READY_34}\n"),
        format!("{READY_34}\n"),
        READY_34.replace(',', " "),
    ] {
        let ran = croupier("shanten -q --format tiles-34", &text);
        assert_eq!(only(ran, "useful"), "1s 4s", "{text}");
        croupier("shanten", &text)
            .exits(2)
            .says("--format tiles-34");
    }
    croupier("shanten", "hand\n1 2 3 4 4\n4 6 7 26 26\n")
        .exits(2)
        .says("--format digits");
    let ran = croupier("shanten", "hand\n1112345678999\n\"[4,6,7,26,26]\"\n");
    assert_eq!(ran.exits(1).says("tiles-136").column("shanten"), ["0", ""]);
    for (args, text) in [
        ("--format digits", "111 123 55"),
        ("", "111 123 55\n789 999 11\n234 567 88"),
    ] {
        let ran = croupier(&format!("shanten {args}"), format!("hand\n{text}\n"));
        assert_eq!(ran.ok().column("shanten")[0], "-1");
    }
}

#[test]
fn a_format_holds_for_every_column_of_tiles() {
    let text = "hand;melds;seen;dora\n19 20 27 27;pon:21,21,21 chi:0,1,2;[18];0\n";
    assert_eq!(
        only(
            croupier("shanten -q --format tiles-34", text),
            "useful_count"
        ),
        "4"
    );
    let text = format!("hand;played\n{READY_34},32;32\n");
    let ran = croupier("discard -q --format tiles-34 --expect discard=played", text);
    assert_eq!(only(ran, "match"), "true");

    let hand = "4,8,12,40,44,48,52,56,60,76,80,84,89,90";
    let yaku = "pinfu:1 tanyao:1 sanshoku:2 dora:1 aka-dora:1";
    let text = format!("hand;win_tile;win;seat;round;dora;honba\n{hand};4;ron;112;27;0;1\n");
    assert_eq!(
        only(croupier("riichi -q --format tiles-136", &text), "yaku"),
        yaku
    );
    let typed = format!("--hand {hand} --win-tile 4 --win ron --seat 28 --round E --dora 0");
    assert!(
        croupier(&format!("riichi --format tiles-136 {typed}"), "")
            .ok()
            .out
            .contains(yaku)
    );
    croupier("riichi --format tiles-34", &text)
        .exits(1)
        .says("not a tile from 0 to 33");
    croupier(&format!("shanten --format tiles-136 --hand {READY_34}"), "")
        .exits(1)
        .says("27 comes twice");
}

#[test]
fn numbers_that_count_the_rows_are_not_taken_for_tiles() {
    for command in ["mahjong", "shanten"] {
        let text = "1 1112345678999\n2 1112345678999\n";
        croupier(command, text)
            .exits(2)
            .says("--delimiter ' ', or --column 1");
        croupier(&format!("{command} --column 1"), text).ok();
    }
    croupier(
        "shanten --format tiles-34",
        format!("1,{READY_34}\n2,{READY_34}\n"),
    )
    .exits(2)
    .says("--column 2-14");
}
