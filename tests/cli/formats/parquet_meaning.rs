//! Parquet keeps its meaning: pandas' index and labels, joined types, large cells and metadata.

use std::fs::File;

use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::basic::ColumnOrder;
use parquet::file::metadata::{FileMetaData, KeyValue, ParquetMetaDataReader};
use parquet::file::properties::WriterProperties;
use polars_arrow_format::ipc::{self as arrow, planus};
use serde_json::{Value, json};

use super::tables::{Leaves, parquet, parquet_rows};
use crate::sandbox::Sandbox;

const PAIR: &str = "2h2d5c9sKd";
const ROYAL: &str = "AsKsQsJsTs";

/// The levels and the value of each entry that one leaf has in a row.
type Entries<'a> = &'a [(i16, i16, &'a str)];

/// A file with a column of hands, in which every second is the best, and perhaps one more leaf.
fn file(field: &str, rows: &[Entries], pairs: &[(&str, &str)]) -> Vec<u8> {
    let row = |(entries, hand): (&Entries, &str)| -> Leaves {
        let entries = entries
            .iter()
            .map(|&(rep, def, text)| (rep, def, text.into()));
        vec![vec![(0, 1, hand.into())], entries.collect()]
    };
    let rows = Vec::from_iter(rows.iter().zip([PAIR, ROYAL].into_iter().cycle()).map(row));
    let pairs = pairs
        .iter()
        .map(|&(key, value)| KeyValue::new(key.into(), value.to_owned()));
    let properties = WriterProperties::builder().set_key_value_metadata(Some(pairs.collect()));
    parquet(
        &format!("optional binary hand (STRING); {field}"),
        &rows,
        3,
        properties.build(),
    )
}

fn footer(sandbox: &Sandbox) -> FileMetaData {
    let file = File::open(sandbox.path("out.parquet")).unwrap();
    let metadata = ParquetMetaDataReader::new()
        .parse_and_finish(&file)
        .unwrap();
    metadata.file_metadata().clone()
}

fn stored(sandbox: &Sandbox, key: &str) -> Option<String> {
    let pairs = footer(sandbox).key_value_metadata()?.clone();
    pairs.into_iter().find(|pair| pair.key == key)?.value
}

/// The second column of the output, as the parquet crate reads it.
fn second_column(sandbox: &Sandbox) -> Vec<String> {
    let rows = parquet_rows(&sandbox.path("out.parquet")).into_iter();
    rows.map(|row| row.into_columns()[1].1.to_string())
        .collect()
}

fn pandas(name: Value, [start, stop, step]: [i64; 3]) -> String {
    let range = json!({"kind": "range", "name": name, "start": start, "stop": stop, "step": step});
    json!({"index_columns": [range], "columns": []}).to_string()
}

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
fn a_range_index_is_a_column_unless_it_only_counts_the_rows() {
    let (sandbox, rows) = (Sandbox::new(), [&[][..]; 4]);
    let write =
        |name, range| sandbox.write("in", file("", &rows, &[("pandas", &pandas(name, range))]));
    for (label, name) in [
        (json!("deal"), "deal"),
        (json!(null), "__index_level_0__"),
        (json!("hand"), "__index_level_0__"),
    ] {
        let ran = write(label.clone(), [10, 0, -3]).run("poker in").ok();
        assert_eq!(ran.column(name), ["10", "7", "4", "1"]);
        for (args, ids) in [
            ("", "10 7 4 1"),
            ("--sort", "7 1 10 4"),
            ("--shard 2/2", "4 1"),
            ("in", "10 7 4 1 10 7 4 1"),
        ] {
            sandbox.run(&format!("poker in {args} -o out.parquet")).ok();
            assert_eq!(second_column(&sandbox).join(" "), ids);
            let described: Value = stored(&sandbox, "pandas").unwrap().parse().unwrap();
            assert_eq!(described["index_columns"], json!([name]));
            assert_eq!(described["columns"][0]["name"], label);
        }
    }
    for (label, range) in [(json!(null), [0, 4, 1]), (json!("stale"), [0, 9, 1])] {
        assert!(
            write(label, range)
                .run("poker in")
                .ok()
                .out
                .starts_with("hand,category,")
        );
    }
}

#[test]
fn a_partition_follows_the_index_and_is_text_to_pandas() {
    let mut described: Value = pandas(json!("deal"), [5, 7, 1]).parse().unwrap();
    described["columns"] = json!([{"name": "year", "field_name": "year", "numpy_type": "Int64"}]);
    let part = file("", &[&[], &[]], &[("pandas", &described.to_string())]);
    let sandbox = Sandbox::new();
    sandbox.write("year=2024/in", part);
    sandbox.run("poker year=2024/in -o out.parquet").ok();
    assert_eq!(second_column(&sandbox), ["5", "6"]);
    let described: Value = stored(&sandbox, "pandas").unwrap().parse().unwrap();
    assert_eq!(described["columns"][0]["numpy_type"], "object");
}

#[test]
fn the_slices_of_a_frame_join_and_keep_their_index() {
    let sandbox = Sandbox::new();
    for (name, start) in [("first", 0), ("second", 2)] {
        let described = pandas(json!(null), [start, start + 2, 1]);
        sandbox.write(name, file("", &[&[], &[]], &[("pandas", &described)]));
    }
    let described = json!({"index_columns": ["__index_level_0__"], "columns": []}).to_string();
    let index = "optional int64 __index_level_0__;";
    sandbox.write(
        "filtered",
        file(index, &[&[(0, 1, "7")]], &[("pandas", &described)]),
    );
    for (files, ids) in [
        ("first second", "0 1 2 3"),
        ("second first", "2 3 0 1"),
        ("first filtered", "0 1 7"),
    ] {
        let ran = sandbox.run(&format!("poker {files}")).ok();
        assert_eq!(ran.column("__index_level_0__").join(" "), ids);
        sandbox.run(&format!("poker {files} -o out.parquet")).ok();
        assert_eq!(second_column(&sandbox).join(" "), ids);
    }
}

#[test]
fn the_labels_of_pandas_columns_admit_the_results() {
    let sandbox = Sandbox::new();
    let scored = |levels: usize, label: &str| -> Value {
        let level = json!({"pandas_type": "int64", "numpy_type": "int64"});
        let described =
            json!({"column_indexes": vec![level; levels], "columns": [{"name": label}]});
        let file = file("", &[&[]], &[("pandas", &described.to_string())]);
        sandbox
            .write("in", file)
            .run("poker in -o out.parquet")
            .ok();
        stored(&sandbox, "pandas").unwrap().parse().unwrap()
    };
    let numbered = scored(1, "0");
    assert_eq!(numbered["column_indexes"][0]["numpy_type"], "object");
    assert_eq!(numbered["columns"][0]["name"], 0);
    assert_eq!(
        scored(2, "('1', '2')")["columns"][3]["name"],
        "(\"rank\", '')"
    );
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

#[test]
fn a_large_cell_that_is_only_copied_is_not_limited() {
    let (sandbox, large) = (Sandbox::new(), "z".repeat(2 << 20));
    let (short, long): (Entries, Entries) = (&[(0, 1, "hi")], &[(0, 1, &large)]);
    for rows in [vec![long], [vec![short; 1002], vec![long]].concat()] {
        sandbox.write("in", file("optional binary picture;", &rows, &[]));
        for args in ["", "--sort"] {
            sandbox.run(&format!("poker in -o out.parquet {args}")).ok();
            let last = parquet_rows(&sandbox.path("out.parquet")).pop().unwrap();
            assert!(
                parquet::record::RowAccessor::get_bytes(&last, 1)
                    .unwrap()
                    .data()
                    == large.as_bytes()
            );
        }
        sandbox
            .run("poker in -o out.csv")
            .exits(2)
            .says("limit of 1 MiB");
    }
}

#[test]
fn a_column_without_items_is_not_decoded() {
    let vector = Vec::from_iter((0..768).map(|at| ((at > 0).into(), 1, "0.25")));
    let last: Entries = &[(0, 1, "0.75")];
    let mut bytes = file(
        "repeated double vector;",
        &[vec![&vector[..]; 300], vec![last]].concat(),
        &[],
    );
    // The last row group's dictionary lies before its data page, which starts with its levels.
    let value = memchr::memmem::find(&bytes, &0.75f64.to_le_bytes()).unwrap();
    let levels = value + memchr::memmem::find(&bytes[value..], &[2, 0, 0, 0]).unwrap();
    bytes[levels] = 0xFF;
    let sandbox = Sandbox::new();
    sandbox
        .write("in", bytes)
        .run("poker in -o out.parquet")
        .ok();
    sandbox.run("poker in -o out.csv").exits(2).says("damaged");
}

#[test]
fn metadata_is_kept_while_it_is_true() {
    let (sandbox, spark) = (Sandbox::new(), "org.apache.spark.sql.parquet.row.metadata");
    for name in ["a", "b"] {
        let geo = json!({"columns": {"x": {"bbox": [name], "crs": null}}}).to_string();
        let pairs = [
            ("licence", "CC BY"),
            ("source", name),
            (spark, "{}"),
            ("geo", &geo),
        ];
        sandbox.write(name, file("", &[&[]], &pairs));
    }
    for (args, source) in [("a", Some("a")), ("a --sort", Some("a")), ("a b", None)] {
        sandbox.run(&format!("poker {args} -o out.parquet")).ok();
        let kept = ["licence", "source", spark].map(|key| stored(&sandbox, key));
        assert_eq!(
            kept.each_ref().map(Option::as_deref),
            [Some("CC BY"), source, None]
        );
        assert_eq!(
            stored(&sandbox, "geo").unwrap().contains("bbox"),
            source.is_some()
        );
    }
}

#[test]
fn statistics_of_floats_are_in_the_order_that_every_reader_knows() {
    let sandbox = Sandbox::new();
    sandbox.write("in", file("optional double x;", &[&[(0, 1, "0.5")]], &[]));
    sandbox.run("poker in -o out.parquet").ok();
    let orders = footer(&sandbox).column_orders().unwrap().clone();
    let is_old = |order: &ColumnOrder| matches!(order, ColumnOrder::TYPE_DEFINED_ORDER(_));
    assert!(orders.len() == 6 && orders.iter().all(is_old));
}
