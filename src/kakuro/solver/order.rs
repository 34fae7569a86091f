//! Chooses what to guess next.

use super::beliefs::Beliefs;
use super::board::Board;
use super::digits::Digits;
use super::domains::Domains;
use super::model::Variable;
use crate::kakuro::cell::LETTERS;

/// How much of its heat a variable keeps at each failure.
const COOLING: f32 = 0.95;
/// The heat below which a cell goes back to its place in the sweep.
const COLD: f32 = 0.3;

/// Letters are guessed first, then the cells behind recent failures, then the other cells in a sweep in
/// reading order, which keeps the filled part of the grid in one piece.
#[derive(Debug, Default)]
pub(super) struct GuessOrder {
    /// Each cell's activity, as in VSIDS: it rises when the cell is blamed, and decays at each failure.
    heat: Vec<f32>,
    /// The cells with any heat, which are behind recent failures.
    pub(super) hot: Vec<Variable>,
    /// No cell before this variable is open.
    pub(super) sweep: usize,
    /// The digit that each variable last had. Preferring it (phase saving) rebuilds undone work quickly.
    last_digits: Vec<Digits>,
}

impl GuessOrder {
    pub(super) fn reset(&mut self, variables: usize) {
        self.heat.clear();
        self.heat.resize(variables, 0.0);
        self.hot.clear();
        self.sweep = LETTERS;
        self.last_digits.clear();
        self.last_digits.resize(variables, Digits::NONE);
    }

    /// Notes that `variable` had a part in a failure.
    pub(super) fn blame(&mut self, variable: Variable) {
        if !variable.is_letter() {
            let heat = &mut self.heat[variable.index()];
            if *heat == 0.0 {
                self.hot.push(variable);
            }
            *heat += 1.0;
        }
    }

    /// Lets earlier failures count for less.
    pub(super) fn cool(&mut self) {
        self.hot.retain(|variable| {
            let heat = &mut self.heat[variable.index()];
            *heat = if *heat < COLD { 0.0 } else { *heat * COOLING };
            *heat > 0.0
        });
    }

    /// The number of guesses that bear on none of the cells behind recent failures.
    pub(super) fn blameless_depth(&self, domains: &Domains) -> usize {
        let changes = self.hot.iter().flat_map(|&cell| domains.history(cell));
        let depths = changes.map(|(_, change)| change.depth as usize - 1);
        depths.min().unwrap_or(0)
    }

    /// Undoes all but the first `length` changes, remembering the digits that were settled.
    pub(super) fn rewind(&mut self, domains: &mut Domains, length: usize) {
        domains.rewind(length, |variable, digits| {
            if !digits.is_open() {
                self.last_digits[variable.index()] = digits;
            }
            if !variable.is_letter() {
                self.sweep = self.sweep.min(variable.index());
            }
        });
    }

    /// The next guess, or `None` if the board is solved.
    pub(super) fn choose(
        &mut self,
        board: &Board,
        beliefs: Option<&mut Beliefs>,
    ) -> Option<(Variable, u8)> {
        let letter = board.open_letter();
        let variable = letter.or_else(|| self.choose_cell(&board.domains))?;
        let digits = board.domains.get(variable);
        let digit = match beliefs {
            Some(beliefs) if !variable.is_letter() && !self.is_as_before(board, variable) => {
                self.consult(beliefs, board, variable)
            }
            _ => match digits & self.last_digits[variable.index()] {
                Digits::NONE => digits.iter().nth(digits.len() / 2),
                last => Some(last.lowest()),
            },
        };
        Some((variable, digit.expect("an open variable has digits")))
    }

    fn choose_cell(&mut self, domains: &Domains) -> Option<Variable> {
        let urgency = |cell: &Variable| self.heat[cell.index()] / domains.get(*cell).len() as f32;
        let is_open = |cell: &Variable| domains.get(*cell).is_open();
        let hot = self.hot.iter().copied().filter(is_open);
        // The bits of positive floats sort as their values do.
        hot.max_by_key(|cell| urgency(cell).to_bits()).or_else(|| {
            let ahead = &domains.digits[self.sweep..];
            self.sweep += ahead.iter().position(|digits| digits.is_open())?;
            Some(Variable::new(self.sweep))
        })
    }

    /// Whether both runs of `cell` can still be filled as they last were.
    fn is_as_before(&self, board: &Board, cell: Variable) -> bool {
        let (model, domains) = (&board.model, &board.domains);
        let is_possible = |peer: Variable| domains.get(peer).meets(self.last_digits[peer.index()]);
        let runs = model.runs_of(cell).iter();
        let mut peers = runs.flat_map(|&run| model.run(run).cells());
        peers.all(|&peer| peer.is_letter() || is_possible(peer))
    }

    fn consult(&self, beliefs: &mut Beliefs, board: &Board, cell: Variable) -> Option<u8> {
        let is_hot = |cell: Variable| self.heat[cell.index()] > 0.0;
        let favoured = |cell: Variable| {
            if is_hot(cell) {
                Digits::NONE
            } else {
                self.last_digits[cell.index()]
            }
        };
        // Among failures, many quick guesses teach more than a few careful ones.
        if !is_hot(cell) {
            beliefs.update_around(board, cell, &favoured);
        }
        beliefs.likeliest(board, cell, &favoured)
    }
}
