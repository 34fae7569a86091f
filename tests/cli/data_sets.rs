//! Which files of a folder or a zip are read, and what is refused.

use std::io::{Cursor, Write};

use zip::CompressionMethod::{Deflated, Stored};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::sandbox::{SMALL_LINE, Sandbox, gzip, numbered_hands};

const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

type Files<'a> = [(&'a str, Vec<u8>)];

fn part(id: &str) -> Vec<u8> {
    format!("id,hand\n{id},AsKsQsJsTs\n").into()
}

fn zip_with(options: SimpleFileOptions, files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, options).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn stored(files: &Files) -> Vec<u8> {
    zip_with(
        SimpleFileOptions::default().compression_method(Stored),
        files,
    )
}

/// The files as the folder `set`, and as `set.zip` in zip64.
fn both(files: &Files) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, content) in files {
        sandbox.write(&format!("set/{name}"), content);
    }
    let options = SimpleFileOptions::default().compression_method(Deflated);
    sandbox.write("set.zip", zip_with(options.large_file(true), files));
    sandbox
}

#[track_caller]
fn ids(sandbox: &Sandbox, args: &str) -> String {
    sandbox
        .run(&format!("poker {args}"))
        .ok()
        .column("id")
        .join(" ")
}

fn place_of(zip: &[u8], bytes: &[u8]) -> usize {
    memchr::memmem::rfind(zip, bytes).unwrap()
}

#[test]
fn parts_are_read_in_natural_order_whatever_their_format() {
    let sandbox = both(&[
        ("b", part("6")),
        ("a.csv", part("5")),
        ("a/part-10.csv.gz", gzip(&part("3"))),
        ("a/part-11.zst", zstd::encode_all(&*part("4"), 0).unwrap()),
        ("a/part-9.csv", Vec::new()),
        (
            "a/part-2.jsonl",
            br#"{"id":"2","hand":"AsKsQsJsTs"}"#.into(),
        ),
        ("a/part-01.csv", part("1")),
    ]);
    for set in ["set", "set/", "set.zip"] {
        assert_eq!(ids(&sandbox, set), "1 2 3 4 5 6", "{set}");
    }
}

#[test]
fn notes_pictures_and_excluded_files_are_passed_over() {
    let note = || Vec::from("No hands here\n");
    let document = stored(&[("[Content_Types].xml", note())]);
    let sandbox = both(&[
        ("a.csv", part("1")),
        ("license-holders.csv", part("2")),
        ("_temporary/0/a.csv", part("no")),
        ("b/.a.csv.crc", note()),
        ("b/Readme.txt", note()),
        ("LICENSE-MIT", note()),
        ("croupier.toml", "exclude = []".into()),
        ("~$a.xlsx", vec![1; 165]),
        ("logo.csv", PICTURE.into()),
        ("Thumbs.db", b"\xD0\xCF\x11\xE0".into()),
        ("notes.docx", document),
        ("old/c.csv", part("no")),
    ]);
    for set in ["set", "set.zip"] {
        assert_eq!(ids(&sandbox, &format!("{set} --exclude OLD")), "1 2");
        let out = sandbox
            .run(&format!("inspect {set} --exclude old"))
            .ok()
            .out;
        for line in [
            "parts      2\n".to_owned(),
            format!("part       {set}/a.csv\n"),
            format!("{set}/_temporary/0/a.csv: a name that starts with . or _\n"),
            format!("{set}/b/Readme.txt: a README\n"),
            format!("{set}/logo.csv: a picture\n"),
            format!("{set}/old/c.csv: matched by --exclude\n"),
            "croupier poker\n".to_owned(),
        ] {
            assert!(out.contains(&line), "{line} is not in {out}");
        }
        assert_eq!(out.matches("  passed ").count(), 10);
    }
    assert_eq!(ids(&sandbox, "set/_temporary"), "no");
}

#[test]
fn a_table_that_looks_binary_is_not_passed_over() {
    let wide = part("2").into_iter().flat_map(|byte| [byte, 0]);
    let sandbox = both(&[("a.csv", part("1")), ("b.csv", wide.collect())]);
    for set in ["set", "set.zip"] {
        let ran = sandbox.run(&format!("poker {set}")).exits(2);
        ran.says(&format!("{set}/b.csv")).says("--encoding");
    }
}

#[test]
fn a_set_without_parts_is_refused() {
    let sandbox = both(&[("_SUCCESS", Vec::new()), ("logo.png", PICTURE.into())]);
    sandbox.write("empty.zip", stored(&[]));
    for set in ["set", "set.zip", "empty.zip"] {
        let ran = sandbox.run(&format!("poker {set}")).exits(2);
        ran.says(&format!("{set} holds no file to read"));
    }
}

#[test]
fn a_zip_is_opened_in_a_folder_but_not_in_a_zip_or_a_pipe() {
    let inner = stored(&[("x.csv", part("2")), ("y.csv", part("no"))]);
    let sandbox = both(&[("a.csv", part("1")), ("b.dat", inner), ("c.csv", part("3"))]);
    assert_eq!(ids(&sandbox, "set --exclude b.dat/y.csv"), "1 2 3");
    assert_eq!(ids(&sandbox, "set.zip --exclude b.dat"), "1 3");
    let nested = sandbox.run("poker set.zip").exits(2);
    nested.says("set.zip/b.dat").says("unzip it");
    let piped = sandbox.shell("cat set.zip | croupier poker");
    piped.exits(2).says("unzip it");
}

#[test]
fn a_members_name_is_only_a_name() {
    let sandbox = Sandbox::new();
    let names = ["../1.csv", "./2.csv", "/3.csv", "4\\a.csv", "4\\_b.csv"];
    let files = names.map(|name| (name, part(&name.replace('\\', "|"))));
    sandbox.write("in/set.zip", stored(&files));
    assert_eq!(
        ids(&sandbox, "in/set.zip"),
        "../1.csv ./2.csv /3.csv 4|a.csv"
    );
    assert_eq!(
        [sandbox.list(""), sandbox.list("in")],
        [["in"], ["set.zip"]]
    );
}

#[test]
fn a_broken_zip_is_named_and_leaves_the_output() {
    let picture = [PICTURE, &[7; 100_000], b"IEND"].concat();
    let hands = numbered_hands(20_000).into();
    let whole = stored(&[("a.csv", hands), ("b.png", picture), ("c.csv", part("1"))]);
    let with = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    let (entry, end) = (
        place_of(&whole, b"PK\x01\x02"),
        place_of(&whole, b"PK\x05\x06"),
    );
    let holder = stored(&[("inner", stored(&[("a.csv", part("1"))]))]);
    let sandbox = Sandbox::new();
    sandbox.write("out.csv", "earlier");
    for (zip, cause) in [
        (whole[..whole.len() - 30].to_vec(), "cut off"),
        (
            holder[..place_of(&holder, b"PK\x01\x02")].to_vec(),
            "cut off",
        ),
        (with(place_of(&whole, b"19999"), b"2"), "checksum"),
        (with(place_of(&whole, b"IEND"), b"X"), "checksum"),
        (with(entry + 8, &[1]), "encrypted"),
        (with(entry + 10, &[12]), "another method"),
        (with(place_of(&whole, b"c.csv"), b"a"), "twice"),
        (with(end + 8, &[1, 0, 1, 0]), "more members than it counts"),
    ] {
        sandbox.write("set/bad.zip", zip);
        for set in ["set", "set/bad.zip"] {
            let ran = sandbox.run(&format!("poker {set} -o out.csv")).exits(2);
            ran.says("set/bad.zip").says(cause);
            assert_eq!(sandbox.read("out.csv"), "earlier");
        }
    }
}

#[test]
fn links_are_followed_once_and_pipes_never() {
    let sandbox = both(&[("b/1.csv", part("1")), (".store/2", part("2"))]);
    sandbox
        .write("far/in/3.csv", part("3"))
        .write("far/no.csv", part("no"));
    let links = "cd set; mkfifo pipe; ln -s pipe to-pipe; ln -s /dev/null device; ln -s b a
        ln -s b/1.csv a.csv; ln -s .store/2 c.csv; ln -s ../far/in d; ln -s ../far/in/3.csv e.csv
        ln -s .. up; ln -s .. b/up; ln -s .. ../far/in/up; ln -s ping pong; ln -s pong ping";
    sandbox.shell(links).ok();
    assert_eq!(ids(&sandbox, "set"), "1 2 3");
    sandbox.shell("ln -s gone set/f.csv").ok();
    sandbox.run("poker set").exits(2).says("set/f.csv");
    assert_eq!(ids(&sandbox, "set --exclude f.csv"), "1 2 3");
}

#[test]
fn no_output_lands_in_a_set() {
    let sandbox = both(&[("a.csv", part("1")), ("_out/x", Vec::new())]);
    sandbox
        .write("far/b.csv", part("2"))
        .write("c.csv", part("3"));
    let links =
        "ln set.zip zipped; ln -s set alias; ln -s set/new.csv link.csv; ln -s ../far ../c.csv set
        ln set/a.csv twin.csv";
    sandbox.shell(links).ok();
    for args in [
        "poker set -o set/a.csv",
        "poker set -o set/_out/new.csv",
        "poker set -o alias/new.csv",
        "poker alias -o far/../set/new.csv",
        "poker set -o link.csv",
        "poker set -o far/new.csv",
        "poker set -o c.csv",
        "poker set --totals set/new.csv",
        "poker set --report set/new.html",
        "history set --players set/new.csv",
        "export set --to euler -o set/new.txt",
        "poker set >> set/a.csv",
        "poker set >> twin.csv",
        "poker zipped -o zipped",
    ] {
        let ran = sandbox.shell(&format!("croupier {args}"));
        assert_eq!(ran.code, 2, "{args}");
        assert!(ran.err.contains("would land in"), "{args}: {}", ran.err);
    }
    assert_eq!(sandbox.list("set"), ["_out", "a.csv", "c.csv", "far"]);
    assert_eq!(ids(&sandbox, "set set.zip"), "1 3 2 1");
}

#[test]
fn more_zips_are_read_than_files_may_be_open() {
    let sandbox = Sandbox::new();
    let ids = Vec::from_iter((0..300).map(|id| id.to_string()));
    for id in &ids {
        sandbox.write(&format!("set/{id}.zip"), stored(&[("a.csv", part(id))]));
    }
    let ran = sandbox.shell("ulimit -n 64; croupier poker set -j 2");
    assert_eq!(ran.ok().column("id"), ids);
}

#[test]
fn export_takes_a_set() {
    let puzzle = || Vec::from(SMALL_LINE);
    let sandbox = both(&[("1", puzzle()), ("2.png", PICTURE.into()), ("3", puzzle())]);
    let wanted = sandbox.run("export set/1 set/3 --to euler").ok().out;
    for set in ["set", "set.zip"] {
        assert_eq!(
            sandbox.run(&format!("export {set} --to euler")).ok().out,
            wanted
        );
    }
}

#[test]
#[cfg(all(feature = "parquet", feature = "workbooks"))]
fn workbooks_and_parquet_are_parts() {
    use crate::formats::tables::{from_delimited, written};
    let file = |id, ending| {
        written(
            &from_delimited(str::from_utf8(&part(id)).unwrap(), b','),
            ending,
        )
    };
    let sandbox = both(&[
        ("1", file("1", "xlsx")),
        ("2.zip", file("2", "ods")),
        ("3", file("3", "parquet")),
        ("4", gzip(&file("4", "parquet"))),
    ]);
    for set in ["set", "set.zip"] {
        assert_eq!(ids(&sandbox, set), "1 2 3 4");
    }
    assert_eq!(ids(&sandbox, "set/1 set/2.zip"), "1 2");
}
