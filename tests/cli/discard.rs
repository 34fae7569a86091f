use crate::sandbox::{Sandbox, croupier};

#[test]
fn every_visible_copy_comes_off_the_count() {
    let text = "hand,melds,seen,dora1,dora2\n\
        123456789m1155p7z,,,,\n\
        123456789m1155p7z,,1p,1p,0p\n\
        123456789m0p111s1z,,,,\n\
        123456789m0p111s1z,,E,,\n\
        78889m111z,pon:999p chi:456m,,,\n\
        123456789m1155p7z,,1155p,,\n";
    assert_eq!(
        croupier("discard", text)
            .ok()
            .joined(["discard", "shanten", "useful", "useful_count"], "|"),
        [
            "7z|0|1p 5p|4",
            "7z|0|1p 5p|1",
            "5p 1z|0|1z|3",
            "1z|0|5p|3",
            "9m|0|6m 7m 9m|9",
            "7z|0|1p 5p|0",
        ]
    );
}

#[test]
fn all_ranks_each_discard_and_the_totals_count_hands() {
    let sandbox = Sandbox::new();
    let text = "hand,melds\n78889m111z,pon:999p chi:456m\n123m,\n";
    let ran = sandbox.pipe("discard --all --totals t.csv", text).exits(1);
    assert_eq!(ran.column("discard"), ["9m", "7m", "1z", "8m", ""]);
    assert_eq!(ran.column("useful_count"), ["9", "6", "2", "1", ""]);
    let totals = sandbox.totals("t.csv");
    assert_eq!(
        ["rows", "scored", "rejected", "shanten:0"].map(|name| totals[name]),
        [2, 1, 1, 1]
    );
    croupier("discard --all --expect discard=melds", text)
        .exits(2)
        .says("drop --all");
}

#[test]
fn a_label_matches_if_all_its_tiles_are_among_the_best() {
    let labels = ["0p", "E", "🀀 5pr", "5p 1m", "9s", "east?", "-", ""];
    let rows = labels.map(|label| format!("123456789m0p111s1z,{label}\n"));
    let ran = croupier(
        "discard --expect discard=played",
        format!("hand,played\n{}", rows.concat()),
    );
    assert_eq!(
        ran.exits(1).column("match").join(" "),
        "true true true false false false false "
    );
}

#[test]
fn a_hand_that_cannot_have_drawn_is_rejected() {
    for (args, row, cause) in [
        (
            "",
            "123456789m1155p,,,,",
            "the drawn tile seems to be left out",
        ),
        ("", "123456789m1155p7z,pon:111s,,,", "this has 17"),
        (
            "",
            "123456789m1155p7z,,11p,1p,",
            "five or more of the tile 1p",
        ),
        ("", "123456789m1155p7z,,8z,,", "seen: not a tile"),
        ("", "123456789p1155s4z,,,,1", "add --players 3"),
        (
            "--players 3",
            "123456789p1155s4z,,4z,4z,2",
            "five or more of the tile 4z",
        ),
        ("--players 3", "123456789p1155s4z,,3m,,", "here is a 3m"),
    ] {
        croupier(
            &format!("discard {args}"),
            format!("hand,melds,seen,dora,kita\n{row}\n"),
        )
        .exits(1)
        .says(cause);
    }
}

#[test]
fn samples_are_legal_at_either_table_and_run_needs_a_job() {
    let sandbox = Sandbox::new();
    for (kind, players) in [("shanten", 3), ("discard", 3), ("discard", 4)] {
        let text = croupier(
            &format!("generate {kind} --players {players} --count 500"),
            "",
        )
        .ok()
        .out;
        assert_eq!(
            croupier(&format!("{kind} -q --players {players}"), &text)
                .ok()
                .err,
            ""
        );
        sandbox.write("inputs/turns.csv", text);
    }
    croupier("generate discard --players 5", "")
        .exits(2)
        .says("3 or 4");
    let has_discards = || {
        sandbox.run("run").ok();
        sandbox.read("outputs/summary.csv").contains("discard")
    };
    assert!(!has_discards());
    sandbox.write(
        "inputs/croupier.toml",
        "[[job]]\nfiles = 'turns.csv'\nargs = ['discard', '--all']\n",
    );
    assert!(has_discards());
}

#[test]
fn no_visible_tile_is_counted_twice() {
    let text = "hand,seen1,seen2,seen\n123456789m1155p7z,1p,5p,1p5p\n";
    assert_eq!(croupier("discard -q", text).ok().err, "");
    for args in ["", "--seen-column seen", "--seen-column seen,4"] {
        assert_eq!(
            croupier(&format!("discard {args}"), text)
                .ok()
                .column("useful_count"),
            ["2"]
        );
    }
    croupier("discard --seen-column 1-2", text)
        .exits(2)
        .says("outside the hand");
}

#[test]
fn a_typed_hands_flags_are_refused_beside_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "hand\n123456789p1155s7z\n");
    for args in [
        "discard --dora 1p",
        "shanten --seen 1p",
        "riichi --players 3 --kita 2",
        "riichi --honba 1",
    ] {
        sandbox
            .run(&format!("{args} in.csv"))
            .exits(2)
            .says("is for a typed --hand");
    }
}
