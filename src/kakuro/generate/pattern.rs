//! The pattern of white cells and blocks.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::kakuro::cell::MAX_RUN;

/// Blocks are added until no more than this share of the inner cells is white.
const MOST_PERCENT_WHITE: usize = 68;

/// No block is added that would leave less than this share of the inner cells white.
const LEAST_PERCENT_WHITE: usize = 60;

/// A block goes to the most crowded of this many random cells. Wide open areas are what makes a
/// second solution hard to avoid.
const CANDIDATES: usize = 3;

/// How often a grid with three inner rows or columns is tried in one piece, which may be impossible.
const CONNECTED_ATTEMPTS: usize = 50;

/// Which cells are white, in reading order. The first row and column never are.
#[derive(Clone)]
pub(super) struct BlockPattern {
    pub(super) columns: usize,
    pub(super) is_white: Vec<bool>,
}

impl BlockPattern {
    /// A pattern that looks the same upside down, with runs of 2 to 9 cells. Where the size allows,
    /// it is about two thirds white. It is in one piece if both sides are 5 or more.
    pub(super) fn random(rng: &mut impl Rng, rows: usize, columns: usize) -> Self {
        let mut attempts = 0;
        loop {
            attempts += 1;
            let may_split = match rows.min(columns) {
                // Any block cuts a strip of two cells' width in two.
                3 => true,
                4 => attempts > CONNECTED_ATTEMPTS,
                _ => false,
            };
            let is_inner = |at: usize| at >= columns && !at.is_multiple_of(columns);
            let is_white = (0..rows * columns).map(is_inner).collect();
            let mut pattern = Self { columns, is_white };
            pattern.add_blocks(rng, may_split);
            if !pattern.white_cells().any(|at| pattern.is_in_long_run(at)) {
                return pattern;
            }
        }
    }

    /// Adds blocks to break the runs that are too long, and then until few enough cells are white.
    fn add_blocks(&mut self, rng: &mut impl Rng, may_split: bool) {
        for _ in 0..self.area() {
            let mut cells: Vec<usize> = self.white_cells().collect();
            if cells.iter().any(|&at| self.is_in_long_run(at)) {
                cells.retain(|&at| self.is_in_long_run(at));
            } else if self.percent_white() <= MOST_PERCENT_WHITE {
                return;
            }
            let crowded = (0..CANDIDATES)
                .filter_map(|_| cells.choose(rng))
                .max_by_key(|&&at| self.run_lengths(at).iter().product::<usize>());
            let mut thinner = self.clone();
            thinner.block(*crowded.expect("some cells are white"));
            if thinner.percent_white() >= LEAST_PERCENT_WHITE
                && (may_split || thinner.is_connected())
            {
                *self = thinner;
            }
        }
    }

    /// Blocks a cell, its mirror image, and whatever that leaves in a run of one.
    fn block(&mut self, at: usize) {
        let mut doomed = vec![at];
        while let Some(at) = doomed.pop() {
            if self.is_white[at] {
                let peers: Vec<usize> = self.peers(at).collect();
                self.is_white[at] = false;
                let is_alone = |&peer: &usize| self.run_lengths(peer).contains(&1);
                doomed.extend(peers.into_iter().filter(is_alone));
                doomed.push(self.area() + self.columns - at);
            }
        }
    }

    pub(super) fn area(&self) -> usize {
        self.is_white.len()
    }

    pub(super) fn rows(&self) -> usize {
        self.area() / self.columns
    }

    pub(super) fn white_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.area()).filter(|&at| self.is_white[at])
    }

    fn percent_white(&self) -> usize {
        100 * self.white_cells().count() / ((self.rows() - 1) * (self.columns - 1))
    }

    /// The unbroken white cells after `at`, `step` apart. The border ends a row.
    pub(super) fn run_after(&self, at: usize, step: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at + step), move |at| Some(at + step))
            .take_while(|&at| self.is_white.get(at) == Some(&true))
    }

    /// The other cells of the run through the white cell `at`.
    fn run_mates(&self, at: usize, step: usize) -> impl Iterator<Item = usize> {
        let before = (1..)
            .map(move |count| at - count * step)
            .take_while(|&at| self.is_white[at]);
        before.chain(self.run_after(at, step))
    }

    /// The other cells of both runs through the white cell `at`.
    pub(super) fn peers(&self, at: usize) -> impl Iterator<Item = usize> {
        self.run_mates(at, 1)
            .chain(self.run_mates(at, self.columns))
    }

    fn run_lengths(&self, at: usize) -> [usize; 2] {
        [1, self.columns].map(|step| 1 + self.run_mates(at, step).count())
    }

    fn is_in_long_run(&self, at: usize) -> bool {
        self.run_lengths(at).iter().any(|&length| length > MAX_RUN)
    }

    fn is_connected(&self) -> bool {
        let mut unreached = self.is_white.clone();
        let mut frontier: Vec<usize> = self.white_cells().take(1).collect();
        while let Some(at) = frontier.pop() {
            let is_new = |&peer: &usize| std::mem::take(&mut unreached[peer]);
            frontier.extend(self.peers(at).filter(is_new));
        }
        !unreached.contains(&true)
    }
}
