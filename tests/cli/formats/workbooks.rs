//! Workbooks as people keep them.

use rand::distr::{Alphanumeric, SampleString};

use super::tables::{Cells, zipped};
use super::workbook_files::{ods_of_xml, xlsx, xlsx_with};
use crate::sandbox::{Sandbox, croupier};

/// Rows end with `/`, so `#NA` stands for `#N/A`.
fn sheet(text: &str) -> Cells {
    let cell = |cell: &str| cell.replace("#NA", "#N/A");
    let row = |row: &str| row.split(',').map(cell).collect();
    text.split('/').map(row).collect()
}

#[test]
fn titles_margins_and_empty_rows_are_passed_over() {
    let week = sheet(
        "Club night//,,day,hand,note/,,@45352,22233355777888,two\nlines///,,@45353.5,2223335577788",
    );
    let book = xlsx(&[
        ("Notes", sheet("Read me first")),
        ("Empty", Vec::new()),
        ("Week 3", week),
    ]);
    let ran = croupier("mahjong", &book)
        .exits(1)
        .says("stdin:7: a hand has 14 tiles")
        .says("hand, in sheet \"Week 3\"");
    assert!(ran.out.starts_with("day,hand,note,"), "{}", ran.out);
    assert_eq!(ran.column("day"), ["2024-03-01", "2024-03-02T12:00:00"]);
    assert_eq!(
        [
            ran.column("hand")[0].clone(),
            ran.column("score")[0].clone()
        ],
        ["22233355777888", "8"]
    );
    let shown = croupier("inspect -", &book).ok().out;
    assert!(
        shown.contains("sheet      Week 3\n  line 1     title: Club night"),
        "{shown}"
    );
}

#[test]
fn several_sheets_of_items_need_a_choice() {
    let [royal, pair, tiles] =
        ["AsKsQsJsTs", "2h2d5c9sKd", "22233355777888"].map(|hand| sheet(&format!("hand/{hand}")));
    let book = xlsx(&[
        ("May", royal.clone()),
        ("June", pair),
        ("Tiles", tiles.clone()),
    ]);
    croupier("poker", &book)
        .exits(2)
        .says("the sheets \"May\", \"June\" all hold items; choose one with --sheet");
    assert_eq!(
        croupier("poker --sheet june", &book).ok().column("rank"),
        ["6048"]
    );
    assert_eq!(croupier("mahjong", &book).ok().column("score"), ["8"]);
    croupier("poker --sheet July", &book)
        .exits(2)
        .says("no sheet \"July\"; the sheets are \"May\"");
    croupier("kakuro", &book)
        .exits(2)
        .says("none of the sheets");
    let sandbox = Sandbox::new();
    sandbox.write(
        "inputs/both.xlsx",
        xlsx(&[("May", royal), ("Tiles", tiles)]),
    );
    sandbox
        .run("run")
        .exits(2)
        .says("\"May\" and \"Tiles\" both hold items");
}

#[test]
fn other_archives_and_damaged_or_huge_workbooks_are_refused() {
    croupier("poker", zipped([("hands.csv", "AsKsQsJsTs".into())]))
        .exits(2)
        .says("unzip it");
    let book = xlsx(&[("May", sheet("hand/AsKsQsJsTs"))]);
    croupier("poker", &book[..book.len() - 30])
        .exits(2)
        .says("stdin: the workbook or zip archive is cut off");
    // The first part's size in the archive's directory.
    let size_at = book
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap()
        + 24;
    for (size, cause) in [(u32::MAX / 2, "limit of 1 GiB"), (10, "damaged")] {
        let mut book = book.clone();
        book[size_at..size_at + 4].copy_from_slice(&size.to_le_bytes());
        croupier("poker", book).exits(2).says(cause);
    }
}

/// A row of an `.ods` file, repeated `times` times. Each cell is its attributes, a `>` and its text.
fn ods_row(times: u32, cells: &[&str]) -> String {
    let cell = |cell: &&str| match cell.split_once('>').unwrap() {
        (attributes, "") => format!("<table:table-cell {attributes}/>"),
        (attributes, text) => {
            format!("<table:table-cell {attributes}>\n<text:p>{text}</text:p>\n</table:table-cell>")
        }
    };
    let cells = String::from_iter(cells.iter().map(cell));
    format!("<table:table-row table:number-rows-repeated='{times}'>{cells}</table:table-row>")
}

#[test]
fn every_row_of_a_merged_cell_has_its_value() {
    let table = sheet("hole,board/AsKs,QsJsTs/2h2d,^/3h3d,");
    let rows = [
        ods_row(1, &[">hole", ">board"]),
        ods_row(1, &[">AsKs", "table:number-rows-spanned='2'>QsJsTs"]),
        ods_row(1, &[">2h2d", ">covered"]),
        ods_row(1, &[">3h3d"]),
    ];
    for book in [xlsx(&[("May", table)]), ods_of_xml(&rows.concat())] {
        let ran = croupier("poker --skip-incomplete", book).ok();
        assert_eq!(
            ran.joined(["board", "class"], " "),
            ["QsJsTs 9", "QsJsTs 1", " "]
        );
    }
}

#[test]
fn a_long_whole_number_keeps_its_digits() {
    let ids = ["1234567890123456789", "1234567890123456790", "7"];
    let rows = ids.map(|id| format!("{id},AsKsQsJsTs")).join("/");
    let notes = ("Notes", sheet("total/1234567890123456791"));
    let book = xlsx(&[notes, ("May", sheet(&format!("id,hand/{rows}")))]);
    let rows = ids.map(|id| ods_row(1, &[&format!("office:value='{id}'>1E+18"), ">AsKsQsJsTs"]));
    for book in [
        book,
        ods_of_xml(&(ods_row(1, &[">id", ">hand"]) + &rows.concat())),
    ] {
        assert_eq!(croupier("poker", book).ok().column("id"), ids);
    }
}

#[test]
fn a_number_formatted_as_a_date_stays_a_number_beyond_the_calendar() {
    let days = ["2957004", "2958465", "20240301", "1234567890123456789"];
    let rows = days.map(|day| format!("@{day},AsKsQsJsTs")).join("/");
    let sheets = [("May", sheet(&format!("day,hand/{rows}")))];
    assert_eq!(
        croupier("poker", xlsx(&sheets)).ok().column("day"),
        ["9995-12-31", "9999-12-31", days[2], days[3]]
    );
    let from_1904 = xlsx_with("<workbookPr date1904='1'/>", &sheets);
    assert_eq!(croupier("poker", from_1904).ok().column("day"), days);
    let duration = xlsx(&[("May", sheet("spent,hand/~3000000,AsKsQsJsTs"))]);
    let spent = croupier("poker", duration).ok().column("spent");
    assert_eq!(spent, ["72000000:00:00"]);
}

#[test]
fn ods_cells_give_their_values_and_not_their_looks() {
    let names = ["hand", "day", "time", "pot", "won", "note"].map(|name| format!(">{name}"));
    let cells = [
        "office:value='22233355777888'>2.2E+13",
        "office:date-value='2024-03-01T00:00:00'>1 March",
        "office:time-value='PT12H30M00S'>noon",
        "office:value='1.50'>$2",
        "office:boolean-value='true'>WAHR",
        "><office:annotation><text:p>no</text:p></office:annotation>a<text:s text:c='2'/>\
         <text:span>&amp;</text:span></text:p><text:p>&#233;",
    ];
    let rows = ods_row(1, &names.each_ref().map(|name| &**name)) + &ods_row(2, &cells);
    let ran = croupier("mahjong", ods_of_xml(&rows)).ok();
    assert_eq!(
        ran.joined(["day", "time", "pot", "won", "note", "score"], "/"),
        ["2024-03-01/12:30:00/1.5/true/a  &\né/8"; 2]
    );
}

#[test]
fn a_cell_with_no_value_rejects_its_row_if_it_may_be_read() {
    let deals = |name: &str, first: &str, second: &str| {
        let table = format!("p1,p2,{name}/AhKd,7c7d,{first}/AsQd,7s7d,{second}");
        [("May", sheet(&table))]
    };
    let (board, stale) = ("Ad9c5h2s7h", "<calcPr fullCalcOnLoad='1'/>");
    let saved = format!("=C2={board}");
    let ods = |cell| {
        let first = ods_row(1, &[">AhKd", ">7c7d", &format!(">{board}")]);
        ods_of_xml(
            &[
                ods_row(1, &[">p1", ">p2", ">board"]),
                first,
                ods_row(1, &[">AsQd", ">7s7d", cell]),
            ]
            .concat(),
        )
    };
    for book in [
        xlsx(&deals("board", board, "#NA")),
        xlsx(&deals("board", board, "#REF!")),
        xlsx(&deals("board", board, "=C2")),
        xlsx_with(stale, &deals("board", board, &saved)),
        ods("table:formula='of:=[.C2]'>"),
        ods("office:string-value='' calcext:value-type='error'>Err:502"),
    ] {
        let ran = croupier("equity", book)
            .exits(1)
            .says("stdin:3: column \"board\" has no value");
        assert_eq!(ran.column("equity_p1"), ["0.000000", ""]);
    }
    let ran = croupier("equity", xlsx(&deals("board", board, &saved))).ok();
    assert_eq!(ran.column("equity_p1"), ["0.000000"; 2]);

    let unnamed = xlsx(&deals("Tisch", "=Z2", "=Z3"));
    croupier("equity", &unnamed)
        .exits(1)
        .says("--ignore-column Tisch");
    croupier("equity --ignore-column Tisch", unnamed).ok();
    for (name, first, second) in [
        ("note", "=Z2", "#NA"),
        ("ev", "=Z2*2", "=Z3*2"),
        ("ev", "5", "#REF!"),
    ] {
        croupier("equity", xlsx(&deals(name, first, second))).ok();
    }
    let razz = sheet("game,p1,p2/=Z2,KsKdKcQsQd,AhJh9h7h6h");
    croupier("showdown", xlsx(&[("May", razz)]))
        .exits(1)
        .says("column \"game\" has no value");
    let red = sheet("hand,win_tile,win,seat,round,aka/234m234567p23455s,2m,ron,S,E,=Z2+1");
    croupier("riichi", xlsx(&[("May", red)]))
        .exits(1)
        .says("column \"aka\" has no value");
    let actions = sheet("deal,hole,board,action/1,AsKs,QsJsTs,#NA/1,2h2d,,call/1,3h3d,,raise");
    croupier("showdown --group deal", xlsx(&[("May", actions)]))
        .exits(1)
        .says("column \"action\" has no value");
    let groups = sheet("deal,hole,board/1,AsKs,QsJsTs/1,2h2d/#NA,3h3d");
    croupier("showdown --group deal", xlsx(&[("May", groups)]))
        .exits(2)
        .says("stdin:4: ");
    croupier("poker", xlsx(&[("May", sheet("id,Blatt/1,=Z2"))]))
        .exits(2)
        .says("open the workbook");
}

#[test]
fn far_and_repeated_cells_take_little_memory() {
    let table = ods_row(1, &[">hand"]) + &ods_row(1, &[">AsKsQsJsTs"]);
    let stray = |columns| {
        let gap = format!("table:number-columns-repeated='{columns}'>");
        ods_row(1_048_573, &[&gap]) + &ods_row(1, &[&gap, ">x"])
    };
    for (rows, code, cause) in [
        (stray(89), 1, "in:1048576: 90 cells"),
        (
            ods_row(60_000, &[&format!(">{}", "x".repeat(5000))]),
            1,
            "not a card",
        ),
        (
            stray(16_383),
            2,
            "in:1048576: a row has more than the limit",
        ),
        (
            ods_row(1_000_000, &["table:number-columns-repeated='99'>x"]),
            2,
            "limit of 2,000,000 cells",
        ),
    ] {
        Sandbox::new()
            .write("in", ods_of_xml(&(table.clone() + &rows)))
            .shell("ulimit -d 262144; croupier poker in -j 2 -o /dev/null")
            .exits(code)
            .says(cause);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_bar_tells_of_a_large_workbook_that_loads() {
    let sandbox = Sandbox::new();
    // Only noise keeps the archive large.
    let rng = &mut rand_pcg::Pcg64Mcg::new(1);
    for (rows, is_told) in [(1, false), (2000, true)] {
        let row = |_| vec!["AsKsQsJsTs".into(), Alphanumeric.sample_string(rng, 1000)];
        let mut cells = sheet("hand,note");
        cells.extend((0..rows).map(row));
        sandbox.write("in.xlsx", xlsx(&[("Hands", cells)]));
        let run = sandbox.on_terminal("TERM=xterm croupier poker in.xlsx -c hand -o out.csv");
        let shown = String::from_utf8(run.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(shown.contains("loading a workbook"), is_told, "{shown:?}");
        assert!(shown.contains("100%"), "{shown:?}");
    }
}
