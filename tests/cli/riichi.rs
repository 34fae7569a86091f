use std::collections::BTreeSet;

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

/// A win, and all the yaku that it has.
const YAKU: [(&str, &str); 38] = [
    (
        "123m456p789s23455s,,1m,tsumo,S,E,riichi ippatsu",
        "tsumo:1 riichi:1 ippatsu:1 pinfu:1",
    ),
    (
        "123m456p789s23455s,,2m,ron,S,E,riichi double-riichi",
        "double-riichi:2",
    ),
    ("123m456p789s23455s,,2m,ron,S,E,chankan", "chankan:1"),
    ("123m456p23455s,kan:9999s,2m,tsumo,S,E,rinshan", "rinshan:1"),
    ("123m456p23455s,pon:999s,2m,tsumo,S,E,haitei", "haitei:1"),
    ("123m456p23455s,pon:999s,2m,ron,S,E,houtei", "houtei:1"),
    ("223344m456p67888s,,3m,ron,S,E", "tanyao:1 iipeikou:1"),
    (
        "123m456p55s222z,pon:111z,2m,ron,S,E",
        "seat-wind:1 round-wind:1",
    ),
    (
        "123m456p555666z77z,,2m,ron,S,E",
        "haku:1 hatsu:1 shousangen:2",
    ),
    ("123m456p78955s777z,,2m,ron,S,E", "chun:1"),
    ("1133m5577p99s1122z,,1m,ron,S,E", "chiitoitsu:2"),
    ("123789m111p999s33z,,1p,ron,S,E", "chanta:2"),
    ("789m111p999s33z,chi:123m,1p,ron,S,E", "chanta:1"),
    ("123456789m111p55s,,1m,ron,S,E", "ittsu:2"),
    ("123m123p55999s,chi:123s,1m,ron,S,E", "sanshoku:1"),
    ("222m222p55789s,pon:222s,7s,ron,S,E", "sanshoku-doukou:2"),
    (
        "123m55s,kan:2222p kan:9999s ankan:4444z,1m,ron,S,E",
        "sankantsu:2",
    ),
    ("222m444p66688s333z,,6s,ron,S,E", "toitoi:2 sanankou:2"),
    ("1199m1199p99s1122z,,1m,ron,S,E", "chiitoitsu:2 honroutou:2"),
    ("112233m445566p77s,,7s,ron,S,E", "ryanpeikou:3"),
    ("123789m111p99789s,,1p,ron,S,E", "junchan:3"),
    ("123345999m33z,chi:678m,1m,ron,S,E", "honitsu:2"),
    ("12334566688999m,,6m,ron,S,E", "chinitsu:6"),
    ("123m456p789s23455s,,1m,tsumo,E,E,tenhou", "tenhou:13"),
    ("123m456p789s23455s,,1m,tsumo,S,E,chiihou", "chiihou:13"),
    ("123m55p555666z,pon:777z,1m,ron,S,E,,9m", "daisangen:13"),
    ("222m444p66688s333z,,6s,tsumo,S,E", "suuankou:13"),
    ("222m444p66688s333z,,8s,ron,S,E", "suuankou-tanki:13"),
    ("11223344556677z,,1z,ron,S,E", "tsuuiisou:13"),
    ("223344666s888s66z,,2s,ron,S,E", "ryuuiisou:13"),
    ("111m99p111s,pon:999m pon:999s,9p,ron,S,E", "chinroutou:13"),
    ("11122345678999p,,3p,ron,S,E", "chuuren:13"),
    ("11123456789999m,,9m,ron,S,E", "junsei-chuuren:13"),
    ("119m19p19s1234567z,,9m,ron,S,E", "kokushi:13"),
    ("119m19p19s1234567z,,1m,ron,S,E", "kokushi-13:13"),
    (
        "55z,kan:1111z kan:2222z kan:3333z kan:4444z,5z,ron,S,E",
        "tsuuiisou:13 daisuushii:13 suukantsu:13",
    ),
    ("123m11222333z,pon:444z,1m,ron,S,E", "shousuushii:13"),
    (
        "123m406p999s11133z,,2m,ron,S,W,riichi,9m4z,8s",
        "riichi:1 dora:4 ura-dora:3 aka-dora:1",
    ),
];

#[test]
fn every_yaku_has_a_win_that_shows_it() {
    let (rows, wanted): (Vec<_>, Vec<_>) = YAKU.into_iter().unzip();
    assert_eq!(score("", &rows.join("\n")).ok().column("yaku"), wanted);
    let names = wanted
        .iter()
        .flat_map(|list| list.split(' '))
        .map(|yaku| yaku.split(':').next());
    assert_eq!(names.collect::<BTreeSet<_>>().len(), 48);
}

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

/// A switch and its opposite, a win with its points under each, and the presets that have the first.
const SWITCHES: [([&str; 2], &str, [&str; 2], &str); 8] = [
    (
        ["--kiriage", "--no-kiriage"],
        "234m234567p23455s,,2m,ron,S,E",
        ["8000", "7700"],
        "ema wrc",
    ),
    (
        ["--double-yakuman", "--no-double-yakuman"],
        "119m19p19s1234567z,,1m,ron,S,E",
        ["64000", "32000"],
        "mahjong-soul",
    ),
    (
        ["--no-counted-yakuman", "--counted-yakuman"],
        "22334455667788p,,8p,tsumo,S,E,riichi",
        ["24000", "32000"],
        "ema",
    ),
    (
        ["--no-yakuman-stacking", "--yakuman-stacking"],
        "11122555666777z,,1z,ron,S,E",
        ["32000", "64000"],
        "ema",
    ),
    (
        ["--no-open-tanyao", "--open-tanyao"],
        "345m456p22678s,chi:234m,8s,ron,S,E",
        ["", "1000"],
        "",
    ),
    (
        ["--no-red-fives", "--red-fives"],
        "345m406p22678s,chi:234m,8s,ron,S,E",
        ["1000", "2000"],
        "ema wrc",
    ),
    (
        ["--double-wind-fu 2", "--double-wind-fu 4"],
        "234m567p234999s11z,,2m,ron,E,E,riichi",
        ["2000", "2400"],
        "ema wrc",
    ),
    (
        ["--renhou", "--no-renhou"],
        "234567p23467899s,,2p,ron,S,E,renhou",
        ["8000", "1000"],
        "ema wrc",
    ),
];

#[test]
fn each_switch_changes_one_win_and_overrules_any_preset() {
    for (switches, row, points, presets) in SWITCHES {
        let points_with = |args: &str| score(args, row).column("points").concat();
        assert_eq!([points_with(switches[0]), points_with("")], points);
        for preset in ["tenhou", "mahjong-soul", "ema", "wrc"] {
            let (rules, other) = (
                format!("--rules {preset}"),
                usize::from(!presets.contains(preset)),
            );
            assert_eq!(points_with(&rules), points[other], "{rules} on {row}");
            let switch = switches[1 - other];
            for args in [format!("{switch} {rules}"), format!("{rules} {switch}")] {
                assert_eq!(points_with(&args), points[1 - other], "{args}");
            }
        }
    }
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
fn three_players_lose_a_share_and_count_their_kita() {
    for (row, kita, wanted) in [
        (
            "234567p23467899s,,2p,tsumo,S,E,riichi,,,1,1",
            "2",
            "5 6000 7200 tsumo:1 riichi:1 pinfu:1 kita:2",
        ),
        (
            "234567p23467899s,,2p,tsumo,E,E,,3z,3z",
            "1",
            "4 5200 5200 tsumo:1 pinfu:1 dora:1 kita:1",
        ),
        (
            "99m234567p234678s,,2p,ron,W,E,riichi,1m,3z,2",
            "1",
            "6 12000 12400 riichi:1 pinfu:1 dora:2 ura-dora:1 kita:1",
        ),
        (
            "11m234567p234s,pon:999s,2p,tsumo,W,E,rinshan,9m",
            "1",
            "4 5900 5900 rinshan:1 dora:2 kita:1",
        ),
        (
            "119m19p19s1234567z,,9m,tsumo,S,E",
            "3",
            "13 24000 24000 kokushi:13",
        ),
    ] {
        assert_eq!(value("--players 3", row, kita), wanted, "{row}");
    }
}

#[test]
fn what_three_players_cannot_have_is_rejected() {
    for (row, kita, cause) in [
        ("55m234567p234678s,,2p,tsumo,S,E", "", "here is a 5m"),
        ("234567p23467899s,,2p,tsumo,S,E,,,8m", "", "here is a 8m"),
        ("234567p23499s,chi:678s,2p,tsumo,S,E,haitei", "", "no chi"),
        ("234567p23467899s,,2p,tsumo,N,E", "", "no north seat"),
        (
            "234567p234678s44z,,2p,tsumo,S,E",
            "3",
            "five or more of the tile 4z",
        ),
        (
            "234567p23467899s,,2p,tsumo,S,E",
            "260",
            "five or more of the tile 4z",
        ),
        ("234567p23467899s,,2p,tsumo,S,E", "two", "kita: not a count"),
        ("234567p23467899s,,3p,ron,S,E", "1", "no yaku"),
        ("234567p23467899s,,2p,tsumo,S,E,rinshan", "0", "or a kita"),
        (
            "234567p23467899s,,2p,tsumo,S,E,chiihou",
            "1",
            "before any kita",
        ),
    ] {
        let error = value("--players 3", row, kita);
        assert!(error.contains(cause), "{row}: {error}");
    }
}

#[test]
fn three_player_wins_are_not_scored_for_four_in_silence() {
    let row = "234567p23467899s,,2p,tsumo,S,E";
    assert!(value("", row, "1").ends_with("add --players 3"));
    // A column of that name may hold the player who sits north.
    for kita in ["0", "", "Aoi"] {
        assert_eq!(value("", row, kita), "2 1500 1500 tsumo:1 pinfu:1");
    }
    let wins = croupier("generate riichi --players 3", "").ok().out;
    assert_eq!(croupier("riichi -q --players 3", &wins).ok().err, "");
    croupier("riichi -q --ignore-column kita", &wins)
        .exits(2)
        .says("add --players 3");
    assert_eq!(
        croupier("riichi -q --ignore-column kita --players 4", &wins)
            .ok()
            .err,
        ""
    );
    let four = croupier("generate riichi", "").ok().out;
    assert_eq!(croupier("riichi -q", four).ok().err, "");
    for rules in ["ema", "wrc"] {
        score(&format!("--players 3 --rules {rules}"), row)
            .exits(2)
            .says("four players");
    }
}

#[test]
fn renhou_is_a_mangan_unless_the_hand_is_worth_more() {
    for (row, wanted) in [
        (
            "234567p23467899s,,3p,ron,S,E,renhou,1p",
            "5 8000 8000 renhou:5",
        ),
        (
            "234m234567p23455s,,2m,ron,S,E,renhou,1m",
            "5 8000 8000 renhou:5",
        ),
        (
            "234m234567p23455s,,2m,ron,S,E,renhou,4s",
            "6 12000 12000 pinfu:1 tanyao:1 sanshoku:2 dora:2",
        ),
    ] {
        assert_eq!(value("--renhou", row, ""), wanted);
    }
    for row in [
        "234567p23467899s,,2p,ron,E,E,renhou",
        "234567p23467899s,,2p,tsumo,S,E,renhou",
        "234567p23499s,ankan:7777z,2p,ron,S,E,renhou",
        "234567p23467899s,,2p,ron,S,E,renhou riichi",
        "234567p23467899s,,2p,ron,S,E,renhou chankan",
    ] {
        assert!(value("", row, "").starts_with("renhou "), "{row}");
    }
}

#[test]
fn without_stacking_all_yakuman_are_listed_and_the_largest_is_paid() {
    assert_eq!(
        value(
            "--rules ema --double-yakuman",
            "11122233344455z,,1z,ron,S,E",
            ""
        ),
        "39 64000 64000 tsuuiisou:13 daisuushii:26"
    );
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
