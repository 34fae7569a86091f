//! Parquet of any types and encodings, whole and damaged.

use parquet::basic::{Compression, Encoding};
use parquet::file::properties::{WriterProperties, WriterVersion};
use rand::{RngExt, SeedableRng};

use super::tables::{Leaves, parquet, parquet_rows};
use crate::sandbox::Sandbox;

const FIELDS: &str = "required int64 id; optional int32 day (DATE); optional boolean seen;
    required binary hole (STRING);
    optional group board (LIST) { repeated group list { optional binary element (STRING); } }
    optional group extra { optional int64 net (DECIMAL(9,2)); repeated double odds; }
    optional group tags (MAP) { repeated group key_value { required binary key (STRING); optional int32 value; } }";
const ROWS: usize = 3000;

/// Three kinds of row in turn: full, with empty lists, and with nulls.
fn row(id: usize) -> Leaves {
    let one = |def: i16, text: &str| vec![(0, def, text.to_owned())];
    let list = |def: i16, texts: &str| {
        Vec::from_iter(
            texts
                .split(' ')
                .enumerate()
                .map(|(at, text)| ((at > 0).into(), def, text.into())),
        )
    };
    let rest = match id % 3 {
        0 => [
            one(1, "19783"),
            one(1, "true"),
            one(0, "AsKs"),
            list(3, "Qs Js Ts"),
            one(2, "-5"),
            list(2, "0.5 2"),
            list(2, "a b"),
            vec![(0, 3, "1".into()), (1, 2, String::new())],
        ],
        1 => [
            one(0, ""),
            one(1, "false"),
            one(0, "2h2d"),
            list(3, "5c 9s Kd"),
            one(1, ""),
            one(1, ""),
            one(1, ""),
            one(1, ""),
        ],
        _ => [
            one(0, ""),
            one(0, ""),
            one(0, "7c8c"),
            list(3, "9h Ts Js 2d"),
            one(0, ""),
            one(0, ""),
            one(0, ""),
            one(0, ""),
        ],
    };
    [one(0, &id.to_string())].into_iter().chain(rest).collect()
}

/// The same rows in each way to store them.
fn files() -> [Vec<u8>; 5] {
    let (rows, small_pages) = (Vec::from_iter((0..ROWS).map(row)), || {
        WriterProperties::builder()
            .set_write_batch_size(40)
            .set_data_page_row_count_limit(100)
    });
    let second = || small_pages().set_writer_version(WriterVersion::PARQUET_2_0);
    [
        (ROWS, small_pages().set_dictionary_enabled(false)),
        (
            ROWS,
            small_pages()
                .set_dictionary_page_size_limit(500)
                .set_compression(Compression::SNAPPY),
        ),
        (
            7,
            WriterProperties::builder().set_compression(Compression::LZ4_RAW),
        ),
        (
            1700,
            second()
                .set_dictionary_page_size_limit(500)
                .set_compression(Compression::ZSTD(Default::default())),
        ),
        (
            ROWS,
            second()
                .set_dictionary_enabled(false)
                .set_column_encoding("hole".into(), Encoding::DELTA_LENGTH_BYTE_ARRAY)
                .set_compression(Compression::GZIP(Default::default())),
        ),
    ]
    .map(|(group_rows, properties)| parquet(FIELDS, &rows, group_rows, properties.build()))
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let starts = [
        r#""day":"2024-03-01","seen":true,"hole":"AsKs","board":["Qs","Js","Ts"],"extra":{"net":-0.05,"odds":[0.5,2.0]},"tags":{"a":1,"b":null},"category":"Royal"#,
        r#""day":null,"seen":false,"hole":"2h2d","board":["5c","9s","Kd"],"extra":{"net":null,"odds":[]},"tags":{},"category":"Pair"#,
        r#""day":null,"seen":null,"hole":"7c8c","board":["9h","Ts","Js","2d"],"extra":null,"tags":null,"category":"Straight"#,
    ];
    let sandbox = Sandbox::new();
    for file in files() {
        sandbox.write("in", file);
        let part = |number| {
            sandbox
                .run(&format!(
                    "poker in --output-format jsonl --shard {number}/7"
                ))
                .ok()
                .out
        };
        let out = String::from_iter((1..=7).map(part));
        assert_eq!(out.lines().count(), ROWS);
        for (id, line) in out.lines().enumerate() {
            assert!(
                line.starts_with(&format!("{{\"id\":{id},{}", starts[id % 3])),
                "{line}"
            );
        }
        assert_eq!(
            sandbox.run("poker in").ok().column("tags")[..3],
            [r#"{"a":1,"b":null}"#, "{}", ""]
        );
    }
}

#[test]
fn copied_columns_keep_their_types_and_values_in_any_order() {
    let sandbox = Sandbox::new();
    let by_rank = [0, 2, 1]
        .into_iter()
        .flat_map(|kind| (kind..ROWS).step_by(3));
    for file in files() {
        let input = parquet_rows(&sandbox.write("in", &file).path("in"));
        for (args, ids) in [
            ("--shard 2/3", Vec::from_iter(1000..2000)),
            ("--sort", by_rank.clone().collect()),
            ("", Vec::from_iter(0..ROWS)),
        ] {
            sandbox.run(&format!("poker in -o out.parquet {args}")).ok();
            let output = parquet_rows(&sandbox.path("out.parquet"));
            assert_eq!(output.len(), ids.len());
            for (row, id) in output.iter().zip(ids) {
                assert!(
                    row.get_column_iter()
                        .take(7)
                        .eq(input[id].get_column_iter()),
                    "{args}: {row}"
                );
                assert!(
                    row.to_string()
                        .contains(["rank: 1,", "rank: 6048,", "class: 4,"][id % 3]),
                    "{args}: {row}"
                );
            }
        }
        // The last run spliced the chunks, so the output starts with the bytes of the input.
        let spliced = std::fs::read(sandbox.path("out.parquet")).unwrap();
        assert_eq!(spliced[..60], file[..60]);
    }
}

#[test]
fn a_column_that_is_only_guarded_is_still_decoded() {
    let row = |id: usize| {
        vec![
            vec![(0, 0, "AsKsQsJsTs".into())],
            vec![(0, (id == 2000).into(), "2c2d".into())],
        ]
    };
    let rows = Vec::from_iter((0..ROWS).map(row));
    let file = parquet(
        "required binary hand (STRING); optional binary more (STRING);",
        &rows,
        500,
        Default::default(),
    );
    let sandbox = Sandbox::new();
    sandbox
        .write("in", file)
        .run("poker in -o out.parquet")
        .exits(1)
        .says("in:2001: column \"more\" is not read, but holds");
    sandbox
        .write("other.csv", "hand,more\nAsKsQsJsTs,")
        .run("poker other.csv in -o out.parquet")
        .exits(1);
    assert_eq!(parquet_rows(&sandbox.path("out.parquet")).len(), 1 + ROWS);
}

#[test]
fn damage_is_an_error_with_the_files_name() {
    let (sandbox, files) = (Sandbox::new(), files());
    let (rng, mut refused) = (&mut rand_pcg::Pcg64Mcg::seed_from_u64(1), 0);
    for case in 0..150 {
        let mut file = files[case % files.len()].clone();
        let (at, is_cut) = (rng.random_range(8..file.len()), case % 7 == 0);
        file[at..]
            .iter_mut()
            .take(rng.random_range(1..300))
            .for_each(|byte| *byte = rng.random());
        file.truncate(if is_cut { at } else { file.len() });
        let out = ["out.csv", "out.parquet"][case % 2];
        let ran = sandbox
            .write("in", file)
            .write(out, "old")
            .run(&format!("poker in -o {out}"));
        assert!(
            !ran.err.contains("panicked") && (ran.code == 2 || !is_cut),
            "{case}: {}",
            ran.err
        );
        if ran.code == 2 {
            assert!(
                ran.err.contains(" in:") && sandbox.read(out) == "old",
                "{case}: {}",
                ran.err
            );
            refused += 1;
        }
    }
    assert!(refused > 75, "{refused}");
}
