//! Each yaku on a win that shows it.

use std::collections::BTreeSet;

use super::score;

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
    // The table covers every yaku but `kita` and `renhou`, which need flags of their own.
    let names = wanted
        .iter()
        .flat_map(|list| list.split(' '))
        .map(|yaku| yaku.split(':').next());
    assert_eq!(names.collect::<BTreeSet<_>>().len(), 48);
}
