//! Several Parquet files in one output, whose columns join by what they mean.

use base64::prelude::{BASE64_STANDARD, Engine};
use polars_arrow_format::ipc::{self as arrow, planus};

use super::parquet_files::{PAIR, file, second_column, stored};
use crate::sandbox::Sandbox;

/// Arrow's schema for the column of hands and one more.
fn arrow_schema(field: arrow::Field) -> String {
    let hand = arrow::Field {
        type_: Some(arrow::Type::Utf8(Box::default())),
        ..Default::default()
    };
    let schema = arrow::Schema {
        fields: Some(vec![hand, field]),
        ..Default::default()
    };
    let header = Some(arrow::MessageHeader::Schema(schema.into()));
    let message = arrow::Message {
        header,
        ..Default::default()
    };
    let body = planus::Builder::new().finish(&message, None).to_vec();
    BASE64_STANDARD.encode([&[0xFF; 4], &(body.len() as u32).to_le_bytes(), &body[..]].concat())
}

fn arrow_fields(sandbox: &Sandbox) -> Vec<arrow::Field> {
    use planus::ReadAsRoot;
    let bytes = BASE64_STANDARD
        .decode(stored(sandbox, "ARROW:schema").unwrap())
        .unwrap();
    let message = arrow::Message::try_from(arrow::MessageRef::read_as_root(&bytes[8..]).unwrap());
    let Some(arrow::MessageHeader::Schema(schema)) = message.unwrap().header else {
        panic!("the message is no schema");
    };
    schema.fields.unwrap()
}

#[test]
fn files_join_by_what_their_columns_mean() {
    let list = |repetition: &str, name: &str| {
        format!(
            "{repetition} group x (LIST) {{ repeated group list {{ {repetition} int32 {name}; }} }}"
        )
    };
    let one = |text| vec![(0, 1, text)];
    let sandbox = Sandbox::new();
    for (first, first_row, second, second_row, wanted) in [
        (
            "optional int64 x;",
            one("1"),
            "optional int32 X (INT_8);",
            one("-2"),
            Ok("1 -2"),
        ),
        (
            "optional int32 x (INT_8);",
            one("1"),
            "optional int64 x;",
            one("300"),
            Err("b:1: column \"x\" has a value that is lost"),
        ),
        (
            "optional int32 x;",
            one("1"),
            "optional int32 x (UINT_32);",
            one("-1"),
            Err("b:1: column \"x\" has a value that is lost"),
        ),
        (
            "optional int64 x;",
            vec![(0, 0, "")],
            "required int64 x;",
            vec![(0, 0, "2")],
            Ok("null 2"),
        ),
        (
            "optional int32 x (DECIMAL(9,2));",
            one("150"),
            "optional int64 x (DECIMAL(18,3));",
            one("-2500"),
            Ok("1.50 -2.50"),
        ),
        (
            "optional binary x (DECIMAL(30,2));",
            one("d"),
            "optional int32 x (DECIMAL(9,1));",
            one("-25"),
            Ok("1.00 -2.50"),
        ),
        (
            "optional int64 x (TIME(MICROS,false));",
            one("1"),
            "optional int32 x (TIME(MILLIS,false));",
            one("2"),
            Ok("00:00:00.000001 00:00:00.002000"),
        ),
        (
            "optional int64 x (TIMESTAMP(MILLIS,true));",
            one("1"),
            "optional int64 x (TIMESTAMP(MICROS,true));",
            one("2"),
            Err("in milliseconds"),
        ),
        (
            "optional int64 x (TIMESTAMP(MILLIS,true));",
            one("1"),
            "optional int64 x (TIMESTAMP(MILLIS,false));",
            one("2"),
            Err("b: column \"x\" has local timestamps here"),
        ),
        (
            "optional binary x (UTF8);",
            one("a"),
            "optional binary x (ENUM);",
            one("b"),
            Ok("\"a\" \"b\""),
        ),
        (
            "optional int32 x (UNKNOWN);",
            vec![(0, 0, "")],
            "required double x;",
            vec![(0, 0, "0.5")],
            Ok("null 0.5"),
        ),
        (
            &list("optional", "item"),
            vec![(0, 3, "1"), (1, 2, "")],
            &list("required", "element"),
            vec![(0, 1, "2"), (1, 1, "3")],
            Ok("[1, null] [2, 3]"),
        ),
        (
            &list("optional", "item"),
            vec![(0, 1, "")],
            "optional int32 x (UNKNOWN);",
            vec![(0, 0, "")],
            Ok("[] null"),
        ),
        (
            &list("required", "item"),
            vec![(0, 0, "")],
            &list("optional", "item"),
            vec![(0, 2, "")],
            Ok("[] [null]"),
        ),
        (
            &list("optional", "item"),
            vec![(0, 1, "")],
            "optional int32 x;",
            one("1"),
            Err("b: column \"x\" has other lists"),
        ),
    ] {
        sandbox.write("a", file(first, &[&first_row], &[]));
        sandbox.write("b", file(second, &[&second_row], &[]));
        sandbox.write("empty", file("optional boolean x;", &[], &[]));
        for args in ["a b", "empty a empty b --sort"] {
            let ran = sandbox.run(&format!("poker {args} -o out.parquet"));
            match wanted {
                Ok(values) => {
                    ran.ok();
                    assert_eq!(second_column(&sandbox).join(" "), values, "{second}");
                }
                Err(words) => drop(ran.exits(2).says(words)),
            }
        }
    }
}

#[test]
fn a_later_file_may_have_the_first_null() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a",
        file("required binary x (STRING);", &[&[(0, 0, "ann")]], &[]),
    );
    sandbox.write(
        "b",
        file("optional binary x (STRING);", &[&[(0, 0, "")]], &[]),
    );
    sandbox.write("c", format!("hand,x\n{PAIR},\n"));
    for files in ["a b", "a c"] {
        sandbox.run(&format!("poker {files} -o out.parquet")).ok();
        assert_eq!(second_column(&sandbox), ["\"ann\"", "null"]);
    }
    let ran = sandbox.shell("cat b | croupier poker a - -o out.parquet");
    ran.exits(2).says("stdin:1: column \"x\" has a null");
}

#[test]
fn arrows_types_count_when_files_join() {
    let sandbox = Sandbox::new();
    let write = |name, field, value, described| {
        sandbox.write(
            name,
            file(
                field,
                &[&[(0, 1, value)]],
                &[("ARROW:schema", &arrow_schema(described))],
            ),
        );
    };
    let duration = |unit| arrow::Field {
        type_: Some(arrow::Type::Duration(arrow::Duration { unit }.into())),
        ..Default::default()
    };
    write(
        "us",
        "optional int64 x;",
        "5",
        duration(arrow::TimeUnit::Microsecond),
    );
    write(
        "ms",
        "optional int64 x;",
        "5",
        duration(arrow::TimeUnit::Millisecond),
    );
    sandbox.run("poker us ms -o out.parquet").ok();
    assert_eq!(second_column(&sandbox), ["5", "5000"]);
    assert_eq!(arrow_fields(&sandbox)[4].name.as_deref(), Some("rank"));
    sandbox
        .run("poker ms us -o out.parquet")
        .exits(2)
        .says("durations in milliseconds");

    let date = arrow::Type::Date(
        arrow::Date {
            unit: arrow::DateUnit::Millisecond,
        }
        .into(),
    );
    let time = arrow::Type::Timestamp(Box::default());
    for (name, type_) in [("date", Some(date)), ("time", Some(time))] {
        write(
            name,
            "optional int64 x;",
            "5",
            arrow::Field {
                type_,
                ..Default::default()
            },
        );
    }
    sandbox
        .run("poker date time -o out.parquet")
        .exits(2)
        .says("integers that stand for dates");

    for name in ["ann", "bob"] {
        let values = arrow::KeyValue {
            key: Some("_PL_ENUM_VALUES2".into()),
            value: Some(format!("3;{name}")),
        };
        let described = arrow::Field {
            dictionary: Some(Box::default()),
            custom_metadata: Some(vec![values]),
            ..Default::default()
        };
        write(name, "optional binary x (STRING);", name, described);
    }
    for (files, is_enum) in [("ann ann", true), ("ann bob", false)] {
        sandbox.run(&format!("poker {files} -o out.parquet")).ok();
        assert_eq!(arrow_fields(&sandbox)[1].dictionary.is_some(), is_enum);
    }
}
