//! A solution in the making.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::pattern::BlockPattern;
use crate::kakuro::Puzzle;
use crate::kakuro::cell::{Cell, Sum};

/// How many of its lowest or highest free digits a cell first chooses from.
const NEAREST_DIGITS: usize = 3;

/// A digit for each white cell, with none repeated in a run.
#[derive(Clone)]
pub(super) struct Grid<'a> {
    pub(super) pattern: &'a BlockPattern,
    /// The digits in reading order, with 0 for a block.
    digits: Vec<u8>,
}

impl<'a> Grid<'a> {
    /// Random digits, of which each pair of rows leans to the low or to the high. Extreme sums have
    /// few fillings, so these grids are far nearer to having one solution.
    pub(super) fn random(rng: &mut impl Rng, pattern: &'a BlockPattern) -> Self {
        // Diagonal stripes fit any pattern, so no cell is ever left without a digit to choose.
        let mut digits = vec![0; pattern.area()];
        for at in pattern.white_cells() {
            digits[at] = ((at / pattern.columns + at % pattern.columns) % 9 + 1) as u8;
        }
        let mut grid = Self { pattern, digits };
        let is_high: Vec<bool> = (0..=pattern.rows() / 2).map(|_| rng.random()).collect();
        for at in pattern.white_cells().chain(pattern.white_cells()) {
            let mut free: Vec<u8> = (1..=9).filter(|&digit| grid.fits(at, digit)).collect();
            if is_high[at / pattern.columns / 2] {
                free.reverse();
            }
            free.truncate(NEAREST_DIGITS);
            grid.digits[at] = *free.choose(rng).expect("its own digit fits");
        }
        grid
    }

    fn fits(&self, at: usize, digit: u8) -> bool {
        let mut peers = self.pattern.peers(at);
        peers.all(|peer| self.digits[peer] != digit)
    }

    /// This grid with a random other digit at `at`. The old digit and the new are swapped along the whole
    /// chain of cells that would clash, so that no run repeats a digit.
    pub(super) fn with_other_digit(&self, rng: &mut impl Rng, at: usize) -> Self {
        let old = self.digits[at];
        let new = (old + rng.random_range(0..8)) % 9 + 1;
        let mut grid = self.clone();
        let mut clashing = vec![at];
        while let Some(at) = clashing.pop() {
            let digit = old + new - self.digits[at];
            grid.digits[at] = digit;
            let peers = self.pattern.peers(at);
            clashing.extend(peers.filter(|&peer| grid.digits[peer] == digit));
        }
        grid
    }

    /// The puzzle that this grid solves, with each sum written by `encode`, and with the digits of
    /// the `shown` cells written by `show`.
    pub(super) fn puzzle(
        &self,
        encode: impl Fn(u8) -> Sum,
        shown: &[usize],
        show: impl Fn(u8) -> Cell,
    ) -> Puzzle {
        let pattern = self.pattern;
        let clue = |at, step| {
            let sum = pattern.run_after(at, step).map(|at| self.digits[at]).sum();
            (sum > 0).then(|| encode(sum))
        };
        let mut cells = vec![Cell::Empty; pattern.area()];
        for at in (0..pattern.area()).filter(|&at| !pattern.is_white[at]) {
            let (down, across) = (clue(at, pattern.columns), clue(at, 1));
            cells[at] = Cell::Clue { down, across };
        }
        for &at in shown {
            cells[at] = show(self.digits[at]);
        }
        Puzzle::new(pattern.rows(), pattern.columns, cells).expect("the grid is well-formed")
    }
}
