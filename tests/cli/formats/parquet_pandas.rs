//! The index and the column labels that pandas describes in a Parquet file's metadata.

use serde_json::{Value, json};

use super::parquet_files::{file, second_column, stored};
use crate::sandbox::Sandbox;

/// pandas' metadata for a frame with a range index.
fn pandas(name: Value, [start, stop, step]: [i64; 3]) -> String {
    let range = json!({"kind": "range", "name": name, "start": start, "stop": stop, "step": step});
    json!({"index_columns": [range], "columns": []}).to_string()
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
