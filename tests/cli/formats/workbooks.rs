//! Workbooks as people keep them.

use super::tables::{Cells, xlsx, zipped};
use crate::sandbox::{Sandbox, croupier};

fn sheet(text: &str) -> Cells {
    text.split('/')
        .map(|row| row.split(',').map(String::from).collect())
        .collect()
}

#[test]
fn titles_margins_and_empty_rows_are_passed_over() {
    let week = sheet(
        "Club night//,,day,hand,note/,,@45352,22233355777888,two\nlines///,,@45353.5,2223335577788",
    );
    let book = xlsx(&[
        ("Notes", sheet("Read me first")),
        ("Empty", Vec::new()),
        ("Week 3", week),
    ]);
    let ran = croupier("mahjong", &book)
        .exits(1)
        .says("stdin:7: a hand has 14 tiles");
    assert!(ran.out.starts_with("day,hand,note,"), "{}", ran.out);
    assert_eq!(ran.column("day"), ["2024-03-01", "2024-03-02T12:00:00"]);
    assert_eq!(
        [
            ran.column("hand")[0].clone(),
            ran.column("score")[0].clone()
        ],
        ["22233355777888", "8"]
    );
    let shown = croupier("inspect -", &book).ok().out;
    assert!(
        shown.contains("sheet      Week 3\n  line 1     title: Club night"),
        "{shown}"
    );
}

#[test]
fn several_sheets_of_items_need_a_choice() {
    let [royal, pair, tiles] =
        ["AsKsQsJsTs", "2h2d5c9sKd", "22233355777888"].map(|hand| sheet(&format!("hand/{hand}")));
    let book = xlsx(&[
        ("May", royal.clone()),
        ("June", pair),
        ("Tiles", tiles.clone()),
    ]);
    croupier("poker", &book)
        .exits(2)
        .says("the sheets \"May\", \"June\" all hold items; choose one with --sheet");
    assert_eq!(
        croupier("poker --sheet june", &book).ok().column("rank"),
        ["6048"]
    );
    assert_eq!(croupier("mahjong", &book).ok().column("score"), ["8"]);
    croupier("poker --sheet July", &book)
        .exits(2)
        .says("no sheet \"July\"; the sheets are \"May\"");
    croupier("kakuro", &book)
        .exits(2)
        .says("none of the sheets");
    let sandbox = Sandbox::new();
    sandbox.write(
        "inputs/both.xlsx",
        xlsx(&[("May", royal), ("Tiles", tiles)]),
    );
    sandbox
        .run("run")
        .exits(2)
        .says("\"May\" and \"Tiles\" both hold items");
}

#[test]
fn other_archives_and_damaged_or_huge_workbooks_are_refused() {
    croupier("poker", zipped([("hands.csv", "AsKsQsJsTs".into())]))
        .exits(2)
        .says("unzip it");
    let book = xlsx(&[("May", sheet("hand/AsKsQsJsTs"))]);
    croupier("poker", &book[..book.len() - 30])
        .exits(2)
        .says("stdin: the workbook or zip archive is cut off");
    // The first part's size in the archive's directory.
    let size_at = book
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap()
        + 24;
    for (size, cause) in [(u32::MAX / 2, "limit of 1 GiB"), (10, "damaged")] {
        let mut book = book.clone();
        book[size_at..size_at + 4].copy_from_slice(&size.to_le_bytes());
        croupier("poker", book).exits(2).says(cause);
    }
}
