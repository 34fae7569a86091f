//! Estimates how likely each digit is in each cell, by belief propagation.
//!
//! A run counts its fillings that put each digit in each cell, weighting every filling by what the
//! crossing runs believe. Repeating this spreads the evidence, so that the likeliest digit is one
//! that leaves the most room around it. Beliefs only order the guesses, and prove nothing.

use super::board::{Board, allowed_sums};
use super::digits::Digits;
use super::fillings::{DigitWeights, Fillings};
use super::limit::Budget;
use super::model::{ModelRun, RunId, Variable};
use crate::kakuro::cell::MAX_RUN;

/// The least weight of a possible digit, which keeps a product of nine clear of underflow.
const FLOOR: f32 = 1e-4;

/// How many times more a favoured digit weighs.
const FAVOUR: f32 = 6.0;

/// Rounds over the whole grid before the first guess. More do not repay their cost.
const FIRST_ROUNDS: usize = 2;

/// The drift below which a run whose cells are unchanged is not worth counting again.
const SLIGHT_DRIFT: f32 = 0.2;

/// The digits of a run's cells when its fillings were last counted.
#[derive(Clone, Copy, Debug, Default)]
struct LastCount {
    digits: [Digits; MAX_RUN],
    /// The sum of the squares of how far the crossing runs' beliefs have moved since.
    drift: f32,
}

#[derive(Debug, Default)]
pub(super) struct Beliefs {
    /// What the across run and the down run of each cell believe about it.
    of_cells: Vec<[DigitWeights; 2]>,
    last_counts: Vec<LastCount>,
    fillings: Fillings,
}

impl Beliefs {
    /// Forms first beliefs about the whole grid, and says whether there was time to.
    pub(super) fn survey(&mut self, board: &Board, budget: &Budget) -> bool {
        self.of_cells = vec![[[1.0; 10]; 2]; board.domains.digits.len()];
        self.last_counts = vec![LastCount::default(); board.model.runs.len()];
        let mut runs = (0..FIRST_ROUNDS).flat_map(|_| 0..board.model.runs.len() as RunId);
        runs.all(|run| {
            self.update(board, run, &|_| Digits::NONE);
            !budget.is_late()
        })
    }

    /// Brings up to date the runs that cross the two runs of `cell`.
    pub(super) fn update_around(
        &mut self,
        board: &Board,
        cell: Variable,
        favoured: &impl Fn(Variable) -> Digits,
    ) {
        for run in board.model.runs_of(cell).map(|run| board.model.run(run)) {
            for &peer in run.cells() {
                if peer != cell && board.domains.get(peer).is_open() {
                    self.update(board, board.model.crossing_run(run, peer), favoured);
                }
            }
        }
    }

    /// The best digit for `cell`, leaning to the `favoured` digit of it and of its peers.
    /// The letters in use must be settled.
    pub(super) fn likeliest(
        &mut self,
        board: &Board,
        cell: Variable,
        favoured: &impl Fn(Variable) -> Digits,
    ) -> Option<u8> {
        for &run in board.model.runs_of(cell) {
            self.update(board, run, favoured);
        }
        let [across, down] = self.of_cells[cell.index()];
        let across = lean(across, favoured(cell));
        let weight = |digit: &u8| across[usize::from(*digit)] * down[usize::from(*digit)];
        let digits = board.domains.get(cell).iter();
        digits.max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    /// Counts the fillings of `run` again, unless too little has changed.
    fn update(&mut self, board: &Board, run: RunId, favoured: &impl Fn(Variable) -> Digits) {
        let (last, run) = (&mut self.last_counts[run as usize], board.model.run(run));
        let mut digits = [Digits::NONE; MAX_RUN];
        for (digits, &cell) in digits.iter_mut().zip(run.cells()) {
            *digits = board.domains.get(cell);
        }
        if digits != last.digits || last.drift >= SLIGHT_DRIFT {
            *last = LastCount { digits, drift: 0.0 };
            self.count(board, run, favoured);
        }
    }

    fn count(&mut self, board: &Board, run: &ModelRun, favoured: &impl Fn(Variable) -> Digits) {
        let side = run.direction as usize;
        let is_open = |cell: &&Variable| board.domains.get(**cell).is_open();
        let mut cells = [DigitWeights::default(); MAX_RUN];
        let (mut open, mut usable, mut taken) = (0, Digits::NONE, Digits::NONE);
        for cell in run.cells() {
            let digits = board.domains.get(*cell);
            if is_open(&cell) {
                let weights = lean(self.of_cells[cell.index()][1 - side], favoured(*cell));
                cells[open] = std::array::from_fn(|digit| {
                    weights[digit] * f32::from(digits.contains(digit as u8))
                });
                usable |= digits;
                open += 1;
            } else {
                taken |= digits;
            }
        }
        if open == 0 {
            return;
        }
        let sums = allowed_sums(run.sum, &board.domains.digits) >> taken.total();
        let counts = self.fillings.count(&cells[..open], usable, sums);
        for (cell, counts) in run.cells().iter().filter(is_open).zip(counts) {
            let scale = counts.into_iter().fold(f32::MIN_POSITIVE, f32::max).recip();
            let beliefs = &mut self.of_cells[cell.index()][side];
            let mut moved = 0.0_f32;
            // The beliefs about lost digits stay, for when a guess is taken back.
            for digit in board.domains.get(*cell).iter().map(usize::from) {
                let belief = (counts[digit] * scale).max(FLOOR);
                moved = moved.max((belief - beliefs[digit]).abs());
                beliefs[digit] = belief;
            }
            if !cell.is_letter() {
                self.last_counts[board.model.crossing_run(run, *cell) as usize].drift +=
                    moved * moved;
            }
        }
    }
}

/// The `weights` with the `favoured` digits made heavier.
fn lean(mut weights: DigitWeights, favoured: Digits) -> DigitWeights {
    for digit in favoured.iter() {
        weights[usize::from(digit)] *= FAVOUR;
    }
    weights
}
