//! Changes the digits of a grid until its sums lead to them without a guess.
//!
//! A random grid nearly always has many solutions. Its digits are changed one by one, keeping the
//! changes after which the rules leave little more doubt than before, until they leave none.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::grid::Grid;
use crate::kakuro::Solver;
use crate::kakuro::cell::{Cell, Sum};

/// The changes without progress after which a digit is given away.
const PATIENCE: usize = 1500;

/// The chance of keeping a change that adds one to the doubt, and again for each further one.
/// Without setbacks the last few open cells often stay open.
const SETBACK_CHANCE: f64 = 0.78;

/// The chance that a change goes to a peer of an open cell rather than to the cell itself.
const PEER_CHANCE: f64 = 0.4;

/// A puzzle may have one given for this many white cells.
const CELLS_PER_GIVEN: usize = 50;

/// The changed grid and the cells that it needs as givens, of which one is added whenever the
/// changes stall. Fails if it takes too many.
pub(super) fn tighten<'a>(
    rng: &mut impl Rng,
    grid: Grid<'a>,
    solver: &mut Solver,
) -> Option<(Grid<'a>, Vec<usize>)> {
    let most_givens = grid.pattern.white_cells().count() / CELLS_PER_GIVEN;
    let mut givens = Vec::new();
    let mut draft = Draft::new(grid, &givens, solver);
    let (mut least_doubt, mut stalled) = (draft.doubt, 0);
    while let Some(&open) = draft.open_cells.choose(rng) {
        if stalled < PATIENCE {
            let at = if rng.random_bool(PEER_CHANCE) {
                draft.grid.pattern.peers(open).choose(rng)?
            } else {
                open
            };
            let changed = Draft::new(draft.grid.with_other_digit(rng, at), &givens, solver);
            let setback = (0..)
                .take_while(|_| rng.random_bool(SETBACK_CHANCE))
                .count();
            if changed.doubt <= draft.doubt + setback {
                draft = changed;
            }
            stalled += 1;
            if draft.doubt < least_doubt {
                (least_doubt, stalled) = (draft.doubt, 0);
            }
        } else if givens.len() < most_givens {
            givens.push(open);
            draft = Draft::new(draft.grid, &givens, solver);
            (least_doubt, stalled) = (draft.doubt, 0);
        } else {
            return None;
        }
    }
    Some((draft.grid, givens))
}

/// A grid, and what the rules leave open in its puzzle.
struct Draft<'a> {
    grid: Grid<'a>,
    open_cells: Vec<usize>,
    /// The number of wrong digits that are not ruled out.
    doubt: usize,
}

impl<'a> Draft<'a> {
    fn new(grid: Grid<'a>, givens: &[usize], solver: &mut Solver) -> Self {
        let puzzle = grid.puzzle(Sum::Number, givens, Cell::Given);
        let (mut open_cells, mut doubt) = (Vec::new(), 0);
        for (at, choices) in solver.choices(&puzzle).enumerate() {
            if choices > 1 {
                open_cells.push(at);
                doubt += choices - 1;
            }
        }
        Self {
            grid,
            open_cells,
            doubt,
        }
    }
}
