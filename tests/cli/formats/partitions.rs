//! The columns of a path, in every pair of formats and in the folders that other tools write.

use super::tables::{read, written};
use super::{INPUTS, OUTPUTS, sample, table};
use crate::sandbox::{Sandbox, croupier};

#[test]
fn the_columns_of_a_path_give_what_they_would_in_the_file() {
    let (sandbox, file) = (Sandbox::new(), "club=Le%20%22Pub%22/day=/in");
    for args in ["poker", "poker --sort", "showdown", "discard"] {
        let command = args.split(' ').next().unwrap();
        let input = sample(&command.replace("discard", "riichi"));
        let mut whole = input.clone();
        whole[0].extend(["club", "day", "source"].map(String::from));
        for row in &mut whole[1..] {
            row.extend(["Le \"Pub\"", "", file].map(String::from));
        }
        let mut wanted = table(&croupier(args, written(&whole, "csv")).exits(1).out);
        let names = wanted.remove(0);
        for (from, to) in INPUTS.iter().flat_map(|from| OUTPUTS.map(|to| (from, to))) {
            sandbox.write(file, written(&input, from));
            let ran = sandbox.run(&format!("{args} {file} --file-column source -o out.{to}"));
            assert_eq!(ran.code, 1, "{args}, {from} to {to}: {}", ran.err);
            let found = read(&sandbox.path(&format!("out.{to}")), &names);
            assert!(found == wanted, "{args}, {from} to {to}");
        }
    }
}

#[test]
fn each_part_may_be_a_group_in_any_format() {
    let (sandbox, mut files) = (Sandbox::new(), String::new());
    for ending in INPUTS {
        let seats = table("hand\n2h2d5c9sKd\nAsKsQsJsTs");
        sandbox.write(&format!("deal={ending}/a"), written(&seats, ending));
        files += &format!(" deal={ending}/a");
    }
    let args = format!("showdown --group deal{files}");
    let ran = sandbox.run(&args).ok();
    let wanted = INPUTS.map(|ending| [format!("{ending} 2"), format!("{ending} 1")]);
    assert_eq!(ran.joined(["deal", "place"], " "), wanted.as_flattened());
    sandbox.run(&format!("{args} -o out.parquet")).ok();
    let rows = table(&ran.out);
    assert_eq!(read(&sandbox.path("out.parquet"), &rows[0]), rows[1..]);
}

#[test]
fn folders_are_read_as_polars_pyarrow_and_duckdb_write_them() {
    let values = ["a b/c=d%", "", "", "é+x"];
    let (odd, null) = ("a%20b%2Fc%3Dd%25", "__HIVE_DEFAULT_PARTITION__");
    for (key, accented, name, keeps_key) in [
        ("my_key", "%C3%A9+x", "00000000.parquet", true),
        ("my%5Fkey", "%C3%A9%2Bx", "008a77c1-0.parquet", false),
        ("my%5Fkey", "%C3%A9%2Bx", "data_0.parquet", false),
    ] {
        let (sandbox, mut files) = (Sandbox::new(), String::new());
        for (value, folder) in values.iter().zip([odd, "", null, accented]) {
            let mut part = table(&format!("hand,my_key\nAsKsQsJsTs,{value}"));
            part.iter_mut()
                .for_each(|row| row.truncate(1 + usize::from(keeps_key)));
            let file = format!(" set/{key}={folder}/{name}");
            sandbox.write(file.trim(), written(&part, "parquet"));
            files += &file;
        }
        sandbox.run(&format!("poker{files} -o out.parquet")).ok();
        let names = table("hand,my_key,category,class,rank,error").remove(0);
        let rows = read(&sandbox.path("out.parquet"), &names);
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row[1])), values);
    }
}

#[test]
fn a_shard_without_rows_has_the_types_of_the_first_part_with_rows() {
    use ::parquet::file::reader::{FileReader, SerializedFileReader};

    let sandbox = Sandbox::new();
    let texts = table("hand,category,class,rank,error\nAsKsQsJsTs,a,b,c,d");
    sandbox.write("set/2", written(&texts, "parquet"));
    sandbox.pipe("poker -o set/1.parquet", "hand\n").ok();
    let types = |flag: &str| {
        sandbox.run(&format!("poker set -o out.parquet{flag}")).ok();
        let file = std::fs::File::open(sandbox.path("out.parquet")).unwrap();
        let file = SerializedFileReader::new(file).unwrap();
        let leaves = file.metadata().file_metadata().schema_descr().columns();
        Vec::from_iter(leaves.iter().map(|leaf| leaf.physical_type()))
    };
    let empty = types(" --shard 99/99");
    assert_eq!(empty[..5], [::parquet::basic::Type::BYTE_ARRAY; 5]);
    assert_eq!(empty, types(""));
}
