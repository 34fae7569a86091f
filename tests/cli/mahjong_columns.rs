//! A column beside a mahjong hand is passed over only if it cannot change the result.

use crate::sandbox::{Ran, croupier, late};

/// It waits on 1s and 4s, of which eight are left.
const READY: &str = "123m406p23s11777z";
const READY_34: &str = "0,1,2,12,13,14,19,20,27,27,33,33,33";
const WIN_NAMES: &str = "hand,win_tile,win,seat,round";
/// It has 4 han.
const WIN: &str = "234m234567p23455s,2m,ron,S,E";

fn shanten(args: &str, names: &str, cells: &str) -> Ran {
    croupier(
        &format!("shanten -q {args}"),
        format!("hand,{names}\n{READY},{cells}\n"),
    )
}

fn riichi(args: &str, names: &str, cells: &str) -> Ran {
    croupier(
        &format!("riichi -q {args}"),
        format!("{WIN_NAMES},{names}\n{WIN},{cells}\n"),
    )
}

/// The only cell of a result `column`, from a run that says nothing.
#[track_caller]
fn only(ran: Ran, column: &str) -> String {
    let ran = ran.ok();
    assert_eq!(ran.err, "");
    ran.column(column).concat()
}

#[test]
fn tiles_with_one_meaning_are_read() {
    for (names, cells, left) in [
        ("seen,indicator", "11s,4s", "5"),
        ("river_1,river_2", "1s,4s9m", "6"),
        ("河,ドラ表示牌", "11s,4s", "5"),
        ("seen,dora,dora1,dora2", "0,14s,1s,4s", "6"),
        ("dora,kan_dora", "1s,1s", "6"),
        ("draw", "4s", ""),
    ] {
        assert_eq!(
            only(shanten("", names, cells), "useful_count"),
            left,
            "{names}"
        );
    }
    for hand in ["123456789m1155p", "123456789m1155p7z"] {
        let ran = croupier("discard -q", format!("hand,ツモ\n{hand},7z\n"));
        assert_eq!(only(ran, "discard"), "7z");
    }
}

#[test]
fn what_cannot_change_a_measure_stops_nothing() {
    for (names, cells) in [
        ("id,name,time,Sitz,ok", "1m,西,30s,E,N"),
        ("waits,expected_useful,discard,useful", "14s,14s,9m,1s 4s"),
        ("win_tile,ura,flags,aka,tsumo", "1s,1s,riichi,2,true"),
        ("dora,seen,calls,north", "2,14,0,3"),
        ("sorted,players", "11777z23s406p123m,Ann Bob"),
    ] {
        assert_eq!(
            only(shanten("", names, cells), "useful_count"),
            "8",
            "{names}"
        );
    }
    let complete = croupier("shanten -q", "hand,gesehen\n123m456p123s11777z,9m\n");
    assert_eq!(only(complete, "shanten"), "-1");
}

#[test]
fn further_tiles_stop_the_run_with_flags_that_work() {
    for (names, cells, flag, left) in [
        ("gesehen", "11s", "--seen-column gesehen", "6"),
        ("gesehen", "11s", "--ignore-column gesehen", "8"),
        ("Zug", "4s", "--column hand,Zug", ""),
        ("player_2", "11s", "--seen-column player_2", "6"),
        ("ost,süd", "1s,44s", "--seen-column ost,süd", "5"),
        (
            "seen,discards",
            "11s,1s",
            "--seen-column seen,discards",
            "5",
        ),
        ("river", "s1 s4", "--ignore-column river", "8"),
    ] {
        shanten("", names, cells).exits(2).says(flag);
        assert_eq!(
            only(shanten(flag, names, cells), "useful_count"),
            left,
            "{flag}"
        );
    }
}

#[test]
fn parts_of_a_win_with_one_meaning_are_read() {
    for (names, cells, han) in [
        ("indicator", "1m", "5"),
        ("situation", "Riichi+Ippatsu", "6"),
        ("リーチ,ドラ表示牌", "○,4s", "7"),
    ] {
        assert_eq!(only(riichi("", names, cells), "han"), han, "{names}");
    }
    let called = format!("{WIN_NAMES},Aufrufe\n234m567p23455s,2m,ron,S,E,pon:555z\n");
    assert_eq!(only(croupier("riichi -q", called), "yaku"), "haku:1");
}

#[test]
fn what_says_nothing_new_of_a_win_stops_nothing() {
    for (names, cells, han) in [
        ("aka,is_dealer,menzen,seat_wind", "0,false,1,south", "4"),
        ("dora,dora_count", "1m,1", "5"),
        ("flags,riichi_turn,status", "riichi,7,riichi", "5"),
        (
            "source,notes,dealer,dealer_score",
            "tenhou,lost to riichi,Ann,25000",
            "4",
        ),
        ("discards,waits,loser_seat,Redmond", "19m,25m,W,1", "4"),
    ] {
        assert_eq!(only(riichi("", names, cells), "han"), han, "{names}");
    }
    assert_eq!(only(riichi("--no-red-fives", "aka", "1"), "han"), "4");
}

#[test]
fn a_part_of_a_win_that_is_not_read_stops_the_run() {
    for (name, cell) in [
        ("aka", "1"),
        ("dora", "2"),
        ("doracount", "1"),
        ("宝牌", "4s"),
        ("状況", "リーチ 一発"),
        ("riichi", "oui"),
        ("player_riichi", "yes"),
        ("menzen", "0"),
        ("is_dealer", "true"),
        ("kyotaku", "1"),
        ("seat_wind", "W"),
    ] {
        let flag = format!("--ignore-column {name}");
        riichi("", name, cell).exits(2).says(&flag);
        assert_eq!(only(riichi(&flag, name, cell), "han"), "4", "{name}");
    }
}

#[test]
fn results_can_be_scored_again() {
    for (first, seconds) in [
        ("riichi --explain", &["riichi", "discard", "shanten"][..]),
        ("discard", &["discard", "shanten"]),
        ("shanten", &["shanten"]),
    ] {
        let kind = first.trim_end_matches(" --explain");
        let input = croupier(&format!("generate {kind} --count 100"), "")
            .ok()
            .out;
        let results = croupier(first, input).ok().out;
        for second in seconds {
            croupier(second, &results).ok().says("100 scored");
        }
    }
}

#[test]
fn a_late_row_that_contradicts_the_first_is_rejected_with_the_flag() {
    let (ready, win) = (("shanten", "hand", READY), ("riichi", WIN_NAMES, WIN));
    for ((command, names, item), more, usual, last) in [
        (ready, "thrown", "", "111s"),
        (ready, "dora", "2", "1s"),
        (ready, "seen,seen1", "1s,1s", "1s,4s"),
        (win, "aka", "0", "1"),
        (win, "x", "", "riichi"),
        (win, "x", "", "1m"),
        (win, "x", "riichi", "well played"),
        (win, "seat_wind", "S", "W"),
    ] {
        let text = late(
            &format!("{names},{more}"),
            &format!("{item},{usual}"),
            &format!("{item},{last}"),
        );
        let errors = croupier(command, text).exits(1).column("error");
        let flag = format!("--ignore-column {}", more.rsplit(',').next().unwrap());
        assert!(
            errors[..1100].concat().is_empty() && errors[1100].ends_with(&flag),
            "{more}"
        );
    }
}

#[test]
fn a_column_gives_the_players_of_its_row() {
    let row = |players| format!("234567p23467899s,2p,tsumo,S,E,riichi,{players}\n");
    let text = format!(
        "{WIN_NAMES},flags,players\n{}",
        ["3", "4", "", "sanma", "5"].map(row).concat()
    );
    let points = |args: &str| {
        croupier(&format!("riichi {args}"), &text)
            .column("points")
            .join(",")
    };
    assert_eq!(points(""), "2000,2700,2700,2000,");
    assert_eq!(points("--players 4"), "2700,2700,2700,2700,2700");
    assert_eq!(points("--rules ema"), ",2700,2700,,");
    let ran = croupier("shanten -q", "hand,mode\n123456789p11s19m,3p\n");
    assert_eq!(only(ran, "useful"), "1m 9m 1s");
    croupier("discard --players 3", "hand,norths\n123456789s111p14z,2\n")
        .exits(2)
        .says("name it kita");
}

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

#[test]
fn the_players_are_read_however_a_column_says_them() {
    let win = "234567p23467899s,2p,tsumo,S,E";
    for (name, three, four) in [
        ("sanma", "1", "0"),
        ("is_yonma", "no", "yes"),
        ("mode", "three-player", "四鳳南喰赤"),
    ] {
        let text = format!("{WIN_NAMES},{name}\n{win},{three}\n{win},{four}\n");
        assert_eq!(
            croupier("riichi", &text).ok().column("points"),
            ["1100", "1500"]
        );
        assert_eq!(
            croupier("riichi --players 3", &text).ok().column("points"),
            ["1100"; 2]
        );
    }
    let text = late(
        &format!("{WIN_NAMES},mode"),
        &format!("{win},"),
        &format!("{win},sanma"),
    );
    croupier("riichi", text)
        .exits(1)
        .says("--ignore-column mode");
}

#[test]
fn other_words_in_a_column_do_not_hide_its_flags_or_tiles() {
    let text = format!("{WIN_NAMES},declared\n{WIN},riichi\n{WIN},dama\n{WIN},dama\n");
    croupier("riichi", text)
        .exits(2)
        .says("--ignore-column declared");
    let text =
        late("hand,x", &format!("{READY},"), &format!("{READY},11s")).replacen(",\n", ",?!\n", 1);
    croupier("shanten", text).exits(1).says("--seen-column x");
    shanten("", "Ablage", "東東")
        .exits(2)
        .says("--seen-column Ablage");
    riichi("", "dora_label", "1m")
        .exits(2)
        .says("--ignore-column dora_label");
    riichi("", "options", r#""{""riichi"":true}""#)
        .exits(2)
        .says("--ignore-column options");
    assert_eq!(
        only(riichi("", "opponent_melds,リーチ", "pon:111s,あり"), "han"),
        "5"
    );
    croupier("shanten", "hand\n4-6-7-26-26\n")
        .exits(2)
        .says("tiles-34");
}
