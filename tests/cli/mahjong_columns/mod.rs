//! A column beside a mahjong hand is passed over only if it cannot change the result.

mod numbers;
mod players;

use crate::sandbox::{Ran, croupier, late};

/// A hand that waits on 1s and 4s, of which eight are left.
const READY: &str = "123m406p23s11777z";

const WIN_NAMES: &str = "hand,win_tile,win,seat,round";
/// A win of 4 han.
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
