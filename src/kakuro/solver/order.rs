//! Chooses what to guess next.

use super::board::Board;
use super::digits::Digits;
use super::domains::Domains;
use super::model::Variable;
use crate::kakuro::cell::LETTERS;

/// How much of its heat a variable keeps at each failure.
const COOLING: f32 = 0.95;
/// The heat below which a variable goes back to its place in the sweep.
const COLD: f32 = 0.01;

/// Letters come first, then the cells behind recent failures, then the rest in reading order,
/// which keeps the filled part of the grid in one piece.
#[derive(Debug, Default)]
pub(super) struct Order {
    heat: Vec<f32>,
    /// The variables with any heat.
    hot: Vec<Variable>,
    /// No cell before this variable is open.
    sweep: usize,
    /// The digit that each variable last had. Trying it first rebuilds undone work quickly.
    last_digits: Vec<Digits>,
}

impl Order {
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
        let heat = &mut self.heat[variable.index()];
        if *heat == 0.0 {
            self.hot.push(variable);
        }
        *heat += 1.0;
    }

    /// Lets earlier failures count for less.
    pub(super) fn cool(&mut self) {
        self.hot.retain(|variable| {
            let heat = &mut self.heat[variable.index()];
            *heat = if *heat < COLD { 0.0 } else { *heat * COOLING };
            *heat > 0.0
        });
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
    pub(super) fn choose(&mut self, board: &Board) -> Option<(Variable, Digits)> {
        let variable = self.choose_variable(board)?;
        let digits = board.domains.get(variable);
        let digit = match digits & self.last_digits[variable.index()] {
            Digits::NONE => Digits::only(digits.iter().nth(digits.len() / 2)?),
            last => last,
        };
        Some((variable, digit))
    }

    fn choose_variable(&mut self, board: &Board) -> Option<Variable> {
        let domains = &board.domains;
        let is_open = |variable: &Variable| domains.get(*variable).is_open();
        let letters = board.model.used_letters().filter(is_open);
        if let Some(letter) = letters.min_by_key(|&letter| domains.get(letter).len()) {
            return Some(letter);
        }
        let urgency = |variable: &Variable| {
            (self.heat[variable.index()] / domains.get(*variable).len() as f32).to_bits()
        };
        let hot = self
            .hot
            .iter()
            .copied()
            .filter(|variable| !variable.is_letter());
        hot.filter(is_open).max_by_key(urgency).or_else(|| {
            self.sweep += domains.digits[self.sweep..]
                .iter()
                .position(|d| d.is_open())?;
            Some(Variable::new(self.sweep))
        })
    }
}
