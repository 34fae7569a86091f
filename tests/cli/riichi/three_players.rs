//! Wins at a table of three.

use super::{score, value};
use crate::sandbox::croupier;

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
