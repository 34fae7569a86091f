//! Flat Parquet columns as CSV and as JSON Lines. Text and whole numbers have loops of their own,
//! which one odd value turns off for its whole batch.

use parquet::file::properties::WriterProperties;

use super::tables::parquet;
use crate::sandbox::croupier;

const HAND: &str = "AsKsQsJsTs";

/// A stored value, in which `~` stands for a byte that is not UTF-8; then its cell in CSV, and its
/// JSON.
type Case<'a> = (Option<&'a str>, &'a str, &'a str);

const NULL: Case = (None, "", "null");

fn file(field: &str, cases: &[Case], has_dictionary: bool) -> Vec<u8> {
    let row = |&(value, ..): &Case| {
        let entry = (0, value.is_some().into(), value.unwrap_or_default().into());
        vec![vec![(0, 0, HAND.into())], vec![entry]]
    };
    let properties = WriterProperties::builder().set_dictionary_enabled(has_dictionary);
    let fields = format!("required binary hand (STRING); optional {field};");
    let mut bytes = parquet(
        &fields,
        &Vec::from_iter(cases.iter().map(row)),
        cases.len(),
        properties.build(),
    );
    for at in Vec::from_iter(memchr::memmem::find_iter(&bytes, "bad~")) {
        bytes[at + 3] = 0xFF;
    }
    bytes
}

/// Checks the cells of a second column, which `field` declares under the name `note`.
fn assert_copied(field: &str, cases: &[Case]) {
    let (mut csv, mut jsonl) = (String::new(), String::new());
    for (_, cell, json) in cases {
        csv += &format!("{HAND},{cell},Royal Straight Flush,9,1,\n");
        let results = r#""category":"Royal Straight Flush","class":9,"rank":1,"error":null"#;
        jsonl += &format!("{{\"hand\":\"{HAND}\",\"note\":{json},{results}}}\n");
    }
    for has_dictionary in [false, true] {
        let input = file(field, cases, has_dictionary);
        assert_eq!(croupier("poker --no-header", &input).ok().out, csv);
        assert_eq!(
            croupier("poker --output-format jsonl", &input).ok().out,
            jsonl
        );
    }
}

#[test]
fn text_keeps_its_nulls_apart_from_empty_strings_beside_any_odd_value() {
    // The length of this text is stored with a byte that is not UTF-8.
    let long = "y".repeat(200);
    let quoted = format!("\"{long}\"");
    let (empty, plain) = ((Some(""), "", r#""""#), (Some("x"), "x", r#""x""#));
    for odd in [
        plain,
        (Some("é♠"), "é♠", r#""é♠""#),
        (Some(&*long), &*long, &*quoted),
        (Some("x,y"), r#""x,y""#, r#""x,y""#),
        (Some("5\" chip"), r#""5"" chip""#, r#""5\" chip""#),
        (Some("x\\y"), r"x\y", r#""x\\y""#),
        (Some("x\ny"), "\"x\ny\"", r#""x\ny""#),
        (Some("bad~"), r"bad\xff", r#""bad\\xff""#),
    ] {
        assert_copied(
            "binary note (STRING)",
            &[empty, NULL, plain, odd, empty, empty, NULL, odd],
        );
    }
    assert_copied("binary note (STRING)", &[NULL, NULL]);
}

#[test]
fn whole_numbers_keep_their_sign_and_their_width() {
    let same = |number| (Some(number), number, number);
    let (least, most) = ("-9223372036854775808", "9223372036854775807");
    // An unsigned number is stored as the signed one with its bits.
    let unsigned = |stored, number| (Some(stored), number, number);
    for (field, extreme) in [
        ("int32 note", same("-2147483648")),
        ("int64 note", same(least)),
        (
            "int32 note (INTEGER(32,false))",
            unsigned("-1", "4294967295"),
        ),
        ("int64 note (INTEGER(64,false))", same(most)),
        (
            "int64 note (INTEGER(64,false))",
            unsigned(least, "9223372036854775808"),
        ),
        (
            "int64 note (INTEGER(64,false))",
            unsigned("-1", "18446744073709551615"),
        ),
    ] {
        assert_copied(
            field,
            &[
                same("0"),
                NULL,
                same("99999999"),
                extreme,
                same("100000000"),
                NULL,
            ],
        );
    }
}
