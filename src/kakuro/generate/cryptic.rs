//! Puzzles whose sums are written in letters.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::grid::Grid;
use super::pattern::BlockPattern;
use super::tighten::{Stall, tighten};
use crate::kakuro::cell::{Cell, Letter, Sum};
use crate::kakuro::solver::SearchLimit;
use crate::kakuro::{Outcome, Puzzle, Solver};

/// A puzzle that needs more search than this is harder than Project Euler's, and gets another letter.
const EFFORT: SearchLimit = SearchLimit::Steps(32);

/// A cryptic puzzle in the manner of Project Euler 424, whose sides are 6 and 7 with the border.
///
/// The puzzle has no run of one cell, uses at least nine letters, and depends on nothing but `rng`.
pub(crate) fn cryptic(rng: &mut impl Rng, side: usize) -> Puzzle {
    assert!(
        matches!(side, 6 | 7),
        "cryptic puzzles have a side of 6 or 7"
    );
    let mut solver = Solver::new();
    loop {
        let pattern = BlockPattern::random(rng, side, side);
        let grid = Grid::random(rng, &pattern);
        let mut judge = |puzzle: &Puzzle| solver.choices(puzzle);
        if let Some((grid, _)) = tighten(rng, grid, &mut judge, Stall::GivesDigit)
            && let Some(puzzle) = encrypt(rng, &grid, &mut solver)
        {
            return puzzle;
        }
    }
}

/// Encodes the sums of `grid` in a random key, then shows letters where two solutions differ until
/// one is left. Gives up if that takes more letters than the grid has columns.
fn encrypt(rng: &mut impl Rng, grid: &Grid, solver: &mut Solver) -> Option<Puzzle> {
    let mut letters: Vec<Letter> = Letter::all().collect();
    letters.shuffle(rng);
    let letter = |digit: u8| letters[usize::from(digit)];
    let encode = |sum| match sum {
        ..10 => Sum::Letter(letter(sum)),
        _ => Sum::Letters(letter(sum / 10), letter(sum % 10)),
    };
    let mut shown = Vec::new();
    let mut doubtful: Vec<usize> = grid.pattern.white_cells().collect();
    while shown.len() < grid.pattern.columns {
        shown.push(*doubtful.choose(rng)?);
        let puzzle = grid.puzzle(encode, &shown, |digit| Cell::Letter(letter(digit)));
        let is_hidden = |at: &usize| !shown.contains(at);
        doubtful = match solver.solve_within(&puzzle, EFFORT) {
            Outcome::Unique(solution) => return solution.key()?.answer().map(|_| puzzle),
            Outcome::Multiple(first, second) => {
                first.differences(&second).filter(is_hidden).collect()
            }
            Outcome::Timeout(_) => grid.pattern.white_cells().filter(is_hidden).collect(),
            Outcome::None(_) => unreachable!("the grid is a solution"),
        };
    }
    None
}
