//! How files hold puzzles: formats, titles, tables and JSON.

use crate::sandbox::{EULER_EXAMPLE, SMALL_GRID, SMALL_LINE, SMALL_LINK, Sandbox, croupier};

/// [`SMALL_LINE`] as a spaced, a ruled and a comma grid.
const GRIDS: [&str; 3] = [
    "# mine\n#    17\\0 8\\0\n0\\16 -    -\n0\\9  -    -",
    ".....|17\\_ | 8\\_\n-----+-----+-----\n _\\16|     |\n-----+-----+-----\n _\\9 |     |",
    "3 3\n- 17, 8,\n,16 0 0\n,9 0 0",
];

#[test]
fn puzzles_may_be_a_column_of_a_table() {
    let ran = croupier("kakuro", format!("id;grid\n7;{EULER_EXAMPLE}\n")).ok();
    assert_eq!(
        [ran.column("id"), ran.column("answer")],
        [["7"], ["8426039571"]]
    );
}

#[test]
fn a_sheet_may_be_a_cell_of_a_table_with_any_delimiter() {
    for sheet in ["\\,17\\,8\\\n\\16,,\n\\9,,", ",17\\,8\\\n\\16,,\n\\9,,"] {
        for delimiter in [",", ";", "\t"] {
            let sheet = sheet.replace(',', delimiter);
            for table in [
                format!("id,puzzle\n1,\"{sheet}\"\n2,\"{sheet}\"\n"),
                format!("puzzle,id\n\"{sheet}\",1\n\"{sheet}\",2\n"),
            ] {
                for args in ["kakuro", "kakuro -c puzzle", "kakuro --format sheet"] {
                    let rows = croupier(args, &table).ok().joined(["id", "solution"], " ");
                    assert_eq!(rows, ["1 .../.97/.81", "2 .../.97/.81"], "{args} {table}");
                }
                let exported = croupier("export --to euler", &table).ok().out;
                assert_eq!(exported, format!("{SMALL_LINE}\n").repeat(2), "{table}");
            }
            for table in [
                format!("puzzle\n\"{sheet}\"\n\"{sheet}\"\n"),
                format!("\"{sheet}\"\n\"{sheet}\"\n"),
                format!("\"{sheet}\",1\n\"{sheet}\",2\n"),
            ] {
                let rows = croupier("kakuro", &table).ok().joined(["solution"], "");
                assert_eq!(rows, [".../.97/.81"; 2], "{table}");
            }
        }
    }
}

#[test]
fn a_saved_puzzle_on_one_line_may_be_a_cell_of_a_table() {
    let saved = "pzprv3/kakuro/2/2/0 17 8/16 . ./9 . .";
    for table in [
        format!("id,puzzle\n7,{saved}/\n"),
        format!("id,puzzle\n7,\"{saved}\"\n"),
        format!("puzzle,id\n{saved},7\n"),
        format!("puzzle,id,source\n{saved}/,7,https://example.com/a/\n"),
    ] {
        for args in ["kakuro", "kakuro --format pzprv3"] {
            let rows = croupier(args, &table).ok().joined(["id", "solution"], " ");
            assert_eq!(rows, ["7 .../.97/.81"], "{args} {table}");
        }
    }
}

#[test]
fn a_title_with_a_comma_does_not_make_a_table_of_saved_puzzles() {
    for end in ["", " /"] {
        let saved = "pzprv3.1/kakuro/2/3/0 17 8 5 /16 . . -1,2 /11 . . .";
        let ran = croupier("kakuro", format!("Puzzle, by Ann\n{saved}{end}\n"));
        assert_eq!(ran.ok().column("solution"), ["..../.97./.812"]);
    }
}

#[test]
fn a_table_of_saved_puzzles_keeps_a_column_that_its_first_row_lacks() {
    let saved = "pzprv3/kakuro/2/2/0 17 8/16 . ./9 . ./";
    for table in [
        format!("puzzle\tnote\n{saved}\t\n{saved}\thard\n"),
        format!("puzzle,note\n{saved}\n{saved},hard\n"),
    ] {
        assert_eq!(croupier("kakuro", table).ok().column("note"), ["", "hard"]);
    }
}

#[test]
fn titles_are_passed_over_and_malformed_puzzles_are_not() {
    let (line, grid, link) = (SMALL_LINE, SMALL_GRID, SMALL_LINK);
    for (text, statuses) in [
        (format!("Week 1\n{}\n{line}", &line[2..]), ",unique"),
        (format!("/ 17/ 8/\n/16 _ _\n\n{grid}"), ",unique"),
        (
            format!("No. 1, 3 x 3\n{grid}\n\n2.\n\n{grid}\nPuzzle 3 (hard)\n{grid}\nThe end"),
            "unique,unique,unique",
        ),
        (format!("1.\n{grid}\n2.\n{grid}\n"), "unique,unique"),
        (format!("Easy, {link}\nHard one: {link}\n"), "unique,unique"),
        (format!("From {link}\n{grid}"), "unique"),
        (
            format!("Monday, easy: {link}\n{link} (hard)\n#3 {link}\n# {link}"),
            "unique,unique,unique",
        ),
    ] {
        let ran = croupier("kakuro", &text).exits(statuses.starts_with(',').into());
        assert_eq!(ran.column("status").join(","), statuses, "{text}");
    }
    croupier("kakuro", "/ 17/ 8/\n/16 _ _\n/9 _ _\n")
        .exits(2)
        .says("The formats are euler");
}

#[test]
fn a_sound_grid_is_never_called_broken_for_its_dots_or_dashes() {
    // As white cells these dashes fit the clues' places, but not their sums.
    let text = "\\ 4\\ 3\\ \\\n\\3 _ _ -\n\\4 _ _ -\n";
    assert_eq!(
        croupier("kakuro", text).ok().column("solution"),
        ["..../.12./.31."]
    );
    croupier("kakuro", "\\ 17\\ 9\\\n\\16 . .\n\\9 . .\n")
        .exits(1)
        .says("could be a white cell or a block");
    let broken = "..|17\\|9\\\n\\16| |\n\\9| |\n";
    assert_eq!(
        croupier("kakuro", broken).exits(1).column("status"),
        ["none"]
    );
}

#[test]
fn every_format_is_known_by_its_content_bare_or_in_a_table() {
    for puzzle in GRIDS.into_iter().chain([SMALL_LINK]) {
        let bare = format!("Week 1\n\n{puzzle}\n\n\n{puzzle}");
        let table = format!("id,text\n1,\"{puzzle}\"\n2,\"{puzzle}\"\n");
        for text in [
            bare.replace('\n', "\r\n"),
            bare.replace('\n', "\r"),
            bare,
            table,
        ] {
            assert_eq!(
                croupier("kakuro", &text).ok().column("solution"),
                [".../.97/.81"; 2],
                "{text}"
            );
            let sandbox = Sandbox::new();
            sandbox
                .write("inputs/a.txt", &text)
                .run("run")
                .ok()
                .says("kakuro");
        }
    }
}

#[test]
fn a_malformed_grid_is_one_bad_row_even_when_it_comes_first() {
    for grid in [SMALL_GRID, GRIDS[1], GRIDS[2]] {
        let text = format!("{}\n\n{grid}\n", grid.replace("17", "1?"));
        let ran = croupier("kakuro", text).exits(1).says("row 1, column 2");
        assert_eq!(ran.column("status"), ["", "unique"]);
    }
}

#[test]
fn a_malformed_first_line_is_a_row_and_a_title_is_not() {
    let ran = croupier("kakuro", format!("2024 12\n3,X,(v17\n{EULER_EXAMPLE}\n")).exits(1);
    assert_eq!(ran.column("status"), ["", "unique"]);
}

#[test]
fn json_keeps_its_ids_and_order_and_is_never_a_short_success() {
    let entry = format!("{{\"problem\": {:?}}}", GRIDS[2]);
    let text =
        format!("{{\"count\": [1],\n\"data\": {{\n\"z\": {entry},\n\"=a\": 7,\n\"m\": {entry}}}}}");
    let ran = croupier("kakuro", &text).exits(1).says("stdin:4: ");
    assert_eq!(ran.column("puzzle"), ["z", "'=a", "m"]);
    assert_eq!(ran.column("status"), ["unique", "", "unique"]);
    croupier("kakuro", &text[..text.len() - 1])
        .exits(2)
        .says("stdin:5: unreadable JSON");
    croupier("kakuro", "{\"other\": 1}")
        .exits(2)
        .says("no line is a puzzle in a known format");
    Sandbox::new()
        .shell("printf '{%2000s' '' >a; truncate -s 257M a; croupier kakuro a")
        .exits(2)
        .says("256 MiB");
}

#[test]
fn sheets_and_saved_files_may_hold_several_grids() {
    let saved = "pzprv3\nkakuro\n2\n2\n0 17 8 \n16 . . \n9 . . \n1 . \n. . \nhistory:{\n \"type\": \"pzpr\"\n}\n";
    for text in [
        "\u{feff}Monday;;;\r\nX;17\\;8\\;\r\n\\16;;;\r\n\\9;;;\r\n;;;\r\n#;17\\;8\\;X\r\n\\16;;;X\r\n\\9;;;X\r\n".to_owned(),
        "X,X,X\nX,17\\,8\\\n\\16,,\n\\9,,\nTuesday,,\n,17\\,8\\\n\\16,,\n\\9,,\n".to_owned(),
        format!("{saved}\n{saved}"),
        "pzprv3/kakuro/2/2/0 17 8 /16 . . /9 . . /\n".repeat(2),
    ] {
        let ran = croupier("kakuro -q", &text).ok();
        let digits = Vec::from_iter(ran.column("solution").iter().map(|grid| grid.replace(['.', '/'], "")));
        assert_eq!((digits, &*ran.err), (vec!["9781".to_owned(); 2], ""), "{text}");
    }
}

#[test]
fn beside_sheets_and_saved_files_no_puzzle_or_row_passes_for_a_title() {
    let sheet = "X,17\\,8\\\n\\16,,\n\\9,,\n";
    let saved = "pzprv3\nkakuro\n2\n2\n0 17 8 \n16 . . \n9 . . \n. . \n. . \n";
    let statuses = |text: String| croupier("kakuro", text).column("status");
    for first in [sheet, saved] {
        for second in [
            SMALL_LINE,
            SMALL_LINK,
            "X 17\\ 8\\\n\\16 _ _\n\\9 _ _",
            "pzprv3/kakuro/2/2/0 17 8 /16 . . /9 . . /",
        ] {
            let text = format!("# from example.org/kakuro/1\n{first}\n{second}\n");
            assert_eq!(statuses(text), ["unique"; 2], "{first}{second}");
            assert_eq!(
                statuses(format!("{first}{second}\n")),
                [""],
                "{first}{second}"
            );
        }
    }
    assert_eq!(statuses(format!("1,,\n{sheet}2,,\n{sheet}")), ["unique"; 2]);
    assert_eq!(
        statuses(format!("{sheet}\n{}", sheet.replace('\\', "/"))),
        ["unique", ""]
    );
    assert_eq!(statuses(format!("{sheet}X,X,x.\n")), [""]);
}

#[test]
fn files_of_boxed_grids_and_of_sheets_with_tabs_need_no_flag() {
    let boxed =
        "┌───┬───┬──┐\n│ x │17\\│8\\│\n├───┼───┼──┤\n│\\16│   │  │\n│\\9 │   │  │\n└───┴───┴──┘\n";
    let markdown = "| x | 17\\ | 8\\ |\n|---|---|---|\n| \\16 | - | - |\n| \\9 | - | - |\n";
    let tabbed = "\t17\\\t8\\\n\\16\t\t\n\\9\t\t\n";
    for (grid, title) in [(boxed, "Week 2"), (markdown, "\n## 2\n"), (tabbed, "2\t\t")] {
        let text = format!("{title}\n{grid}{title}\n{grid}");
        let ran = croupier("kakuro -q", &text).ok();
        assert_eq!(ran.column("solution"), [".../.97/.81"; 2], "{grid}");
        let ran = croupier("export --to euler", &text).ok();
        assert_eq!(ran.out, format!("{SMALL_LINE}\n").repeat(2));
    }
}

#[test]
fn text_with_no_kakuro_is_refused_with_the_formats() {
    for text in [
        "https://puzz.link/p?nurikabe/5/5/g5k2o1k3g\n",
        "puzzle\nhttps://puzz.link/p?nurikabe/5/5/g5k2o1k3g\n",
        "pzprv3\nnurikabe\n2\n2\n. .\n1 .\n",
        "5 3 . . 7\n6 . . 1 9\n",
        "# from the Sunday paper\n",
        "hello\n",
    ] {
        croupier("kakuro", text)
            .exits(2)
            .says("stdin: ")
            .says("puzzlink");
    }
    for text in ["", "\n", "id,puzzle\n"] {
        assert_eq!(croupier("kakuro -q", text).ok().err, "");
    }
}
