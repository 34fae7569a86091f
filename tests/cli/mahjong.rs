use crate::sandbox::{Sandbox, croupier};

#[test]
fn a_typed_hand_gives_its_score_or_its_fault() {
    assert_eq!(
        croupier("mahjong --hand 22233355777888", "").ok().out,
        "8\n"
    );
    croupier("mahjong --hand 2223335577788", "")
        .exits(1)
        .says("this has 13");
    croupier("mahjong --hand 22222355777888", "")
        .exits(1)
        .says("five or more of the tile 2");
    croupier("mahjong --hand 11224455778899", "")
        .exits(1)
        .says("do not split");
}

#[test]
fn a_row_has_its_sets_and_conditions_and_is_counted() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .pipe(
            "mahjong --totals t.csv",
            "hand\n88877755333222\n11112345678999\n",
        )
        .ok();
    assert_eq!(
        ran.column("sets"),
        ["222 333 777 888 55", "111 123 456 789 99"]
    );
    assert_eq!(
        ran.column("conditions"),
        ["flush all-simples all-triplets", "flush straight"]
    );
    let totals = sandbox.totals("t.csv");
    assert_eq!(
        ["score_sum", "score:8", "condition:flush"].map(|metric| totals[metric]),
        [14, 1, 2]
    );
}

#[test]
fn the_hand_is_found_among_other_numbers() {
    for text in [
        "stamp,tiles\n20261225104500,22233355777888\n",
        "1,2,2,2,3,3,3,5,5,7,7,7,8,8,8\n",
        "2,2,2,3,3,3,5,5,7,7,7,8,8,8\n",
        "a,b,c,d,pair\n222,333,777,888,55\n",
        "id;hand\n1;22.233.355.777.888\n",
    ] {
        assert_eq!(
            croupier("mahjong", text).ok().column("score"),
            ["8"],
            "{text}"
        );
    }
}

#[test]
fn a_hand_that_a_spreadsheet_rounded_is_explained() {
    croupier("mahjong", "id,hand\n1,2.22334E+13\n")
        .exits(1)
        .says("format the column as text");
}

#[test]
fn a_label_of_sets_must_repeat_the_set_that_the_hand_repeats() {
    let labels = ["55 789 456 123 123", "123 456 456 789 55", "123 456 789 55"];
    let rows = labels.map(|label| format!("11223345678955,{label}\n"));
    let ran = croupier(
        "mahjong --expect sets=label",
        format!("hand,label\n{}", rows.concat()),
    );
    assert_eq!(ran.exits(1).column("match"), ["true", "false", "false"]);
}
