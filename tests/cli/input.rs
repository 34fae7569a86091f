//! Files as people save them, and files that cannot be read.

use std::io::Write;

use crate::sandbox::{EULER_EXAMPLE, SMALL_LINE, Sandbox, croupier, late, numbered_hands};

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

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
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
fn every_command_reads_a_file_however_it_was_saved() {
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
fn a_bad_first_row_is_a_row_with_or_without_a_header() {
    for text in [
        "1xAsKsQsJs\n2h2d5c9sKd\n",
        "1,NA\n2,2h2d5c9sKd\n",
        "who,what\nBo,nothing\nAl,2h2d5c9sKd\n",
    ] {
        assert_eq!(
            croupier("poker", text).exits(1).column("rank"),
            ["", "6048"],
            "{text}"
        );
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
fn a_header_that_comes_again_is_no_row() {
    let usual = "Ann,2h2d5c9sKd";
    for (header, again) in [
        ("who,hand", "who,hand"),
        ("who,hand", " WHO , Hand ,\r"),
        ("who,hand", "\"who\",\"hand\""),
        ("who,hand", "\u{feff}\"who\",\"hand\""),
        (",hand", "\u{feff},hand"),
        ("n,hand", "N,hand"),
        ("who,my hand", "who,my_hand"),
        ("0,1", "0,1"),
        ("Имя,mão", "ИМЯ,MÃO"),
    ] {
        let early = format!("{header}\n{again}\n{usual}\n{again}\n{usual}\n{again}");
        let ran = croupier("poker -q", early).ok();
        assert_eq!(ran.column("rank"), ["6048"; 2], "{again}");
        let text = late(header, usual, &format!("{again}\nBob,AsKs"));
        let ran = croupier("poker", text).exits(1).says("stdin:1103: ");
        assert_eq!(ran.column("rank").len(), 1101, "{again}");
    }
    let folded = "won,lost,Ann,Bob\nAnn,Bob,AsKsQsJsTs,2h2d5c9sKd\nBob,Ann,,\n";
    croupier("showdown --skip-incomplete", folded).ok();
    let ran = croupier("poker", "who,hand\nwho,AsKsQsJsTs\nhand,\n");
    assert_eq!(ran.column("who"), ["who", "hand"]);
}

#[test]
fn a_header_inside_a_group_does_not_part_it() {
    let header = "deal,hole,board\n";
    let deal = |id| format!("{id},2h2d,QsJsTs4c9c\n{header}{id},AsKs,\n");
    let text = header.to_owned() + &String::from_iter((0..20_000).map(deal));
    let places = croupier("showdown --group deal", text).ok().column("place");
    assert_eq!(places.concat(), "21".repeat(20_000));
}

#[test]
fn a_header_of_other_columns_stops_the_run() {
    let (header, usual) = ("id,p1,p2,board", "1,AsKs,2h2d,QsJsTs4c9c");
    for other in [
        "id,p2,p1,board",
        "BOARD,id,p1,p2",
        "id,p2,board",
        "day,id,p1,p2,board",
        "no,p2,p1,board",
        "no,Cy,Di,board",
        "p2,Cy,Di,Ed",
        "nr,hero,villain,community",
    ] {
        let rest = format!("{other}\n{usual}");
        for (text, line) in [
            (format!("{header}\n{usual}\n{rest}"), 3),
            (late(header, usual, &rest), 1102),
        ] {
            croupier("showdown", text).exits(2).says(&format!(
                "stdin:{line}: this is a header with other columns"
            ));
        }
    }
}

#[test]
fn ruled_tables_give_what_their_csv_does() {
    let wanted = croupier(
        "poker",
        "id,hand,note\n,AsKsQsJsTs,\"\"\"a\"\n2,2h2d5c9sKd,\n",
    )
    .ok();
    for text in [
        "# Friday\n\nAs dealt:\n\n| id | hand | note |\n|:-:|:---|--:|\n|  | AsKsQsJsTs |\"a|\n| 2 | 2h2d5c9sKd | |\n",
        "id | hand | note\r\n--- | --- | ---\r\n | AsKsQsJsTs | \"a\r\n2 | 2h2d5c9sKd |",
        "```\n  |id|hand|note|\n  |-|-|-|\n  ||AsKsQsJsTs|\"a|\n\n  |id|hand|note|\n  |-|-|-|\n  |2|2h2d5c9sKd||\n```",
        " id | hand | note \n----+------+---\n    | AsKsQsJsTs | \"a\n  2 | 2h2d5c9sKd | \n(2 rows)\n",
        "+--+--+--+\n| id | hand | note |\n+==+==+==+\n| | AsKsQsJsTs | \"a |\n+--+--+--+\n| 2 | 2h2d5c9sKd | |\n+--+--+--+\n2 rows in set (0.00 sec)\n",
        "┌──┬──┬──┐\n│ id │ hand │ note │\n├──┼──┼──┤\n│ │ AsKsQsJsTs │ \"a │\n│ 2 │ 2h2d5c9sKd │ │\n└──┴──┴──┘\n",
    ] {
        assert_eq!(croupier("poker", text).ok().out, wanted.out, "{text}");
    }
    let text = late("# | hand\n--|--", "1 | 2h\\|2d\\|5c\\|9s\\|Kd", "2 | AsKs");
    let ran = croupier("poker", text).exits(1).says("stdin:1103: ");
    assert_eq!(
        ran.joined(["#", "hand", "rank"], " ")[0],
        "1 2h|2d|5c|9s|Kd 6048"
    );
    let styled = croupier("poker", "|**hand**|\n|-|\n| `AsKsQsJsTs` |\n").ok();
    assert_eq!(styled.column("hand"), ["AsKsQsJsTs"]);
    let bars = croupier("poker", "id|hand\n-|-\n2|AsKsQsJsTs\n").exits(1);
    assert_eq!(bars.column("rank"), ["", "1"]);
}

#[test]
fn a_mistyped_range_does_not_make_the_comma_the_delimiter() {
    let rows = "JhJc\tQQ+,AKs,AQz\n9h9c\tTT+,AK\n";
    for text in [rows.to_owned(), format!("hero\tvillain\n{rows}")] {
        for delimiter in ["\t", ";"] {
            let ran = croupier("equity -c 1 -c 2", text.replace('\t', delimiter)).exits(1);
            assert_eq!(ran.column("equity_p1"), ["", "0.311892"], "{text}");
        }
    }
    let notes = "id,hand,note\n1,AsKsQsJsTs,a;b\n2,AsKsQsJsTs,c;d,e\n3,AsKsQsJsTs,c;d,e,f\n";
    assert_eq!(croupier("poker", notes).column("rank"), ["1", "", ""]);
}

#[test]
fn a_line_that_could_be_lost_stops_the_run_until_a_flag_settles_it() {
    for (text, rows_with_header, rows_without) in [
        ("Ann,\nBob,oops\nCy,AsKsQsJsTs\n", 1, 3),
        ("0\nAsKsQsJsTs\n0\n", 2, 3),
        ("Not Found\n", 0, 1),
    ] {
        croupier("poker", text)
            .exits(2)
            .says("--input-header yes")
            .says("--input-header no");
        for (answer, rows) in [("yes", rows_with_header), ("no", rows_without)] {
            let column = text.lines().last().unwrap().split(',').count();
            let ran = croupier(&format!("poker -c {column} --input-header {answer}"), text);
            assert_eq!(ran.column("rank").len(), rows, "{text}");
        }
    }
    for text in ["Ann\nBob,AsKsQsJsTs\n", "#N/A\nAsKsQsJsTs\n"] {
        assert_eq!(croupier("poker", text).exits(1).column("rank"), ["", "1"]);
    }
}

#[test]
fn rows_inside_a_quoted_cell_stop_the_run_unless_its_column_is_ignored() {
    let dittos = "AsKsQsJsTs,\"\nAsKsQsJsTs,\"";
    for (text, line) in [
        (format!("hand,note\n{dittos}\n"), 2),
        (late("hand,note", "AsKsQsJsTs,\"a,\nb\"", dittos), 2202),
    ] {
        croupier("poker", &text)
            .exits(2)
            .says(&format!("stdin:{line}: a quoted cell in column \"note\""))
            .says("--ignore-column note");
        croupier("poker --ignore-column note", text).ok();
    }
}

#[test]
fn rules_and_repeated_headers_are_not_lost_in_place() {
    for text in [
        "|hand|\n|--|\n|AsKsQsJsTs|\n",
        "hand\nAsKsQsJsTs\nhand\n2h2d5c9sKd\n",
    ] {
        let sandbox = Sandbox::new();
        let ran = sandbox.write("in", text).run("poker in -o in");
        ran.exits(2).says("choose another file");
        assert_eq!(sandbox.read("in"), text);
    }
}

#[test]
fn files_joined_end_to_end_lose_no_row() {
    let deals = "1,AsKs,QsJsTs4c9c\n1,2h2d,\n\u{feff}2,3h3d,QsJsTs4c9c\n2,4h4d,\n";
    let ran = croupier("showdown --group 1", deals).ok();
    assert_eq!(
        ran.joined(["c1", "place"], ":"),
        ["1:1", "1:2", "2:2", "2:1"]
    );
    croupier("poker", "id,hand\n1,AsKsQsJsTs\nid;hand\n2;AsKsQsJsTs\n")
        .exits(2)
        .says("line 2 could be a row");
}

#[test]
fn a_ruled_row_of_dashes_is_a_row() {
    let text = "| who | hand |\n|---|---|\n| a | AsKsQsJsTs |\n| - | -- |\n";
    assert_eq!(croupier("poker", text).exits(1).column("rank"), ["1", ""]);
}
