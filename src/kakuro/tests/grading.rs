//! The grader, held to the manual's rules as they are written.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};

use super::classic;
use crate::kakuro::cell::{Cell, Sum};
use crate::kakuro::puzzle::Run;
use crate::kakuro::{Difficulty, Outcome, Puzzle};

type Set = BTreeSet<u8>;
type Rule = fn(&[Set], Option<u8>) -> Vec<Set>;

/// A hard puzzle with a few cells added, each in one clued run only. They are settled by the equal
/// totals of the clues across and down, which no trial sees.
const EXPERT: &str = "10,X,X,X,X,X,X,(v21),X,X,X,X,X,X,X,(v13),X,O,(v33),(v11),X,\
    X,X,X,X,O,(h18,v5),O,O,O,X,X,X,X,(h20,v23),O,O,O,O,O,X,\
    X,X,(h37,v23),O,O,O,O,O,O,X,X,(h12),O,O,(v20),(v6),(h16,v4),O,O,O,\
    X,(h35),O,O,O,O,O,O,X,X,X,(h16),O,O,O,O,O,X,X,X,\
    (h20),O,O,O,O,X,X,X,X,X,X,X,O,X,X,X,X,X,X,X";

fn combinations(cells: &[Set], sum: Option<u8>) -> Vec<Set> {
    let settled: Set = cells
        .iter()
        .filter(|cell| cell.len() == 1)
        .flatten()
        .copied()
        .collect();
    let sets = (0..512u32).filter(|bits| bits.count_ones() as usize == cells.len());
    let sets =
        sets.map(|bits| Set::from_iter((1..=9).filter(|digit| bits >> (digit - 1) & 1 == 1)));
    let fits = |set: &Set| {
        sum.is_none_or(|sum| set.iter().sum::<u8>() == sum)
            && set.is_superset(&settled)
            && cells.iter().all(|cell| !cell.is_disjoint(set))
    };
    let union: Set = sets.filter(fits).flatten().collect();
    let narrow = |cell: &Set| {
        if cell.len() == 1 {
            cell & &union
        } else {
            &(cell & &union) - &settled
        }
    };
    cells.iter().map(narrow).collect()
}

fn fillings(cells: &[Set], sum: Option<u8>) -> Vec<Set> {
    let mut all = vec![Vec::new()];
    for cell in cells {
        let longer = |start: &Vec<u8>| {
            let unused = cell.iter().filter(|digit| !start.contains(digit));
            Vec::from_iter(unused.map(|&digit| [start, &[digit][..]].concat()))
        };
        all = all.iter().flat_map(longer).collect();
    }
    all.retain(|filling| sum.is_none_or(|sum| filling.iter().sum::<u8>() == sum));
    (0..cells.len())
        .map(|at| all.iter().map(|filling| filling[at]).collect())
        .collect()
}

/// Applies a rule until nothing changes, and gives the grid and the number of rounds that changed it.
fn repeat(rule: Rule, runs: &[Run], mut grid: Vec<Set>) -> (Vec<Set>, u32) {
    for rounds in 0.. {
        let mut next = grid.clone();
        for run in runs {
            let sum = run.sum.map(|sum: Sum| sum.to_string().parse().unwrap());
            let cells = Vec::from_iter(run.cells().map(|at| grid[at].clone()));
            for (at, kept) in run.cells().zip(rule(&cells, sum)) {
                next[at] = &next[at] & &kept;
            }
        }
        if next == grid {
            return (grid, rounds);
        }
        grid = next;
    }
    unreachable!()
}

fn grade(puzzle: &Puzzle) -> (&'static str, u32) {
    let runs = Vec::from_iter(puzzle.runs());
    let start = Vec::from_iter(puzzle.cells().iter().map(|cell| match *cell {
        Cell::Empty => Set::from_iter(1..=9),
        Cell::Given(digit) => Set::from([digit]),
        _ => Set::from([0]),
    }));
    let is_solved = |grid: &[Set]| grid.iter().all(|cell| cell.len() == 1);
    let (mut grid, rounds) = repeat(fillings, &runs, start.clone());
    if is_solved(&repeat(combinations, &runs, start).0) {
        return ("easy", rounds);
    } else if is_solved(&grid) {
        return ("medium", rounds);
    }
    loop {
        let open = (0..grid.len()).filter(|&at| grid[at].len() > 1);
        let mut trials = open.flat_map(|at| grid[at].iter().map(move |&digit| (at, digit)));
        let Some((at, digit)) = trials.find(|&(at, digit)| {
            let mut assumed = grid.clone();
            assumed[at] = Set::from([digit]);
            repeat(fillings, &runs, assumed).0.iter().any(Set::is_empty)
        }) else {
            return (if is_solved(&grid) { "hard" } else { "expert" }, rounds);
        };
        grid[at].remove(&digit);
        grid = repeat(fillings, &runs, grid).0;
    }
}

/// The puzzle with a few clues left out, and a few digits given.
fn loosened(puzzle: &Puzzle, rng: &mut impl RngExt) -> Puzzle {
    let Outcome::Unique(solution) = super::solve_and_check(puzzle) else {
        panic!()
    };
    let mut cells = puzzle.cells().to_vec();
    for (at, cell) in cells.iter_mut().enumerate() {
        match (cell, rng.random_range(0..16)) {
            (Cell::Clue { down: sum, .. }, 0) | (Cell::Clue { across: sum, .. }, 1) => *sum = None,
            (cell @ Cell::Empty, 0) => {
                *cell = Cell::Given(
                    solution
                        .digit(at / puzzle.columns(), at % puzzle.columns())
                        .unwrap(),
                )
            }
            _ => {}
        }
    }
    Puzzle::new(puzzle.rows(), puzzle.columns(), cells).unwrap()
}

#[test]
fn grades_and_rounds_are_those_of_the_written_rules() {
    let (mut rng, mut met) = (rand_pcg::Pcg64Mcg::seed_from_u64(1), BTreeSet::new());
    for _ in 0..250 {
        let puzzle = loosened(&classic(&mut rng, 5, 6), &mut rng);
        if let Outcome::Unique(_) = super::solve_and_check(&puzzle) {
            let ours = puzzle.grade(None).unwrap();
            assert_eq!(
                (ours.difficulty.name(), ours.rounds),
                grade(&puzzle),
                "{puzzle}"
            );
            met.insert(ours.difficulty.name());
        }
    }
    assert!(
        met.is_superset(&["easy", "medium", "hard"].into()),
        "{met:?}"
    );
}

#[test]
fn a_unique_puzzle_that_trials_leave_open_is_expert() {
    let puzzle = super::puzzle(EXPERT);
    assert_eq!(super::status(&super::solve_and_check(&puzzle)), "unique");
    let ours = puzzle.grade(None).unwrap();
    assert_eq!((ours.difficulty, ours.rounds), (Difficulty::Expert, 3));
}

#[test]
#[ignore = "slow"]
fn slow_the_written_rules_leave_the_expert_puzzle_open() {
    assert_eq!(grade(&super::puzzle(EXPERT)), ("expert", 3));
}
