//! What common kinds of unclean file cost, for each byte, against a clean one.

use std::path::Path;

use tempfile::NamedTempFile;

use crate::race::{croupier, race};

pub fn run() {
    let clean = croupier("generate poker --count 2000000", None);
    let rewrite = |row: &dyn Fn(&str, &str) -> String| -> String {
        let rows = clean
            .lines()
            .skip(1)
            .map(|line| line.split_once(',').unwrap());
        rows.map(|(id, hand)| row(id, hand) + "\n").collect()
    };
    let cards =
        |hand: &str| -> Vec<String> { (0..5).map(|at| hand[2 * at..][..2].to_owned()).collect() };
    let uci_card = |card: &String| {
        let place = |letters: &str, at: usize| letters.find(&card[at..=at]).unwrap() + 1;
        format!("{},{}", place("hsdc", 1), place("A23456789TJQK", 0))
    };
    let kinds = [
        ("CRLF", clean.replace('\n', "\r\n")),
        ("semicolons", clean.replace(',', ";")),
        (
            "a needlessly quoted cell",
            rewrite(&|id, hand| format!("{id},\"{hand}\"")),
        ),
        (
            "a quoted cell with commas",
            rewrite(&|id, hand| format!("{id},\"{}\"", cards(hand).join(","))),
        ),
        (
            "a cell with doubled quotes",
            rewrite(&|id, hand| format!("\"a \"\"{id}\"\"\",{hand}")),
        ),
        (
            "UCI's numbers",
            rewrite(&|_, hand| {
                cards(hand)
                    .iter()
                    .map(uci_card)
                    .collect::<Vec<_>>()
                    .join(",")
            }),
        ),
    ];

    let saved = |text: &str| {
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        file
    };
    let score = |file: &Path| croupier("poker -q -o /dev/null", Some(file));
    let clean_file = saved(&clean);
    for (kind, text) in kinds {
        let file = saved(&text);
        let [.., ratio] = race(|| score(clean_file.path()), || score(file.path()));
        let per_byte = ratio * clean.len() as f64 / text.len() as f64;
        println!("{kind:<34} {per_byte:.2} times a clean file's time per byte");
    }
}
