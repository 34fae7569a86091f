//! Puzzles with plain sums.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::grid::Grid;
use super::pattern::BlockPattern;
use super::tighten::{Stall, tighten};
use crate::kakuro::cell::{Cell, Sum};
use crate::kakuro::solver::grading::{Grader, Rule};
use crate::kakuro::{Difficulty, Puzzle, Solver};

/// The fresh starts after which the search for a puzzle is given up.
const ATTEMPTS: usize = 40;
/// The changes for each white cell that may go into making a grid harder.
const CHANGES_PER_CELL: usize = 40;
/// More wrong candidates than this nearly always mean a second solution, and make trials slow.
const MOST_DOUBT_FOR_TRIALS: usize = 120;

/// What a classic puzzle is to be like.
#[derive(Clone, Copy)]
pub(crate) struct ClassicSpec {
    /// The height with the border. Like the width, it is at least 3.
    pub rows: usize,
    pub columns: usize,
    /// Any grade but expert. Without one, the puzzle need only be solvable without a guess.
    pub difficulty: Option<Difficulty>,
    pub allows_givens: bool,
}

impl ClassicSpec {
    /// A puzzle that depends on nothing but `rng`, or `None` if every attempt fails.
    pub(crate) fn make(self, rng: &mut impl Rng) -> Option<Puzzle> {
        (0..ATTEMPTS).find_map(|_| self.attempt(rng))
    }

    fn attempt(self, rng: &mut impl Rng) -> Option<Puzzle> {
        let pattern = BlockPattern::random(rng, self.rows, self.columns);
        let stall = if self.allows_givens {
            Stall::GivesDigit
        } else {
            Stall::Shakes
        };
        let grid = Grid::random(rng, &pattern);
        let mut solver = Solver::new();
        let mut judge = |puzzle: &Puzzle| match self.difficulty {
            // The solver's filters are several times faster than the grader's rules.
            None => solver.choices(puzzle),
            Some(Difficulty::Easy) => Rule::Combinations.choices(puzzle),
            Some(_) => Rule::Fillings.choices(puzzle),
        };
        let (grid, givens) = tighten(rng, grid, &mut judge, stall)?;
        match self.difficulty {
            Some(wanted @ (Difficulty::Medium | Difficulty::Hard)) => {
                harden(rng, grid, &givens, wanted)
            }
            _ => Some(grid.puzzle(Sum::Number, &givens, Cell::Given)),
        }
    }
}

/// Takes a random walk over the grids that fillings solve, until a change gives the `wanted` grade.
fn harden(
    rng: &mut impl Rng,
    mut grid: Grid,
    givens: &[usize],
    wanted: Difficulty,
) -> Option<Puzzle> {
    let pattern = grid.pattern;
    let mut changed = grid.clone();
    for _ in 0..CHANGES_PER_CELL * pattern.white_cells().count() {
        let puzzle = changed.puzzle(Sum::Number, givens, Cell::Given);
        let mut grader = Grader::new(&puzzle);
        grader.exhaust(Rule::Fillings);
        let doubt: usize = grader.choices().map(|count| count.saturating_sub(1)).sum();
        let is_wanted = match (wanted, doubt) {
            (Difficulty::Medium, 0) => puzzle.grade(None)?.difficulty == wanted,
            (Difficulty::Hard, 1..=MOST_DOUBT_FOR_TRIALS) => {
                grader.exhaust_trials(None)?;
                grader.is_solved()
            }
            _ => false,
        };
        if is_wanted {
            return Some(puzzle);
        } else if doubt == 0 {
            grid = changed;
        }
        changed = grid.clone();
        for _ in 0..rng.random_range(1..=2) {
            let at = pattern.white_cells().choose(rng)?;
            changed = changed.with_other_digit(rng, at);
        }
    }
    None
}
