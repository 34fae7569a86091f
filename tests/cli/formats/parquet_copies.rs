//! What goes from Parquet to Parquet unread: large cells, columns without items, and metadata.

use parquet::basic::ColumnOrder;
use serde_json::json;

use super::parquet_files::{Entries, file, footer, stored};
use super::tables::parquet_rows;
use crate::sandbox::Sandbox;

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
