//! Changes the digits of a grid until its sums lead to them without a guess.
//!
//! A random grid nearly always has many solutions. Its digits are changed one by one, keeping the
//! changes that add little or no *doubt*, until none is left. The doubt is the number of wrong digits
//! that the rules do not rule out.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::grid::Grid;
use crate::kakuro::Puzzle;
use crate::kakuro::cell::{Cell, Sum};

/// The changes without progress that make a stall.
const PATIENCE: usize = 1500;

/// The chance of keeping a change that adds one to the doubt, and again for each further one.
/// Without setbacks the last few open cells often stay open.
const SETBACK_CHANCE: f64 = 0.78;

/// The chance that a change goes to a peer of an open cell rather than to the cell itself.
const PEER_CHANCE: f64 = 0.4;

/// A puzzle may have one given for this many white cells.
const CELLS_PER_GIVEN: usize = 50;

/// A grid may be shaken once for this many white cells.
const CELLS_PER_SHAKE: usize = 12;
/// The cells that one shake changes.
const SHAKEN: usize = 4;

/// The logic that is to solve a puzzle, which tells how many digits it leaves to each cell.
pub(super) type Judge<'a> = dyn FnMut(&Puzzle) -> Vec<usize> + 'a;

/// What is done about an open cell when the changes stall.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stall {
    /// Makes the cell a given.
    GivesDigit,
    /// Changes some digits around the cell, for better or worse.
    Shakes,
}

/// The changed grid and the cells that it needs as givens. Fails if the changes stall too often.
pub(super) fn tighten<'a>(
    rng: &mut impl Rng,
    grid: Grid<'a>,
    judge: &mut Judge,
    stall: Stall,
) -> Option<(Grid<'a>, Vec<usize>)> {
    let cells = grid.pattern.white_cells().count();
    let mut stalls_left = match stall {
        Stall::GivesDigit => cells / CELLS_PER_GIVEN,
        Stall::Shakes => cells / CELLS_PER_SHAKE,
    };
    let mut givens = Vec::new();
    let mut draft = Draft::new(grid, &givens, judge);
    let (mut least_doubt, mut stalled) = (draft.doubt, 0);
    while let Some(&open) = draft.open_cells.choose(rng) {
        if stalled < PATIENCE {
            let at = if rng.random_bool(PEER_CHANCE) {
                draft.grid.pattern.peers(open).choose(rng)?
            } else {
                open
            };
            let changed = Draft::new(draft.grid.with_other_digit(rng, at), &givens, judge);
            let setbacks = (0..).take_while(|_| rng.random_bool(SETBACK_CHANCE));
            if changed.doubt <= draft.doubt + setbacks.count() {
                draft = changed;
            }
            stalled += 1;
            if draft.doubt < least_doubt {
                (least_doubt, stalled) = (draft.doubt, 0);
            }
        } else {
            stalls_left = stalls_left.checked_sub(1)?;
            let mut grid = draft.grid;
            match stall {
                Stall::GivesDigit => givens.push(open),
                Stall::Shakes => {
                    for at in grid.pattern.peers(open).sample(rng, SHAKEN) {
                        grid = grid.with_other_digit(rng, at);
                    }
                }
            }
            draft = Draft::new(grid, &givens, judge);
            (least_doubt, stalled) = (draft.doubt, 0);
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
    fn new(grid: Grid<'a>, givens: &[usize], judge: &mut Judge) -> Self {
        let puzzle = grid.puzzle(Sum::Number, givens, Cell::Given);
        let (mut open_cells, mut doubt) = (Vec::new(), 0);
        for (at, choices) in judge(&puzzle).into_iter().enumerate() {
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
