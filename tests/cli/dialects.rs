//! Delimiters, stray quotes, and tables that are drawn with bars and rules.

use crate::sandbox::{croupier, late};

const ROYAL: &str = "AsKsQsJsTs";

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
fn a_quote_that_swallows_rows_stops_the_run_with_both_lines() {
    let stray = format!("{ROYAL},\"Big Slick\n{ROYAL},x\n{ROYAL},\"Lucky\" Joe");
    croupier("poker", format!("hand,note\n{stray}\n"))
        .exits(2)
        .says("stdin:2: lines 2 to 4");
    croupier("poker", late("hand,note", &format!("{ROYAL},x"), &stray))
        .exits(2)
        .says("lines 1102 to 1104");
    let whole = format!("hand,note\n{ROYAL},\"a\n\"\"b\"\"\" \n{ROYAL},\"5\" chip\n");
    assert_eq!(croupier("poker -q", whole).ok().err, "");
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
fn a_ruled_row_of_dashes_is_a_row() {
    let text = "| who | hand |\n|---|---|\n| a | AsKsQsJsTs |\n| - | -- |\n";
    assert_eq!(croupier("poker", text).exits(1).column("rank"), ["1", ""]);
}
