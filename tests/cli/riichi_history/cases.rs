//! Games and staged hands that RiichiEnv 0.4.11 played, in both notations. The expected rows are
//! model-computed, and have that engine's own scores and payments. `*` is any answer.

use std::collections::BTreeMap;
use std::fs;

use crate::sandbox::{Sandbox, on_shared, repo};

type Record = BTreeMap<String, String>;

fn records(text: &str) -> Vec<Record> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// The rows of all the cases in one notation. Each file's name ends with the rule set that it needs.
fn replayed(notation: &str, flags: &str) -> Vec<Record> {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cases.zip",
        fs::read(repo("tests/cli/riichi_history/cases.zip")).unwrap(),
    );
    let other = if notation == "mjai" {
        "tenhou6"
    } else {
        "mjai"
    };
    let by_rules = [("tenhou", "soul"), ("mahjong-soul", "tenhou")].map(|(rules, unlike)| {
        let excluded = format!("--exclude {other}/* --exclude **-{unlike}.*");
        records(
            &sandbox
                .run(&format!(
                    "riichi-history cases.zip --rules {rules} {excluded}{flags}"
                ))
                .ok()
                .out,
        )
    });
    by_rules.concat()
}

/// Compares rows with the file `expected`, and gives the number of rows that were compared.
fn compare(got: &[Record], expected: &str) -> usize {
    let expected =
        records(&fs::read_to_string(repo("tests/cli/riichi_history").join(expected)).unwrap());
    let words =
        |text: &str| std::collections::BTreeSet::from_iter(text.split(' ').map(String::from));
    let mut compared = 0;
    for hand in expected.chunk_by(|a, b| (&a["file"], &a["deal"]) == (&b["file"], &b["deal"])) {
        let (name, deal) = (format!("/{}.", hand[0]["file"]), &hand[0]["deal"]);
        let rows = Vec::from_iter(
            got.iter()
                .filter(|row| row["file"].contains(&name) && row["deal"] == *deal),
        );
        for (row, wanted) in rows.iter().zip(hand) {
            for (column, cell) in wanted
                .iter()
                .filter(|(column, cell)| *column != "file" && *cell != "*")
            {
                // The expected `seen` does not tell red fives from others.
                let zero = if column == "seen" { "5" } else { "0" };
                assert_eq!(
                    words(&row[column].replace('0', zero)),
                    words(cell),
                    "{column} in deal {deal} of {name}"
                );
            }
        }
        assert!(
            rows.is_empty() || rows.len() == hand.len(),
            "deal {deal} of {name}"
        );
        compared += rows.len();
    }
    compared
}

#[test]
fn each_hand_is_what_another_engine_played() {
    assert_eq!(compare(&replayed("mjai", ""), "hands.csv"), 193);
    // The robbing of a closed kan has no copy in this notation.
    assert_eq!(compare(&replayed("tenhou6", ""), "hands.csv"), 193 - 4);
}

#[test]
fn each_discard_is_seen_and_ranked_alike_in_both_notations() {
    for notation in ["mjai", "tenhou6"] {
        assert_eq!(
            compare(&replayed(notation, " --per discard"), "discards.csv"),
            143
        );
    }
}

#[test]
#[ignore = "reads public data"]
fn the_payments_of_gimites_server_agree() {
    let ran = on_shared(
        "riichi-history",
        "data/mjai/manue-go-2025-09-12-153331.mjson.gz",
    )
    .ok();
    assert!(ran.column("audit").iter().all(|audit| audit == "agrees"));
    assert_eq!(
        ran.joined(["final_score", "place"], " ")[..4],
        ["19300 2", "57000 1", "11900 3", "11800 4"]
    );
}
