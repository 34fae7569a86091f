//! Makes puzzles that have exactly one solution.

use std::time::Duration;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::cell::{Cell, LETTERS, Letter, Sum};
use super::{Outcome, Puzzle, Solver};

/// How many of its lowest or highest free digits a cell chooses from.
const NEAREST_DIGITS: usize = 3;

/// A cryptic puzzle in the manner of Project Euler 424, whose sides are 6 and 7 with the border.
///
/// It has no run of one cell, uses at least nine letters, and depends on nothing but `rng`.
pub(crate) fn cryptic(rng: &mut impl Rng, side: usize) -> Puzzle {
    assert!(
        matches!(side, 6 | 7),
        "cryptic puzzles have a side of 6 or 7"
    );
    let mut solver = Solver::new();
    loop {
        let mut grid = Grid::with_symmetric_blocks(rng, side);
        if grid.fill(rng)
            && let Some(puzzle) = encrypt(rng, &grid, &mut solver)
        {
            return puzzle;
        }
    }
}

/// Spells the sums of `grid` in a random key, then shows letters where two solutions differ until
/// one is left. Gives up if that takes more letters than the grid has columns.
fn encrypt(rng: &mut impl Rng, grid: &Grid, solver: &mut Solver) -> Option<Puzzle> {
    let mut letters: Vec<Letter> = Letter::all().collect();
    letters.shuffle(rng);
    let letter = |digit: u8| letters[usize::from(digit)];
    let mut cells = grid.cells(|sum| match sum {
        ..10 => Sum::Letter(letter(sum)),
        _ => Sum::Letters(letter(sum / 10), letter(sum % 10)),
    });
    let mut doubtful: Vec<usize> = grid.white_cells().collect();
    for _ in 0..grid.columns {
        let &shown = doubtful.choose(rng)?;
        cells[shown] = Cell::Letter(letter(grid.digits[shown]));
        let puzzle = Puzzle::new(grid.rows(), grid.columns, cells.clone()).ok()?;
        // With no time the solver always stops after the same few steps, whatever the clock says.
        // That passes over loose grids, which are slow to settle and unlike the Euler puzzles.
        match solver.solve(&puzzle, Duration::ZERO) {
            Outcome::Unique(solution) => return solution.key()?.answer().map(|_| puzzle),
            Outcome::Multiple(first, second) => {
                let differs = |&at: &usize| {
                    let (row, column) = (at / grid.columns, at % grid.columns);
                    cells[at] == Cell::Empty
                        && first.digit(row, column) != second.digit(row, column)
                };
                doubtful = grid.white_cells().filter(differs).collect();
            }
            Outcome::Timeout(_) => {
                doubtful = grid
                    .white_cells()
                    .filter(|&at| cells[at] == Cell::Empty)
                    .collect()
            }
            Outcome::None(_) => unreachable!("the grid is a solution"),
        }
    }
    None
}

/// A solution in the making. Its first row and column are blocks.
struct Grid {
    columns: usize,
    is_white: Vec<bool>,
    /// 0 where there is no digit.
    digits: Vec<u8>,
}

impl Grid {
    fn new(columns: usize, is_white: Vec<bool>) -> Self {
        Self {
            columns,
            digits: vec![0; is_white.len()],
            is_white,
        }
    }

    /// A square that looks the same upside down, about two thirds white, with no run of one cell.
    fn with_symmetric_blocks(rng: &mut impl Rng, side: usize) -> Self {
        let (area, inner_area) = (side * side, (side - 1) * (side - 1));
        let is_inner = |at: &usize| *at >= side && !at.is_multiple_of(side);
        loop {
            let mut grid = Self::new(side, vec![false; area]);
            for at in (0..=(area + side) / 2).filter(is_inner) {
                let is_white = rng.random_ratio(3, 4);
                grid.is_white[at] = is_white;
                grid.is_white[area + side - at] = is_white;
            }
            let percent_white = 100 * grid.white_cells().count() / inner_area;
            let is_crossed = |at| {
                [1, side]
                    .iter()
                    .all(|&step| grid.run_mates(at, step).count() > 0)
            };
            if (55..=76).contains(&percent_white)
                && grid.white_cells().all(is_crossed)
                && grid.is_connected()
            {
                return grid;
            }
        }
    }

    fn rows(&self) -> usize {
        self.is_white.len() / self.columns
    }

    fn white_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.is_white.len()).filter(|&at| self.is_white[at])
    }

    /// The unbroken white cells after `at`, `step` apart. The border ends a row.
    fn run_after(&self, at: usize, step: usize) -> impl Iterator<Item = usize> {
        (at + step..self.is_white.len())
            .step_by(step)
            .take_while(|&at| self.is_white[at])
    }

    /// The other cells of the run through the white cell `at`.
    fn run_mates(&self, at: usize, step: usize) -> impl Iterator<Item = usize> {
        let before = (1..)
            .map(move |count| at - count * step)
            .take_while(|&at| self.is_white[at]);
        before.chain(self.run_after(at, step))
    }

    /// The other cells of both runs through the white cell `at`.
    fn peers(&self, at: usize) -> impl Iterator<Item = usize> {
        self.run_mates(at, 1)
            .chain(self.run_mates(at, self.columns))
    }

    fn is_connected(&self) -> bool {
        let mut unreached = self.is_white.clone();
        let mut frontier: Vec<usize> = self.white_cells().take(1).collect();
        while let Some(at) = frontier.pop() {
            frontier.extend(
                self.peers(at)
                    .filter(|&peer| std::mem::take(&mut unreached[peer])),
            );
        }
        !unreached.contains(&true)
    }

    /// Gives each white cell a random digit that its runs lack, and says whether all found one.
    ///
    /// Each pair of rows leans to low digits or to high ones. Extreme sums have few fillings, so
    /// far more of these grids have one solution.
    fn fill(&mut self, rng: &mut impl Rng) -> bool {
        let leanings: Vec<bool> = (0..self.rows().div_ceil(2)).map(|_| rng.random()).collect();
        for at in self.white_cells().collect::<Vec<_>>() {
            let mut free: Vec<u8> = (1..LETTERS as u8).collect();
            self.peers(at)
                .for_each(|peer| free.retain(|&digit| digit != self.digits[peer]));
            if leanings[at / self.columns / 2] {
                free.reverse();
            }
            free.truncate(NEAREST_DIGITS);
            match free.choose(rng) {
                Some(&digit) => self.digits[at] = digit,
                None => return false,
            }
        }
        true
    }

    /// The cells of the puzzle that this grid solves, with each sum written by `spell`.
    fn cells(&self, spell: impl Fn(u8) -> Sum) -> Vec<Cell> {
        let clue = |at, step| {
            let sum = self.run_after(at, step).map(|at| self.digits[at]).sum();
            (sum > 0).then(|| spell(sum))
        };
        let cell = |at| match self.is_white[at] {
            true => Cell::Empty,
            false => Cell::Clue {
                down: clue(at, self.columns),
                across: clue(at, 1),
            },
        };
        (0..self.is_white.len()).map(cell).collect()
    }
}
