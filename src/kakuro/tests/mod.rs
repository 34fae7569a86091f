//! Tests of the whole module, held against a plain reading of the rules.

mod collections;
mod euler;
mod formats;
mod generating;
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
    checked(puzzle, puzzle.solve(Duration::MAX))
}

/// Passes on an outcome whose solutions obey the rules and differ.
fn checked(puzzle: &Puzzle, outcome: Outcome) -> Outcome {
    let obeys_rules = |solution| reference::obeys_rules(puzzle, solution);
    let is_sound = match &outcome {
        Outcome::Unique(only) => obeys_rules(only),
        Outcome::Multiple(one, other) => one != other && obeys_rules(one) && obeys_rules(other),
        Outcome::None(_) | Outcome::Timeout(_) => true,
    };
    assert!(is_sound, "{puzzle}");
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

/// A classic puzzle of any difficulty.
fn classic(rng: &mut impl rand::Rng, rows: usize, columns: usize) -> Puzzle {
    let spec = super::generate::ClassicSpec {
        rows,
        columns,
        difficulty: None,
        allows_givens: true,
    };
    spec.make(rng).expect("every size has a puzzle")
}
