//! Outcomes of small puzzles whose answers are known.

use super::{WORKED_EXAMPLE, puzzle, solve_and_check, status};
use crate::kakuro::{Outcome, Solution, Solver};

fn only_solution(line: &str) -> Solution {
    match solve_and_check(&puzzle(line)) {
        Outcome::Unique(solution) => solution,
        other => panic!("{line} gave {other:?}"),
    }
}

#[test]
fn solves_the_worked_example() {
    let key = only_solution(WORKED_EXAMPLE).key().unwrap();
    assert_eq!(key.answer(), Some(8_426_039_571));
    assert_eq!(
        [key.digit('J'), key.digit('K'), key.digit('é')],
        [Some(1), None, None]
    );
}

#[test]
fn givens_bare_runs_single_cells_and_edges_are_ordinary() {
    for (line, solution) in [
        ("3x3,X,(v17),(v8),(h16),9,O,(h9),O,O", ".../.97/.81"),
        ("3,X,(v17),(v8),(h16),O,O,X,O,O", ".../.97/.81"),
        (
            "3x4,X,(v17),(v8),X,(h16),O,O,(v2),(h11),O,O,O",
            "..../.97./.812",
        ),
        ("1x9,1,2,3,4,O,6,7,8,9", "123456789"),
        ("1,X", "."),
    ] {
        assert_eq!(only_solution(line).to_string(), solution);
    }
}

#[test]
fn there_is_no_digit_outside_the_grid() {
    let solution = only_solution("2,1,2,3,4");
    let digits = [(1, 0), (0, 2), (2, 0), (usize::MAX, usize::MAX)];
    assert_eq!(
        digits.map(|(row, column)| solution.digit(row, column)),
        [Some(3), None, None, None]
    );
}

#[test]
fn only_letters_in_use_count() {
    let key = only_solution("1x3,(hCA),9,8").key().unwrap();
    assert_eq!((key.to_string().as_str(), key.answer()), ("A=7 C=1", None));
    assert_eq!(status(&solve_and_check(&puzzle("1x2,(hA),O"))), "multiple");
}

#[test]
fn contradictions_name_their_cause() {
    let ten_long = format!("1x11,(h45){}", ",O".repeat(10));
    for (line, message) in [
        (
            "1x2,(h10),O",
            "row 1, column 1: the across clue 10 cannot be met by its run of 1 cell",
        ),
        (
            "2x1,(vAB),O",
            "row 1, column 1: the down clue AB cannot be met by its run of 1 cell",
        ),
        (
            "1x3,(h99),O,O",
            "row 1, column 1: the across clue 99 cannot be met by its run of 2 cells",
        ),
        (
            "1x3,(h4),2,O",
            "row 1, column 1: the across clue 4 cannot be met by its run of 2 cells \
             with the digits given",
        ),
        (
            &ten_long,
            "row 1, column 2: the across run has 10 cells, but there are only nine digits",
        ),
        ("1x2,X,(v3)", "row 1, column 2: the down clue 3 has no run"),
        (
            "1x3,5,O,5",
            "row 1, column 3: 5 is given twice in one across run",
        ),
        (
            "2x1,B,B",
            "row 2, column 1: B is given twice in one down run",
        ),
        (
            "3,X,(v17),(v8),(h16),O,O,(h8),O,O",
            "no filling meets all the clues: in the white area at row 2, column 2 they add up to \
             24 across but 25 down",
        ),
        (
            "3,X,(v17),(v3),(h4),O,O,(h16),O,O",
            "no filling meets all the clues",
        ),
    ] {
        match solve_and_check(&puzzle(line)) {
            Outcome::None(cause) => assert_eq!(cause.to_string(), message),
            other => panic!("{line} gave {other:?}"),
        }
    }
}

#[test]
fn a_solver_can_move_to_another_thread() {
    fn is_send<T: Send>() {}
    is_send::<Solver>();
}
