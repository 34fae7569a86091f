//! Seeded random puzzles, against brute force where they are small enough.

use std::collections::HashSet;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{checked, reference, solve_and_check, status};
use crate::kakuro::cell::{Cell, Letter, Sum};
use crate::kakuro::solver::SearchLimit;
use crate::kakuro::{Outcome, Puzzle, Solver};

/// Random digits, with 0 for the border, for a share of blocks and wherever no digit fits.
fn filling(rng: &mut Pcg64Mcg, rows: usize, columns: usize, blocks: f64) -> Vec<u8> {
    let mut digits = vec![0; rows * columns];
    for at in (columns..digits.len()).filter(|at| at % columns > 0) {
        let mut free: Vec<u8> = (1..=9).collect();
        for step in [1, columns] {
            let earlier = (1..).map(|count| digits[at - count * step]);
            earlier
                .take_while(|&digit| digit > 0)
                .for_each(|used| free.retain(|&d| d != used));
        }
        if !free.is_empty() && !rng.random_bool(blocks) {
            digits[at] = free[rng.random_range(0..free.len())];
        }
    }
    digits
}

/// The clues and empty cells of the puzzle that `digits` solve.
fn cells(digits: &[u8], columns: usize, mut encode: impl FnMut(u8) -> Option<Sum>) -> Vec<Cell> {
    let mut clue = |at: usize, step| {
        let run = digits[at..]
            .iter()
            .step_by(step)
            .skip(1)
            .take_while(|&&digit| digit > 0);
        Some(run.sum()).filter(|&sum| sum > 0).and_then(&mut encode)
    };
    let cell = |(at, &digit)| match digit {
        0 => Cell::Clue {
            down: clue(at, columns),
            across: clue(at, 1),
        },
        _ => Cell::Empty,
    };
    digits.iter().enumerate().map(cell).collect()
}

fn loose(rng: &mut Pcg64Mcg, rows: usize, columns: usize, blocks: f64) -> Puzzle {
    solved_by(&filling(rng, rows, columns, blocks), columns)
}

fn solved_by(digits: &[u8], columns: usize) -> Puzzle {
    let cells = cells(digits, columns, |sum| Some(Sum::Number(sum)));
    Puzzle::new(digits.len() / columns, columns, cells).unwrap()
}

/// A small puzzle with some givens, some clues missing or wrong, and this share of letters.
fn untidy(rng: &mut Pcg64Mcg, longest_side: usize, lettered: f64) -> Puzzle {
    let [rows, columns] = [(); 2].map(|()| rng.random_range(2..=longest_side));
    let digits = filling(rng, rows, columns, 0.2);
    let mut key: Vec<Letter> = Letter::all().collect();
    key.shuffle(rng);
    let letter = |digit: u8| key[usize::from(digit)];
    let mut cells = cells(&digits, columns, |sum| {
        let sum = sum + u8::from(rng.random_bool(0.06));
        rng.random_bool(0.93).then_some(match sum {
            _ if !rng.random_bool(lettered) => Sum::Number(sum),
            ..10 => Sum::Letter(letter(sum)),
            _ => Sum::Letters(letter(sum / 10), letter(sum % 10)),
        })
    });
    for (cell, &digit) in cells.iter_mut().zip(&digits) {
        if digit > 0 && rng.random_bool(0.15) {
            let is_letter = rng.random_bool(lettered);
            *cell = if is_letter {
                Cell::Letter(letter(digit))
            } else {
                Cell::Given(digit)
            };
        }
    }
    Puzzle::new(rows, columns, cells).unwrap()
}

fn agrees_with_brute_force(cases: usize, longest_side: usize, lettered: f64) {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    let mut restless = Solver::restless();
    let mut seen = HashSet::new();
    for _ in 0..cases {
        let puzzle = untidy(&mut rng, longest_side, lettered);
        let expected = ["none", "unique", "multiple"][reference::count_solutions(&puzzle)];
        assert_eq!(status(&solve_and_check(&puzzle)), expected, "{puzzle}");
        let outcome = checked(&puzzle, restless.solve(&puzzle, Duration::MAX));
        assert_eq!(status(&outcome), expected, "{puzzle}");
        seen.insert(expected);
    }
    assert_eq!(seen.len(), 3, "some outcome was never tried");
}

#[test]
fn classic_puzzles_agree_with_brute_force() {
    agrees_with_brute_force(1000, 5, 0.0);
}

#[test]
fn cryptic_puzzles_agree_with_brute_force() {
    agrees_with_brute_force(300, 4, 1.0);
}

#[test]
fn puzzles_of_letters_and_numbers_agree_with_brute_force() {
    agrees_with_brute_force(500, 4, 0.4);
}

#[test]
fn loose_grids_have_several_solutions() {
    let mut rng = Pcg64Mcg::seed_from_u64(3);
    for (rows, columns, blocks) in [(16, 16, 0.1), (40, 40, 0.25), (255, 255, 0.45)] {
        let puzzle = loose(&mut rng, rows, columns, blocks);
        assert_eq!(status(&solve_and_check(&puzzle)), "multiple");
    }
}

#[test]
fn no_learned_clause_rules_out_another_solution() {
    let mut rng = Pcg64Mcg::seed_from_u64(11);
    for round in 0..120 {
        let mut solver = [Solver::new, Solver::restless][round % 2]();
        let digits = filling(&mut rng, 14, 14, 0.25);
        let puzzle = solved_by(&digits, 14);
        let Outcome::Multiple(first, _) = solver.solve(&puzzle, Duration::MAX) else {
            panic!("{puzzle} has several solutions");
        };
        let is_first =
            (0..digits.len()).all(|at| first.digit(at / 14, at % 14).unwrap_or(0) == digits[at]);
        assert_eq!(solver.clauses_allow(&digits), !is_first, "{puzzle}");
    }
}

#[test]
fn forgetting_clauses_changes_no_verdict() {
    let mut rng = Pcg64Mcg::seed_from_u64(12);
    let mut restless = Solver::restless();
    let mut forgot_in = HashSet::new();
    for _ in 0..1500 {
        let puzzle = untidy(&mut rng, 7, 1.0);
        let forgotten = restless.forgotten_clauses();
        let verdict = status(&checked(&puzzle, restless.solve(&puzzle, Duration::MAX)));
        assert_eq!(verdict, status(&solve_and_check(&puzzle)), "{puzzle}");
        if restless.forgotten_clauses() > forgotten {
            forgot_in.insert(verdict);
        }
    }
    assert_eq!(forgot_in.len(), 3, "forgot only in {forgot_in:?}");
}

#[test]
fn an_interrupted_hard_search_leaves_no_trace() {
    let mut rng = Pcg64Mcg::seed_from_u64(13);
    let mut solver = Solver::restless();
    for side in [20, 9, 16, 12, 18] {
        solver.solve_within(&loose(&mut rng, 24, 24, 0.25), SearchLimit::Steps(300));
        let puzzle = loose(&mut rng, side, side, 0.25);
        let fresh = Solver::restless().solve(&puzzle, Duration::MAX);
        assert_eq!(solver.solve(&puzzle, Duration::MAX), fresh, "{puzzle}");
    }
}

#[test]
fn a_search_with_no_time_stops() {
    let puzzle = loose(&mut Pcg64Mcg::seed_from_u64(4), 60, 60, 0.3);
    assert_eq!(puzzle.solve(Duration::ZERO), Outcome::Timeout(None));
}

#[test]
fn a_used_solver_answers_as_a_new_one() {
    let mut rng = Pcg64Mcg::seed_from_u64(5);
    let mut solver = Solver::new();
    for round in 0..300 {
        if round % 30 == 0 {
            solver.solve(&loose(&mut rng, 30, 30, 0.2), Duration::ZERO);
        }
        let puzzle = untidy(&mut rng, 8, [0.0, 0.5, 1.0][round % 3]);
        assert_eq!(
            solver.solve(&puzzle, Duration::MAX),
            solve_and_check(&puzzle),
            "{puzzle}"
        );
    }
}
