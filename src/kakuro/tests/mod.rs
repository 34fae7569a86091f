//! Tests of the whole module, held against a plain reading of the rules.

mod collections;
mod euler;
mod grading;
mod random;
mod reference;
mod solving;

use std::time::Duration;

use super::{Outcome, Puzzle};

const WORKED_EXAMPLE: &str = "6,X,X,(vCC),(vI),X,X,X,(hH),B,O,(vCA),(vJE),X,(hFE,vD),O,O,O,O,\
    (hA),O,I,(hJC,vB),O,O,(hJC),H,O,O,O,X,X,X,(hJE),O,O,X";

fn puzzle(line: &str) -> Puzzle {
    line.parse().expect("the line is well-formed")
}

/// Solves with no time limit, and checks whatever solutions come back against the rules.
fn solve_and_check(puzzle: &Puzzle) -> Outcome {
    let outcome = puzzle.solve(Duration::MAX);
    match &outcome {
        Outcome::Unique(solution) => assert!(reference::obeys_rules(puzzle, solution), "{puzzle}"),
        Outcome::Multiple(first, second) => {
            assert_ne!(first, second, "{puzzle}");
            assert!(reference::obeys_rules(puzzle, first), "{puzzle}");
            assert!(reference::obeys_rules(puzzle, second), "{puzzle}");
        }
        Outcome::None(_) | Outcome::Timeout(_) => {}
    }
    outcome
}

fn status(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Unique(_) => "unique",
        Outcome::Multiple(..) => "multiple",
        Outcome::None(_) => "none",
        Outcome::Timeout(_) => "timeout",
    }
}
