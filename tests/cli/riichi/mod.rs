//! `riichi`: its columns and results here, and its scoring in the modules below.

mod rejections;
mod rules;
mod three_players;
mod yaku;

use crate::sandbox::{Ran, croupier, on_shared};

const COLUMNS: &str = "hand,melds,win_tile,win,seat,round,flags,dora,ura,honba,sticks";

fn score(switches: &str, row: &str) -> Ran {
    croupier(&format!("riichi {switches}"), format!("{COLUMNS}\n{row}\n"))
}

/// `han points total yaku` of a win that may have kita, or else its error.
fn value(switches: &str, row: &str, kita: &str) -> String {
    let empty = ",".repeat(COLUMNS.matches(',').count() - row.matches(',').count());
    let ran = croupier(
        &format!("riichi {switches}"),
        format!("{COLUMNS},kita\n{row}{empty},{kita}\n"),
    );
    let rows = ran.joined(["han", "points", "total", "yaku", "error"], " ");
    rows[0].trim().to_owned()
}

#[test]
fn a_missing_value_is_no_honba_and_no_sticks() {
    for (counts, total) in [("nan,NULL", "8000"), ("None,1.0", "9000"), ("1,NA", "8300")] {
        let row = format!("234m234567p23455s,,2m,tsumo,S,E,,,,{counts}");
        assert_eq!(score("", &row).ok().column("total"), [total]);
    }
    score("", "234m234567p23455s,,2m,tsumo,S,E,,,,some,0")
        .exits(1)
        .says("honba");
}

#[test]
fn payments_totals_and_the_explanation_are_spelled_out() {
    let rows = "234m234567p23455s,,2m,tsumo,S,E,,,,1,2\n123m11p999s555z,ankan:2222s,2m,tsumo,E,E";
    let ran = score("--explain", rows).ok();
    assert_eq!(ran.column("payment"), ["2000/4000", "4000 all"]);
    assert_eq!(ran.column("total"), ["10300", "12000"]);
    assert_eq!(ran.column("sets")[1], "123m ankan:2222s 999s 555z 11p");
    assert_eq!(
        ran.column("fu_detail")[1],
        "base:20 tsumo:2 ankan:2222s:16 999s:8 555z:8 middle-wait:2"
    );
}

#[test]
fn parts_of_a_win_may_have_columns_of_their_own() {
    let with = |names: &str, cells: &str| {
        let text = format!("hand,win_tile,seat,round,{names}\n234m234567p23455s,2m,S,E1,{cells}\n");
        croupier("riichi -q", text)
    };
    for (names, cells, total) in [
        ("tsumo", "FALSE", "7700"),
        ("is_tsumo,self_draw", "1,", "8000"),
        ("win,is_tsumo,counters", "tsumo,1,2", "8600"),
        ("win,Double Riichi,ippatsu,haitei", "ron,yes,,no", "12000"),
        (
            "win,flags,is_riichi,ura1,ura2",
            "ron,ippatsu,x,1m,4s",
            "16000",
        ),
        ("win,dora1,dora2,kan_dora", "ron,1m,nan,4s", "12000"),
    ] {
        let ran = with(names, cells).ok();
        assert_eq!(
            (ran.column("total"), ran.err),
            (vec![total.into()], "".into()),
            "{names}"
        );
    }
    with("win,tsumo", "ron,1")
        .exits(1)
        .says("--ignore-column tsumo");
    with("is_tsumo,tsumo", "1,0")
        .exits(1)
        .says("--ignore-column tsumo");
    with("win,flags,riichi", "ron,riichi,0")
        .exits(1)
        .says("--ignore-column riichi");
    with("win,riichi", "ron,7")
        .exits(2)
        .says("--ignore-column riichi");
    with("win,seat", "ron,W")
        .exits(2)
        .says("--ignore-column 3, or add --ignore-column 6");
}

#[test]
fn a_red_winning_tile_is_plain_without_red_fives_and_brackets_may_be_calls() {
    assert_eq!(
        score("--no-red-fives", "345m234567p23488s,,0m,tsumo,S,E")
            .ok()
            .column("han"),
        ["3"]
    );
    let ran = score(
        "--bracket-calls",
        "22s999s[111m][222p],pon:777z,2s,tsumo,S,E",
    )
    .ok();
    assert_eq!(ran.column("yaku"), ["chun:1 toitoi:2"]);
}

#[test]
fn a_missing_column_stops_the_run() {
    croupier(
        "riichi",
        "hand,win_tile,win,round\n234m234567p23455s,2m,ron,E\n",
    )
    .exits(2)
    .says("named seat");
    croupier(
        "riichi --hand 234m234567p23455s --win-tile 2m --win ron --round E",
        "",
    )
    .exits(2)
    .says("--seat");
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_published_wins_have_their_scores() {
    let audit = ["han", "points", "yaku"]
        .map(|name| format!("--expect {name}=expected_{name}"))
        .join(" ");
    on_shared(&format!("riichi {audit}"), "data/majiang-wins.csv")
        .ok()
        .says("10,000 scored");
}

#[test]
fn a_label_of_sets_must_repeat_the_set_that_the_hand_repeats() {
    let labels = [
        "88s 678s 456p 234m 234m",
        "234m 456p 456p 678s 88s",
        "234m 456p 678s 88s",
    ];
    let rows = labels.map(|label| format!("223344m456p67888s,3m,ron,S,E,{label}\n"));
    let table = format!("hand,win_tile,win,seat,round,label\n{}", rows.concat());
    let ran = croupier("riichi --explain --expect sets=label", table);
    assert_eq!(ran.exits(1).column("match"), ["true", "false", "false"]);
}
