//! Encodings, compression and line ends as people save them, and files that cannot be read.

use std::io::Write;

use crate::sandbox::{EULER_EXAMPLE, SMALL_LINE, Sandbox, croupier, gzip, numbered_hands};

fn zstd_with_window(bytes: &[u8], window_log: u8) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder
        .write_all(bytes)
        .and_then(|()| encoder.flush())
        .unwrap();
    let mut frame = encoder.finish().unwrap();
    // The sixth byte of a stream's frame is its window, which may be larger than it needs.
    frame[5] = (window_log - 10) << 3;
    frame
}

/// The ways in which spreadsheets, editors and archivers save a table.
fn saved_again(rows: &[[&str; 2]]) -> Vec<Vec<u8>> {
    let table = |delimiter: u8, style| {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .quote_style(style)
            .from_writer(Vec::new());
        rows.iter()
            .for_each(|row| writer.write_record(row).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    };
    let [plain, semicolons, tabs, bars] =
        b",;\t|".map(|delimiter| table(delimiter, csv::QuoteStyle::Necessary));
    let wide =
        |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect();
    let (start, end) = plain.as_bytes().split_at(9);
    let binary = [
        wide(u16::to_le_bytes, &format!("\u{feff}{tabs}")),
        wide(u16::to_be_bytes, &format!("\u{feff}{plain}")),
        [gzip(start), gzip(end)].concat(),
        [gzip(start), vec![0; 3], gzip(end), vec![0; 100_000]].concat(),
        zstd_with_window(plain.as_bytes(), 31),
        zstd::encode_all(plain.as_bytes(), 1).unwrap(),
    ];
    let texts = [
        format!("\u{feff}{plain}"),
        format!("sep=;\r\n{semicolons}"),
        format!("Friday game, table 2\n\n{plain}"),
        format!("# say \"hi\nExport;\n;\n{semicolons}"),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', ",\n"),
        plain.replace('\n', "\n\n,\n"),
        plain.trim_end().to_owned(),
        table(b',', csv::QuoteStyle::Always),
        semicolons,
        tabs,
        bars,
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain(binary)
        .collect()
}

#[test]
fn a_table_gives_the_same_results_however_it_was_saved() {
    for (command, name, item) in [
        ("poker", "hand", "2h 2d 5c 9s Kd"),
        ("showdown", "cards", "8C TS KC 9H 4S 7D 2S 5D 3S AC"),
        ("mahjong", "tiles", "22233355777888"),
        ("shanten", "hand", "123m406p23s11777z"),
        ("kakuro", "puzzle", EULER_EXAMPLE),
    ] {
        let files = saved_again(&[["name", name], ["José", item], ["Zoë, \"Z\"", item]]);
        let wanted = croupier(command, &files[0]).ok();
        assert_eq!(wanted.column("name"), ["José", "Zoë, \"Z\""]);
        for file in &files {
            assert_eq!(
                croupier(command, file).ok().out,
                wanted.out,
                "{}",
                String::from_utf8_lossy(file)
            );
        }
    }
}

#[test]
fn empty_files_are_zero_rows() {
    for command in [
        "poker", "showdown", "equity", "mahjong", "riichi", "shanten", "discard",
    ] {
        for text in ["", "\r\n\n", "# nothing\n", "id,what\n"] {
            assert!(croupier(command, text).ok().column("error").is_empty());
        }
    }
    for text in ["", "id,puzzle\n"] {
        assert!(croupier("kakuro", text).ok().column("error").is_empty());
    }
    croupier("poker -q", "# nothing\n").says("warning: stdin: there is nothing to score");
}

#[test]
fn lines_are_numbered_across_blocks_titles_and_quoted_line_ends() {
    let text = format!(
        "Title\n\n{}\"a\nb\",2h2d5c9sKd\n\nlast,AsKs\n",
        numbered_hands(50_000)
    );
    for line_end in ["\n", "\r\n", "\r"] {
        croupier("poker", text.replace('\n', line_end))
            .exits(1)
            .says("stdin:50007: ");
    }
}

#[test]
fn bytes_that_do_not_fit_stop_the_run_with_their_line() {
    let entry = |id| format!("\"{id}\": {{\"problem\": \"{SMALL_LINE}\"}},\n");
    let entries = String::from_iter((0..50_000).map(entry));
    let log = "PokerStars Hand #1: Hold'em No Limit ($1/$2)\n\n";
    for (command, start) in [
        ("poker", "id,hand\n".to_owned()),
        ("poker", "\u{feff}Title\n\n".to_owned()),
        ("poker", numbered_hands(30_000)),
        ("poker", "{\"hand\":\"2h2d5c9sKd\"}\n".repeat(120_000)),
        ("history", log.repeat(3000)),
        ("kakuro", format!("{SMALL_LINE}\n").repeat(3000)),
        ("kakuro", format!("{{\"data\": {{\n{entries}")),
    ] {
        let (sandbox, line) = (Sandbox::new(), start.lines().count() + 1);
        let text = [start.as_bytes(), b"\"Zo\xEB\"\n"].concat();
        sandbox
            .write("out", "old")
            .pipe(&format!("{command} -o out"), text)
            .exits(2)
            .says(&format!("stdin:{line}: "))
            .says("--encoding");
        assert_eq!(sandbox.read("out"), "old");
    }
    for (flags, text) in [
        ("--encoding shift_jis", &b"id,hand\n\x93,2h2d5c9sKd\n"[..]),
        ("", b"\xFF\xFEa\0\n\0\0\xD8b\0"),
        ("", b"hand\n\xE2\x99"),
    ] {
        croupier(&format!("poker {flags}"), text)
            .exits(2)
            .says("stdin:2: these bytes do not fit");
    }
    croupier("poker", b"h\0a\0n\0d\0\n\0")
        .exits(2)
        .says("--encoding utf-16le");
}

#[test]
fn a_bom_or_else_the_flag_gives_the_encoding() {
    for (label, name) in [("latin1", "Zoë"), ("shift_jis", "田中"), ("cp1251", "Иван")] {
        let text = format!("{}{name},2h2d5c9sKd\n", numbered_hands(30_000));
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
        let (bytes, marked) = (encoding.encode(&text).0, format!("\u{feff}{text}"));
        for file in [&bytes, marked.as_bytes()] {
            let ran = croupier(&format!("poker --encoding {label}"), file).ok();
            assert_eq!(ran.column("id")[30_000], name);
        }
        let (sandbox, job) = (Sandbox::new(), "[[job]]\nfiles = '*'\nargs = ['poker', ");
        sandbox
            .write("inputs/a.csv", bytes)
            .write(
                "inputs/croupier.toml",
                format!("{job}'--encoding', '{label}']"),
            )
            .run("run")
            .ok();
        assert!(sandbox.read("outputs/a.results.csv").contains(name));
    }
}

#[test]
fn several_files_need_the_same_columns_but_not_the_same_dialect() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a", "id,hand\n1,2h2d5c9sKd\n")
        .write("b", "ID;Hand\r\n2;2h2d5c9sKd")
        .write("empty", "");
    assert_eq!(sandbox.run("poker empty a b").ok().column("id"), ["1", "2"]);
    sandbox
        .write("c", "hand,id\n2h2d5c9sKd,3\n")
        .run("poker a c")
        .exits(2)
        .says("are not those of a");
    assert_eq!(
        sandbox
            .run("poker a missing")
            .exits(2)
            .says("cannot read missing")
            .out,
        ""
    );
}

#[test]
fn what_cannot_be_read_is_refused_and_the_old_output_kept() {
    let good = numbered_hands(100_000);
    let archive = gzip(good.as_bytes());
    let zstd = zstd::encode_all(good.as_bytes(), 1).unwrap();
    for (content, cause) in [
        (
            format!("{good}7,\"AsKs\n1,2\n").into_bytes(),
            "in:100002: a quote in this record is never closed",
        ),
        (
            format!("hand\n\"AsKs\n{good}").into_bytes(),
            "in:2: a quote in this record is not closed within",
        ),
        (
            archive[..archive.len() - 4].to_vec(),
            "gzip data is cut off",
        ),
        (
            [&archive[..], b"\0\0more rows, in plain text"].concat(),
            "gzip data is cut off or damaged",
        ),
        (zstd_with_window(b"hand", 32), "a window too large"),
        (zstd[..zstd.len() / 2].to_vec(), "zstd data is cut off"),
        (
            gzip(&[b'A'; 1 << 20]).repeat(300),
            "in:1: a record is longer than the limit",
        ),
        (
            format!("hand{}\n", ",x".repeat(4096)).into_bytes(),
            "in:1: a row has more than the limit",
        ),
        (
            format!("{good}{}\n", "x,".repeat(4096)).into_bytes(),
            "in:100002: a row has more than the limit",
        ),
        (b"PK\x03\x04\x14\0".to_vec(), "workbook"),
        (b"PAR1\x15\x04".to_vec(), "Parquet"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("in", content).write("out", "old");
        sandbox
            .shell("ulimit -d 262144; croupier poker in -o out -j 2")
            .exits(2)
            .says(cause);
        assert_eq!(
            (sandbox.read("out"), sandbox.list("")),
            ("old".into(), vec!["in".into(), "out".into()])
        );
    }
}

#[test]
fn a_record_of_exactly_the_limit_is_read() {
    let record = |len: usize| format!("note,hand\n{},2h2d5c9sKd\n", "x".repeat(len - 11));
    assert_eq!(
        croupier("poker", record(1 << 20)).ok().column("rank"),
        ["6048"]
    );
    croupier("poker", record((1 << 20) + 1))
        .exits(2)
        .says("limit of 1 MiB");
}

#[test]
fn pages_and_python_objects_are_refused_but_lists_are_read() {
    for command in ["poker", "shanten", "kakuro"] {
        croupier(command, "<!DOCTYPE html>\n<p>502</p>\n")
            .exits(2)
            .says("web page");
        croupier(command, "{'hand': 'AsKs'}\n{'hand': 'AsKs'}\n")
            .exits(2)
            .says("neither JSON Lines nor");
    }
    let list = "[\"As\", \"Ks\", \"Qs\", \"Js\", \"Ts\"]\n";
    assert_eq!(croupier("poker", list).ok().column("rank"), ["1"]);
    assert!(
        croupier("inspect -", list)
            .ok()
            .out
            .contains("croupier poker")
    );
}
