//! Columns that give the number of players.

use super::{WIN_NAMES, only};
use crate::sandbox::{croupier, late};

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
