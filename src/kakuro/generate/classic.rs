//! Puzzles with plain sums.

use rand::Rng;

use super::grid::Grid;
use super::pattern::Pattern;
use super::tighten::{Stall, tighten};
use crate::kakuro::cell::{Cell, Sum};
use crate::kakuro::{Puzzle, Solver};

/// A puzzle of at least 3 by 3 cells with the border, which can be solved without a guess.
///
/// It seldom has a given, and depends on nothing but `rng`.
pub(crate) fn classic(rng: &mut impl Rng, rows: usize, columns: usize) -> Puzzle {
    assert!(rows.min(columns) >= 3, "there is no room for a crossing");
    let mut solver = Solver::new();
    loop {
        let pattern = Pattern::random(rng, rows, columns);
        let grid = Grid::random(rng, &pattern);
        if let Some((grid, givens)) = tighten(rng, grid, &mut solver, Stall::GivesDigit) {
            return grid.puzzle(Sum::Number, &givens, Cell::Given);
        }
    }
}
