//! What holds for every format, in and out.

mod parquet;
mod parquet_cells;
mod parquet_copies;
mod parquet_files;
mod parquet_joins;
mod parquet_pandas;
mod partitions;
mod run_zips;
pub mod tables;
mod workbook_files;
mod workbooks;

use crate::sandbox::{EULER_EXAMPLE, SMALL_LINK, Sandbox, croupier, numbered_hands, states};
use tables::{Cells, from_delimited, read, written};

const INPUTS: [&str; 7] = ["csv", "tsv", "jsonl", "json", "parquet", "xlsx", "ods"];
const OUTPUTS: [&str; 5] = ["csv", "tsv", "jsonl", "json", "parquet"];

fn table(text: &str) -> Cells {
    from_delimited(text, b',')
}

/// A command's sample input with a column of notes, and one row that has only a note.
fn sample(command: &str) -> Cells {
    let mut rows = match command {
        "kakuro" => table(&format!("id,puzzle\n1,\"{EULER_EXAMPLE}\"\n2,{SMALL_LINK}")),
        "equity" => table("p1,p2,board\nAhKh,QsQd,2h7h9c\n2c2d,AsKs,3c4c5c6d"),
        _ => table(
            &croupier(&format!("generate {command} --count 200"), "")
                .ok()
                .out,
        ),
    };
    rows.push(vec![String::new(); rows[0].len()]);
    let notes = ["say \"a,b\" \\ <é>", "", "two\nlines"].into_iter().cycle();
    for (row, note) in rows.iter_mut().zip(["note"].into_iter().chain(notes)) {
        row.push(note.into());
    }
    *rows.last_mut().unwrap().last_mut().unwrap() = "sat down late".into();
    rows
}

#[test]
fn one_table_gets_the_same_results_in_every_pair_of_formats() {
    let sandbox = Sandbox::new();
    for args in [
        "poker --explain",
        "poker --sort --expect class=id",
        "showdown --explain",
        "equity",
        "mahjong",
        "riichi --explain",
        "shanten",
        "kakuro",
    ] {
        let input = sample(args.split(' ').next().unwrap());
        let plain = sandbox
            .pipe(&format!("{args} --totals wanted"), written(&input, "csv"))
            .exits(1);
        let mut wanted = table(&plain.out);
        let names = wanted.remove(0);
        for (from, to) in INPUTS.iter().flat_map(|from| OUTPUTS.map(|to| (from, to))) {
            let ran = sandbox
                .write("in", written(&input, from))
                .run(&format!("{args} in -q -o out.{to} --totals totals"));
            assert!(
                ran.code == 1 && !ran.err.contains("warning"),
                "{args}, {from} to {to}: {}",
                ran.err
            );
            assert_eq!(
                read(&sandbox.path(&format!("out.{to}")), &names),
                wanted,
                "{args}, {from} to {to}"
            );
            assert_eq!(sandbox.read("totals"), sandbox.read("wanted"));
        }
    }
}

#[test]
fn large_tables_go_through_pages_pipes_archives_and_shards() {
    let (sandbox, text) = (Sandbox::new(), numbered_hands(40_000));
    let whole = croupier("poker", &text).ok().out;
    for ending in ["jsonl", "json", "parquet"] {
        sandbox.write("in", written(&table(&text), ending));
        assert_eq!(
            sandbox.shell("gzip <in | croupier poker").ok().out,
            whole,
            "{ending}"
        );
        let part = |number| {
            sandbox
                .run(&format!("poker in --shard {number}/3"))
                .ok()
                .out
        };
        let parts = [1, 2, 3].map(part);
        assert!(
            parts.concat() == whole && parts.iter().all(|part| part.len() > whole.len() / 4),
            "{ending}"
        );

        sandbox
            .pipe(&format!("poker -o out.{ending}.gz"), &text)
            .ok();
        sandbox.shell(&format!("gunzip -f out.{ending}.gz")).ok();
        let wanted = table(&whole);
        assert!(
            read(&sandbox.path(&format!("out.{ending}")), &wanted[0]) == wanted[1..],
            "{ending}"
        );
    }
}

#[test]
fn the_ending_chooses_the_format_unless_a_flag_does() {
    let sandbox = Sandbox::new();
    for (args, start) in [
        ("-o a.TSV", "note\thand\t"),
        (
            "-o a.ndjson",
            r#"{"note":"=1","hand":"AsKsQsJsTs","category":"Royal Straight Flush","class":9,"rank":1,"error":null}"#,
        ),
        ("-o a.json", "[\n{"),
        ("-o a.txt --output-format jsonl", "{"),
        ("-o a.out --output-format csv --no-header", "'=1,"),
        ("-o a.csv --output-delimiter ;", "note;hand;"),
        ("-o a.csv --output-format tsv", "note\thand\t"),
        ("-o a.tsv --output-delimiter tab", "note\thand\t"),
    ] {
        sandbox
            .pipe(&format!("poker {args}"), "note,hand\n=1,AsKsQsJsTs\n")
            .ok();
        let written = sandbox.read(args.split(' ').nth(1).unwrap());
        assert!(written.starts_with(start), "{args}: {written}");
    }

    sandbox
        .run("poker --output-format json --output-delimiter ;")
        .exits(2)
        .says("no delimiter");
    assert_eq!(sandbox.run("poker --output-format json").ok().out, "[]\n");
}

#[test]
fn generated_parquet_has_the_rows_of_generated_csv() {
    let sandbox = Sandbox::new();
    sandbox
        .run("generate mahjong --count 5000 -o made.parquet")
        .ok();
    let made = sandbox.run("generate mahjong --count 5000").ok();
    assert_eq!(
        sandbox.run("mahjong made.parquet").ok().column("hand"),
        made.column("hand")
    );
}

#[test]
fn files_of_any_formats_make_one_output() {
    let (sandbox, hands) = (Sandbox::new(), table(&numbered_hands(100)));
    for ending in INPUTS {
        sandbox.write(ending, written(&hands, ending));
    }
    let wanted = table(
        &sandbox
            .run(&format!("poker {}", ["csv"; 8].join(" ")))
            .ok()
            .out,
    );
    for to in OUTPUTS {
        sandbox
            .run(&format!("poker parquet {} -o out.{to}", INPUTS.join(" ")))
            .ok();
        assert_eq!(
            read(&sandbox.path(&format!("out.{to}")), &wanted[0]),
            wanted[1..],
            "{to}"
        );
    }
}

#[test]
fn run_treats_every_ending_alike() {
    let budget = table("item,cost\nchairs,120\nlamps,45");
    for ending in ["csv", "json", "jsonl", "ods", "parquet", "xlsx"] {
        let (sandbox, hands) = (Sandbox::new(), written(&table(&numbered_hands(3)), ending));
        let files = [
            ("README", b"About these files".to_vec(), "ignored"),
            ("damaged", b"PK\x03\x04 and no more".to_vec(), "failed"),
            ("empty", written(&table("id,hand"), ending), "done"),
            ("foreign", written(&budget, ending), "failed"),
            ("hands", hands, "done"),
            ("~$hands", b"Excel's lock".to_vec(), "ignored"),
        ];
        for (stem, bytes, _) in &files {
            sandbox.write(&format!("inputs/{stem}.{ending}"), bytes);
        }
        sandbox.run("run -q").exits(2);
        let wanted = files.map(|(stem, _, state)| format!("{stem}.{ending} {state}"));
        assert_eq!(states(&sandbox), wanted);
    }
}

#[test]
fn outputs_keep_the_endings_of_other_formats_and_are_never_shared() {
    let (sandbox, hands) = (Sandbox::new(), table(&numbered_hands(3)));
    for name in ["a.csv", "a.ods", "a.ods.csv", "a.parquet"] {
        let ending = name.rsplit('.').next().unwrap();
        sandbox.write(&format!("inputs/{name}"), written(&hands, ending));
    }
    sandbox
        .run("run -q")
        .exits(2)
        .says("a.ods would share the output outputs/a.ods.results.csv with a.ods.csv")
        .says("a.ods.csv would share the output outputs/a.ods.results.csv with a.ods;");
    let wanted = "a.csv done,a.ods failed,a.ods.csv failed,a.parquet done";
    assert_eq!(states(&sandbox).join(","), wanted);
    assert_eq!(
        sandbox.read("outputs/a.parquet.results.csv"),
        sandbox.read("outputs/a.results.csv")
    );

    let job =
        "exclude = ['*.ods']\n[[job]]\nfiles = '*'\nargs = ['poker', '--output-format', 'jsonl']";
    sandbox.write("inputs/croupier.toml", job).run("run").ok();
    let results = sandbox.read("outputs/a.parquet.results.jsonl");
    assert!(results.starts_with(r#"{"id":"0","hand""#), "{results}");
}
