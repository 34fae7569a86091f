//! The runs of a grid, with a clue or without.

use super::Puzzle;
use super::cell::{Direction, Sum};

/// White cells in a line, from one cell that is not white to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub direction: Direction,
    /// The place of its first cell, in reading order.
    pub start: usize,
    pub len: usize,
    pub sum: Option<Sum>,
    step: usize,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.len).map(move |at| self.start + at * self.step)
    }
}

impl Puzzle {
    /// Each white cell is in one run across and one down.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let (cells, columns) = (self.cells(), self.columns());
        let from = move |start: usize, direction| {
            let (step, before, room) = match direction {
                Direction::Across => (1, start % columns, columns - start % columns),
                Direction::Down => (columns, start / columns, self.rows() - start / columns),
            };
            let clue = (before > 0).then(|| cells[start - step]);
            clue.is_none_or(|clue| !clue.is_white()).then(|| Run {
                direction,
                start,
                len: (0..room)
                    .take_while(|at| cells[start + at * step].is_white())
                    .count(),
                sum: clue.and_then(|clue| clue.sum(direction)),
                step,
            })
        };
        let white = (0..cells.len()).filter(|&at| cells[at].is_white());
        white
            .flat_map(move |at| [from(at, Direction::Across), from(at, Direction::Down)])
            .flatten()
    }
}
