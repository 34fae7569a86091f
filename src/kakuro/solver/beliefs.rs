//! Estimates how likely each digit is in each cell, by belief propagation.
//!
//! A run counts its fillings that put each digit in each cell, weighting every filling by what the
//! crossing runs believe. Repeating this spreads the evidence, so that the likeliest digit is one
//! that leaves the most room around it. Beliefs only order the guesses, and prove nothing.

use super::board::{Board, allowed_sums};
use super::digits::{Digits, MAX_RUN};
use super::fillings::{Fillings, Weights};
use super::model::{RunId, Variable};

/// The least weight of a possible digit, which keeps a product of nine clear of underflow.
const FLOOR: f32 = 1e-4;

/// How many times more a favoured digit weighs.
const FAVOUR: f32 = 4.0;

/// Rounds over the whole grid before the first guess. More do not repay their cost.
const FIRST_ROUNDS: usize = 2;

#[derive(Debug, Default)]
pub(super) struct Beliefs {
    /// What the across run and the down run of each cell believe about it.
    of_cells: Vec<[Weights; 2]>,
    fillings: Fillings,
}

impl Beliefs {
    pub(super) fn reset(&mut self, board: &Board) {
        self.of_cells.clear();
        self.of_cells
            .resize(board.domains.digits.len(), [[1.0; 10]; 2]);
        for _ in 0..FIRST_ROUNDS {
            for run in 0..board.model.runs.len() as RunId {
                self.update(board, run, &|_| Digits::NONE);
            }
        }
    }

    /// Brings up to date the runs that cross the two runs of `cell`.
    pub(super) fn update_around(
        &mut self,
        board: &Board,
        cell: Variable,
        favoured: &impl Fn(Variable) -> Digits,
    ) {
        for run in board.model.crossing(cell).map(|run| board.model.run(run)) {
            for &peer in run.cells() {
                if peer != cell && board.domains.get(peer).is_open() {
                    self.update(board, board.model.run_across(run, peer), favoured);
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
        for &run in board.model.crossing(cell) {
            self.update(board, run, favoured);
        }
        let [across, down] = self.of_cells[cell.index()];
        let across = lean(across, favoured(cell));
        let weight = |digit: &u8| across[usize::from(*digit)] * down[usize::from(*digit)];
        board
            .domains
            .get(cell)
            .iter()
            .max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    fn update(&mut self, board: &Board, run: RunId, favoured: &impl Fn(Variable) -> Digits) {
        let run = board.model.run(run);
        let side = run.direction as usize;
        let is_open = |cell: &&Variable| board.domains.get(**cell).is_open();
        let mut cells = [(Digits::NONE, Weights::default()); MAX_RUN];
        let (mut open, mut taken) = (0, Digits::NONE);
        for cell in run.cells() {
            let digits = board.domains.get(*cell);
            if is_open(&cell) {
                cells[open] = (
                    digits,
                    lean(self.of_cells[cell.index()][1 - side], favoured(*cell)),
                );
                open += 1;
            } else {
                taken |= digits;
            }
        }
        if open == 0 {
            return;
        }
        let sums = allowed_sums(run.sum, &board.domains.digits) >> taken.total();
        let counts = self.fillings.count(&cells[..open], sums);
        for (cell, counts) in run.cells().iter().filter(is_open).zip(counts) {
            let scale = counts.into_iter().fold(f32::MIN_POSITIVE, f32::max).recip();
            let beliefs = &mut self.of_cells[cell.index()][side];
            // The beliefs about lost digits stay, for when a guess is taken back.
            for digit in board.domains.get(*cell).iter().map(usize::from) {
                beliefs[digit] = (counts[digit] * scale).max(FLOOR);
            }
        }
    }
}

fn lean(mut weights: Weights, favoured: Digits) -> Weights {
    favoured
        .iter()
        .for_each(|digit| weights[usize::from(digit)] *= FAVOUR);
    weights
}
