//! Wins that cannot be.

use super::score;
use crate::sandbox::croupier;

#[test]
fn every_impossible_win_names_its_cause() {
    let cases = [
        (
            "123m456p789s2345s,,1m,ron,S,E",
            "the winning tile seems to be left out",
        ),
        (
            "1123m456p789s23455s,,1m,ron,S,E",
            "the winning tile seems to be counted twice",
        ),
        (
            "123m456p777s23455s,pon:777s,1m,ron,S,E",
            "the melds seem to be in the hand too",
        ),
        (
            "123m456p7777s23455s,,1m,ron,S,E",
            "a kan seems to be in the hand",
        ),
        ("123m456p23455s,,1m,ron,S,E", "a meld seems to be missing"),
        (
            "123m456p23455s,pon:555s,1m,ron,S,E",
            "five or more of the tile 5s",
        ),
        (
            "123m456p23455s,chi:124s,1m,ron,S,E",
            "a chi is three tiles in a row",
        ),
        (
            "123m456p23455s,chi:123z,1m,ron,S,E",
            "a chi is three tiles in a row",
        ),
        ("123m456p23455s,kan:999s,1m,ron,S,E", "a kan is four"),
        ("123m456p23455s,999s,1m,ron,S,E", "must start with chi:"),
        (
            "55s,pon:111z pon:222z pon:333z pon:444z pon:555z,5s,ron,S,E",
            "at most four melds",
        ),
        ("123m456p789s23455x,,1m,ron,S,E", "not a tile: \"23455x\""),
        ("123m456p789s23455s,,12m,ron,S,E", "win_tile: not one tile"),
        (
            "123m456p789s23455s,,9m,ron,S,E",
            "the winning tile 9m is not in the hand",
        ),
        ("123m456p789s23455s,,1m,draw,S,E", "win: not ron or tsumo"),
        ("123m456p789s23455s,,1m,ron,X,E", "seat: not a wind"),
        ("123m456p789s23455s,,1m,ron,S,E,reach", "flags: not a flag"),
        (
            "123m456p789s23455s,,1m,ron,S,E,,,,many",
            "honba: not a count",
        ),
        (
            "123m456p23455s,chi:789s,1m,ron,S,E,riichi",
            "riichi with an open hand",
        ),
        (
            "123m456p789s23455s,,1m,ron,S,E,ippatsu",
            "ippatsu without riichi",
        ),
        (
            "123m456p23455s,kan:9999s,1m,ron,S,E,rinshan",
            "rinshan is a tsumo",
        ),
        (
            "123m456p789s23455s,,1m,tsumo,S,E,rinshan",
            "rinshan without a kan",
        ),
        (
            "123m456p23455s,kan:9999s,1m,tsumo,S,E,rinshan haitei",
            "exclude each other",
        ),
        (
            "123m456p789s23455s,,1m,ron,S,E,chankan houtei",
            "exclude each other",
        ),
        ("123m456p789s23455s,,1m,ron,S,E,haitei", "haitei is a tsumo"),
        ("123m456p789s23455s,,1m,tsumo,S,E,houtei", "houtei is a ron"),
        (
            "123m456p789s23455s,,1m,tsumo,S,E,chankan",
            "chankan is a ron",
        ),
        ("123m456p789s23455s,,1m,ron,E,E,tenhou", "are a tsumo"),
        (
            "123m456p789s23455s,,1m,tsumo,S,E,tenhou",
            "tenhou is the dealer's",
        ),
        (
            "123m456p789s23455s,,1m,tsumo,E,E,chiihou",
            "chiihou is not the dealer's",
        ),
        (
            "123m456p23455s,ankan:9999s,1m,tsumo,E,E,tenhou",
            "allow no meld",
        ),
        (
            "123m456p789s23456s,,1m,ron,S,E,riichi",
            "make no four sets and a pair",
        ),
        (
            "1111m5577p99s1122z,,1m,ron,S,E,riichi",
            "make no four sets and a pair",
        ),
        ("123m406p789s23455s,,2m,ron,S,E,,1m", "no yaku"),
        ("234m234567p23455s,,5s,ron,S,E,chankan", "holds another"),
        (
            "234m567p23455s,ankan:9999m,2m,tsumo,S,E,riichi ippatsu rinshan",
            "ends ippatsu",
        ),
        (
            "234m234567p23455s,,2m,ron,S,E,double-riichi ippatsu houtei",
            "first turn",
        ),
        (
            "234m234567p23455s,,2m,tsumo,S,E,double-riichi ippatsu haitei",
            "first turn",
        ),
        (
            "234m234567p23455s,,2m,tsumo,S,E,chiihou riichi",
            "before any riichi",
        ),
        (
            "234m234567p23455s,,2m,tsumo,E,E,tenhou haitei",
            "not on the last tile",
        ),
        (
            "345m234067p23488s,,0m,tsumo,S,E",
            "a red five that the hand lacks",
        ),
        ("234m234p23455s(567p),,2m,tsumo,S,E", "--bracket-calls"),
    ];
    let errors = score("", &cases.map(|case| case.0).join("\n"))
        .exits(1)
        .column("error");
    assert_eq!(errors.len(), cases.len());
    for ((row, cause), error) in cases.into_iter().zip(errors) {
        assert!(error.contains(cause), "{row}: {error}");
    }
}

#[test]
fn more_indicators_or_red_fives_than_a_table_has_are_rejected() {
    let win = |hand: &str, dora: &str, ura: &str| {
        format!("{hand}234m678s22s777z,2m,ron,S,E,{dora},{ura}\n")
    };
    let rows = [
        win("005p", "12345z", "12345z"),
        win("000p", "1z", ""),
        win("555p", "123456z", ""),
        win("555p", "1z", "123456z"),
    ];
    let table = format!("hand,win_tile,win,seat,round,dora,ura\n{}", rows.concat());
    let ran = croupier("riichi", &table)
        .exits(1)
        .says(":3: a suit has at most two red fives");
    assert_eq!(
        ran.says(":5: four kans make five indicators").column("han"),
        ["3", "", "", ""]
    );
    assert_eq!(
        croupier("riichi --no-red-fives", table).column("han"),
        ["1", "1", "", ""]
    );
}

#[test]
fn indicators_in_several_columns_count_together_towards_the_limit() {
    for names in ["dora1,dora2", "ura1,ura2"] {
        let win = "555p234m678s22s777z,2m,ron,S,E";
        let table =
            format!("hand,win_tile,win,seat,round,{names}\n{win},123z,45z\n{win},123z,445z\n");
        let ran = croupier("riichi", table)
            .exits(1)
            .says(":3: four kans make five indicators");
        assert_eq!(ran.column("han"), ["1", ""], "{names}");
    }
}
