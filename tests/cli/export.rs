use rand::{RngExt, SeedableRng};

use crate::sandbox::{EULER_EXAMPLE, LOOSE_LINE, SMALL_LINE, SMALL_LINK, Sandbox, croupier, repo};

fn small_puzzles(count: usize) -> String {
    format!("{SMALL_LINE}\n").repeat(count)
}

fn texts(svg: &str) -> Vec<&str> {
    let ends = svg
        .split("</text>")
        .filter_map(|before| before.rsplit_once('>'));
    ends.map(|(_, text)| text.trim())
        .filter(|text| !text.is_empty())
        .collect()
}

#[test]
fn generated_puzzles_read_back_from_every_text_format() {
    let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut classic = String::new();
    for seed in 0..12 {
        let [rows, columns] = [(); 2].map(|()| rng.random_range(3..=9));
        let order = format!(
            "generate kakuro --classic --no-givens --size {rows}x{columns} --count 2 --seed {seed}"
        );
        classic += &croupier(&order, "").ok().out;
    }
    // Seventeen white cells in a row take two letters of an address.
    classic += &format!(
        "3x18,{}X{},X{}\n",
        "X,".repeat(18),
        ",O".repeat(17),
        ",O".repeat(17)
    );
    let others =
        croupier("generate kakuro --count 20", "").ok().out + "3,X,(v17),(v8),(h16),9,O,(h9),O,1\n";
    for format in ["euler", "backslash", "comma", "puzzlink"] {
        let puzzles = classic.clone() + if format == "puzzlink" { "" } else { &others };
        let text = croupier(&format!("export --to {format}"), &puzzles)
            .ok()
            .out;
        assert_eq!(
            croupier("export --to euler", text).ok().out,
            puzzles,
            "{format}"
        );
    }
}

#[test]
fn what_a_format_cannot_hold_is_left_out_and_named() {
    let text = format!(
        "{EULER_EXAMPLE}\n{SMALL_LINE}\n3,X,(v17),(v8),(h16),9,O,(h9),O,O\n2,X,(v1),(h1),?\n2,X,(v1),(h1,v4),O\n"
    );
    let ran = croupier("export --to puzzlink", text)
        .exits(1)
        .says("stdin:1: puzzle 1: left out: the format puzzlink cannot hold letters")
        .says("stdin:3: puzzle 3: left out: the format puzzlink cannot hold givens")
        .says("stdin:4: puzzle 4: left out: bad puzzle: row 2, column 2")
        .says("stdin:5: puzzle 5: left out");
    assert_eq!(ran.out, format!("{SMALL_LINK}\n"));
}

#[test]
fn tables_json_and_unclear_grids_are_read_as_kakuro_reads_them() {
    for text in [
        format!("id,puzzle\n7,\"{SMALL_LINE}\"\n"),
        r#"{"data": {"a": {"problem": "3 3\n- 17, 8,\n,16 0 0\n,9 0 0"}}}"#.to_owned(),
        format!("{{\"puzzle\": \"{SMALL_LINE}\"}}\n{{\"puzzle\": 1\n"),
        "\\ 17\\ 8\\\n\\16 . .\n\\9 . .\n".to_owned(),
    ] {
        assert_eq!(
            croupier("export --to euler", &text).out,
            small_puzzles(1),
            "{text}"
        );
    }
}

#[test]
fn an_export_never_replaces_its_input_or_ignores_a_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", small_puzzles(2));
    for (args, cause) in [
        ("--to comma -o in.txt", "would overwrite in.txt"),
        ("--to svg -o out.svg", "--to html"),
        ("--to html -o book.pdf", "a browser prints HTML"),
        ("--to euler --solved", "--solved is for"),
        ("--to svg --title A", "are for --to html"),
    ] {
        sandbox
            .run(&format!("export in.txt {args}"))
            .exits(2)
            .says(cause);
    }
    assert_eq!(
        (sandbox.list("."), sandbox.read("in.txt")),
        (vec!["in.txt".to_owned()], small_puzzles(2))
    );
}

#[test]
fn a_drawing_has_its_clues_and_on_request_its_digits() {
    let draw = |flags: &str, puzzle: &str| croupier(&format!("export --to svg {flags}"), puzzle);
    assert_eq!(texts(&draw("", SMALL_LINE).ok().out).join(" "), "17 8 16 9");
    assert_eq!(
        texts(&draw("--solved", SMALL_LINE).ok().out).join(" "),
        "17 8 16 9 9 7 8 1"
    );
    let loose = draw("--solved", LOOSE_LINE)
        .exits(1)
        .says("more than one solution")
        .out;
    assert_eq!(
        texts(&loose)
            .iter()
            .filter(|text| text.contains('/'))
            .count(),
        4
    );
    let cryptic = draw("--solved", EULER_EXAMPLE).ok().out;
    assert!(
        texts(&cryptic).concat().contains("ABCDEFGHIJ")
            && texts(&cryptic).concat().ends_with("8426039571")
    );
}

#[test]
fn a_book_has_graded_puzzles_and_then_their_solutions() {
    let large = format!(
        "17,X,(v1){},(h1),O{}\n",
        ",X".repeat(15),
        ",X".repeat(15 + 15 * 17)
    );
    let text = format!("{}{large}{EULER_EXAMPLE}\n{LOOSE_LINE}\n", small_puzzles(5));
    let grids_by_page = |book: &str| {
        Vec::from_iter(
            book.split("<section")
                .skip(1)
                .map(|page| page.matches("<svg").count()),
        )
    };
    let book = croupier("export --to html --title <script>", &text)
        .exits(1)
        .says("puzzle 8")
        .out;
    assert_eq!(grids_by_page(&book), [4, 1, 1, 2].repeat(2));
    assert!(book.contains("&lt;script&gt;") && !book.contains("<script"));
    for caption in [
        "1</b> easy",
        "7</b> cryptic",
        "8</b> more than one solution",
    ] {
        assert_eq!(book.matches(caption).count(), 2, "{caption}");
    }
    assert_eq!(
        grids_by_page(&croupier("export --to html --per-page 6", &text).out),
        [6, 2, 6, 2]
    );
}

#[test]
fn the_report_draws_a_sheet_whose_tabs_end_its_cell() {
    let (sandbox, sheet) = (Sandbox::new(), "\t17\\\t8\\\n\\16\t\t\n\\9\t\t");
    sandbox.write("a.csv", format!("id,puzzle\n1,\"{sheet}\"\n"));
    sandbox.write("a.jsonl", format!("{{\"id\":1,\"puzzle\":{sheet:?}}}\n"));
    for file in ["a.csv", "a.jsonl"] {
        sandbox.run(&format!("kakuro {file} --report a.html")).ok();
        assert_eq!(sandbox.read("a.html").matches("<svg").count(), 1, "{file}");
    }
}

#[test]
fn the_report_draws_the_first_puzzles_even_of_an_unchanged_file() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "inputs/a.txt",
        format!("{LOOSE_LINE}\n{}", small_puzzles(9)),
    );
    for _ in 0..2 {
        sandbox.run("run").exits(1);
        let report = sandbox.read("outputs/report.html");
        assert_eq!(report.matches("<svg").count(), 4);
        assert_eq!(
            texts(&report)
                .iter()
                .filter(|text| text.len() == 3 && text.contains('/'))
                .count(),
            4
        );
    }
}

#[test]
fn the_manuals_drawing_is_what_its_command_makes() {
    let order = "generate kakuro --classic --difficulty medium --no-givens --size 8x8 --count 1";
    let svg = croupier("export --to svg --solved", croupier(order, "").ok().out)
        .ok()
        .out;
    assert_eq!(
        std::fs::read_to_string(repo("docs/kakuro.svg")).unwrap(),
        svg
    );
}
