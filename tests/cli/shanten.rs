use crate::sandbox::{croupier, late, on_shared};

fn results(args: &str, text: &str) -> Vec<String> {
    let ran = croupier(&format!("shanten {args}"), text).ok();
    ran.joined(["shanten", "useful", "useful_count"], ",")
}

#[test]
fn every_notation_and_layout_gives_the_same_waits() {
    for text in [
        "123m406p23s11777z",
        "id,hand\n1,1m 2m 3m 4p 5pr 6p 2s 3s E E C C C",
        "🀇🀈🀉🀜🀝🀞🀑🀒🀀🀀🀄🀄🀄",
        "1m,2m,3m,4p,5p,6p,2s,3s,1z,1z,7z,7z,7z",
        "seat,t1,t2,t3,t4,t5,t6,t7,t8,t9,t10,t11,t12,t13\nE,1m,2m,3m,4p,5p,6p,2s,3s,1z,1z,7z,7z,7z",
        "一二三萬4r56p23s東東中中中",
        "hand,meld1,meld2,meld3\n23s11z,chi:123m,,chi:406p kan:7777z",
        "hand,discards\n23s11z,19m19p9s23z",
        "hand,chi,kan\n23s11z,chi:123m chi:406p,kan:7777z",
        "hand,melds\n23s11z,chi:123m chi:406p kan:7777z",
    ] {
        assert_eq!(results("", text), ["0,1s 4s,8"], "{text}");
    }
}

#[test]
fn bare_digits_are_one_suit() {
    for text in [
        "1112345678999",
        "id,digits\n7,1112345678999.0",
        "1,1,1,2,3,4,5,6,7,8,9,9,9",
        "id,t1,t2,t3,t4,t5,t6,t7,t8,t9,t10,t11,t12,t13\n1,1,1,1,2,3,4,5,6,7,8,9,9,9",
    ] {
        assert_eq!(
            results("", text),
            ["0,1m 2m 3m 4m 5m 6m 7m 8m 9m,23"],
            "{text}"
        );
    }
    assert_eq!(
        croupier("shanten --hand 2345", "").ok().out,
        "0\nWaits: 2m 5m (6 left)\n"
    );
}

#[test]
fn digits_that_lack_their_letter_beside_a_suit_are_rejected() {
    croupier("shanten", "hand\n123456s1112345\n")
        .exits(1)
        .says("not a tile: \"1112345\"");
    croupier("discard --hand 123456789s11223", "")
        .exits(1)
        .says("not a tile: \"11223\"");
}

#[test]
fn no_tile_is_added_or_left_out_by_a_guess() {
    for command in ["shanten", "mahjong"] {
        let text = "id hand\n1 1112345678999\n";
        croupier(command, text).exits(2).says("--delimiter ' '");
        croupier(command, "hand,hand\n11123456789999,22233355777888\n")
            .exits(2)
            .says("--column 1 or");
    }
    assert_eq!(results("", "winning hand\n1112345678999 5\n"), ["-1,,"]);
    let names = String::from_iter((1..=14).map(|number| format!("t{number},")));
    let ready = "1m,2m,3m,4p,5p,6p,2s,3s,1z,1z,7z,7z,7z,";
    let text = late(
        &format!("{names}x"),
        &format!("{ready},"),
        &format!("{ready}1s,"),
    );
    assert_eq!(results("", &text)[1100], "-1,,");
    croupier("shanten", late("hand,more", "23s11z,", "23s11z,pon:444s"))
        .exits(1)
        .says("stdin:1102: column \"more\" is not read, but holds \"pon:444s\"");
}

#[test]
fn the_form_decides_whether_pairs_and_orphans_count() {
    let text = "hand\n1133m5577p99s112z\n119m19p19s1234567z\n";
    assert_eq!(results("", text), ["0,2z,3", "-1,,"]);
    assert_eq!(
        croupier("shanten --form standard", text)
            .ok()
            .column("shanten"),
        ["3", "7"]
    );
}

#[test]
fn a_tile_of_which_all_four_are_held_completes_nothing() {
    let text = "hand,melds\n123456789m1111p,\n123456789m1p,pon:111p\n456789m12p55z,ankan:3333p\n";
    assert_eq!(
        croupier("shanten", text).ok().column("shanten"),
        ["1", "1", "1"]
    );
    assert_eq!(
        results("", "hand,melds\n456789m23p55z,kan:4444p"),
        ["0,1p,4"]
    );
}

#[test]
fn impossible_hands_are_row_errors() {
    let text = "hand\n123m456p789s123z\n123m456p789s123456z\n11111m\n";
    croupier("shanten", text)
        .exits(1)
        .says("this has 12")
        .says("this has 15")
        .says("five or more");
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_published_values_match() {
    on_shared(
        "shanten --expect shanten=expected_shanten",
        "data/shanten.csv",
    )
    .ok()
    .says("40,000 scored");
    on_shared(
        "shanten --form standard --expect shanten=expected_standard",
        "data/shanten.csv",
    )
    .ok()
    .says("40,000 scored");
}

#[test]
fn seen_dora_and_kita_come_off_the_count() {
    let text = "hand,seen,dora,kita\n123456789p111s4z,4z,4z,1\n";
    assert_eq!(results("--players 3", text), ["0,4z,0"]);
    assert_eq!(results("--ignore-column seen,dora,kita", text), ["0,4z,3"]);
    croupier("shanten", text).exits(1).says("add --players 3");
    croupier("shanten --hand 4z --kita 1", "")
        .exits(1)
        .says("add --players 3");
    assert_eq!(
        croupier("shanten --hand 4z --dora 4z", "").ok().out,
        "0\nWaits: 4z (2 left)\n"
    );
}

#[test]
fn padding_of_minus_one_is_not_the_tile_one() {
    let header = Vec::from_iter((1..=14).map(|at| format!("tile{at}"))).join(",");
    let tiles = "2,3,2,3,4,4,5,6,7,7,8,9,1,-1";
    for table in [
        format!("{header}\n{tiles}\n"),
        format!("hand\n\"[{tiles}]\"\n"),
    ] {
        for args in ["mahjong", "shanten", "discard", "shanten --format tiles-34"] {
            let errors = croupier(args, &table).exits(1).column("error");
            assert!(errors[0].contains("-1\""), "{args}: {errors:?}");
        }
    }
}
