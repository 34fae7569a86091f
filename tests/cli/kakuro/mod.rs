//! `kakuro`: solutions, faults and grades.

mod files;

use crate::sandbox::{EULER_EXAMPLE, LOOSE_LINE, SMALL_LINE, Sandbox, croupier, on_shared, repo};

#[test]
fn the_worked_example_has_its_answer() {
    assert_eq!(
        croupier(&format!("kakuro --puzzle {EULER_EXAMPLE}"), "")
            .ok()
            .out,
        "8426039571\n"
    );
    let ran = croupier("kakuro", format!("Week 1\n# easy\n{EULER_EXAMPLE}\r\n\r\n")).ok();
    let row = ran.out.lines().nth(1).unwrap();
    assert!(
        row.starts_with("stdin,1,6x6,unique,8426039571,A=8 B=4 C=2 D=6 E=0 F=3 G=9 H=5 I=7 J=1,"),
        "{row}"
    );
}

#[test]
fn puzzles_that_are_not_unique_are_rejected_and_keep_what_was_found() {
    let sandbox = Sandbox::new();
    let text = "1x3,(h3),O,O\n3,X,(v17),(v8),(h16),O,O,(h8),O,O\n3,X,(v17)\n1x2,(h3),O\n";
    let ran = sandbox
        .pipe("kakuro --totals t.csv", text)
        .exits(1)
        .says("stdin:3: ");
    assert_eq!(ran.column("status"), ["multiple", "none", "", "unique"]);
    assert!([".12", ".21"].contains(&&*ran.column("solution")[0]));
    let totals = sandbox.totals("t.csv");
    assert_eq!(
        ["rejected", "error:unsolved", "error:syntax"].map(|metric| totals[metric]),
        [3, 2, 1]
    );
}

#[test]
fn explain_is_not_silently_ignored_without_a_typed_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", SMALL_LINE);
    sandbox
        .run("kakuro --explain a.txt")
        .exits(2)
        .says("--explain");
    sandbox
        .pipe("kakuro --explain", SMALL_LINE)
        .exits(2)
        .says("--puzzle");
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_project_euler_answers_add_up() {
    on_shared("kakuro", "data/kakuro200.txt")
        .ok()
        .says("1059760019628");
}

#[test]
fn an_impossible_clue_is_named() {
    croupier("kakuro", "3,X,(v18),(v8),(h16),O,O,(h9),O,O")
        .exits(1)
        .says("row 1, column 2");
}

#[test]
fn explain_marks_where_two_solutions_differ() {
    let ran = croupier("kakuro --explain --puzzle 1x4,(h12),9,O,O", "")
        .exits(1)
        .says("row 1, column 3");
    assert!(
        [" _\\12|  9  |[1/2]|[2/1]\n", " _\\12|  9  |[2/1]|[1/2]\n"].contains(&&*ran.out),
        "{}",
        ran.out
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_janko_puzzles_have_their_published_solutions() {
    let text = std::fs::read(repo("../shared/data/janko999.json")).unwrap();
    let published: serde_json::Value = serde_json::from_slice(&text).unwrap();
    let ran = croupier("kakuro", text).exits(1).says("998 scored");
    for (id, solution) in ran.column("puzzle").into_iter().zip(ran.column("solution")) {
        let rows = published["data"][&id]["solution"]
            .as_str()
            .unwrap()
            .trim()
            .lines()
            .skip(1);
        let wanted = rows
            .collect::<Vec<_>>()
            .join("/")
            .replace(' ', "")
            .replace('-', ".");
        assert!(solution == wanted || id == "257_24x28", "{id}");
    }
}

#[test]
fn only_unique_classic_puzzles_are_graded() {
    let cryptic = croupier("generate kakuro --count 1", "").ok().out;
    let text = format!("{SMALL_LINE}\n{LOOSE_LINE}\n{cryptic}1x2,(h3),3\n");
    let sandbox = Sandbox::new();
    let ran = sandbox.pipe("kakuro --grade --totals t.csv", text).exits(1);
    assert_eq!(ran.column("difficulty"), ["easy", "", "", "easy"]);
    assert_eq!(ran.column("rounds"), ["2", "", "", "0"]);
    assert_eq!(sandbox.totals("t.csv")["difficulty:easy"], 2);
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_janko_puzzles_have_their_expected_grades() {
    let ran = on_shared("kakuro --grade", "data/janko999.json");
    let lines = ran.joined(["puzzle", "difficulty", "rounds"], ",");
    let cases = std::fs::read_to_string(repo("../shared/cases/kakuro-grades.csv")).unwrap();
    assert!(cases.lines().count() > 1, "the file has no cases");
    let differing = cases
        .lines()
        .skip(1)
        .filter(|case| !lines.iter().any(|line| line == case));
    assert_eq!(Vec::from_iter(differing), [""; 0]);
}

#[test]
fn a_run_without_a_clue_is_legal_but_warned_of() {
    let puzzle = "3,X,(v17),(v8),(h16),O,O,X,O,O";
    let place = "the run across from row 3, column 2 has no clue";
    croupier(
        "kakuro -q",
        format!("{EULER_EXAMPLE}\n") + &format!("{puzzle}\n").repeat(300),
    )
    .ok()
    .says(&format!("stdin:2: {place}"))
    .says("stdin:6: ")
    .says("and 295 more");
    croupier(&format!("kakuro --puzzle {puzzle}"), "")
        .ok()
        .says(place);
    assert_eq!(croupier("kakuro -q", "1x2,(h3),O\n").ok().err, "");
}
