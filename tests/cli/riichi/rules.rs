//! `--rules` and the switches.

use super::{score, value};

/// A switch and its opposite, a win, its points under each, and the presets that turn the first one on.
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
