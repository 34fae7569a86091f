use crate::sandbox::{EULER_EXAMPLE, Sandbox, croupier, on_shared};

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
fn puzzles_may_be_a_column_of_a_table() {
    let ran = croupier("kakuro", format!("id;grid\n7;{EULER_EXAMPLE}\n")).ok();
    assert_eq!(
        [ran.column("id"), ran.column("answer")],
        [["7"], ["8426039571"]]
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_project_euler_answers_add_up() {
    on_shared("kakuro", "data/kakuro200.txt")
        .ok()
        .says("1059760019628");
}
