//! A puzzle being solved: applies the rules until they remove no more digits.

use super::agenda::Agenda;
use super::digits::{Digits, MAX_RUN};
use super::domains::{Domains, Reason};
use super::filter::{self, ANY_SUM, Sums};
use super::letters::{self, Spelling};
use super::model::{Model, RunId, Variable};
use crate::kakuro::cell::{LETTERS, Sum};
use crate::kakuro::contradiction::Cause;
use crate::kakuro::{Key, Puzzle, Solution};

/// The sums that a clue allows while the letters can be `digits`.
#[inline]
pub(super) fn allowed_sums(sum: Option<Sum>, digits: &[Digits]) -> Sums {
    match sum {
        Some(Sum::Number(sum)) => filter::only_sum(sum),
        Some(Sum::Letter(units)) => Sums::from(digits[units.index()].0) & ANY_SUM,
        Some(Sum::Letters(tens, units)) => Spelling::new(tens, units, digits).sums(),
        None => ANY_SUM,
    }
}

#[derive(Debug, Default)]
pub(super) struct Board {
    pub(super) model: Model,
    pub(super) domains: Domains,
    agenda: Agenda,
    letters_changed: bool,
}

impl Board {
    pub(super) fn load(&mut self, puzzle: &Puzzle) -> Result<(), Cause> {
        self.domains.forget_history();
        self.model.load(puzzle, &mut self.domains.digits)?;
        self.agenda.fill(&self.model.runs);
        self.letters_changed = self.model.used_letters().next().is_some();
        Ok(())
    }

    /// Keeps only the digits of `variable` that are among `allowed`, and wakes its constraints.
    #[inline(always)]
    pub(super) fn restrict(
        &mut self,
        variable: Variable,
        allowed: Digits,
        reason: Reason,
    ) -> Result<(), Reason> {
        let digits = self.domains.get(variable);
        if digits & allowed == digits {
            return Ok(());
        }
        if !digits.meets(allowed) {
            return Err(reason);
        }
        self.domains.set(variable, digits & allowed, reason);
        self.letters_changed |= variable.is_letter();
        for &run in self.model.runs_of(variable) {
            self.agenda.push(run);
        }
        Ok(())
    }

    /// Filters every constraint that a change has woken, or returns one that cannot be met.
    pub(super) fn propagate(&mut self) -> Result<(), Reason> {
        loop {
            if self.letters_changed {
                self.filter_letters()?;
            } else if let Some(run) = self.agenda.take() {
                let filtered = self.filter_run(run);
                self.agenda.release(run);
                if filtered? {
                    self.agenda.push(run);
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Drops the work that a failure left undone.
    pub(super) fn abandon_agenda(&mut self) {
        self.agenda.clear();
        self.letters_changed = false;
    }

    fn filter_letters(&mut self) -> Result<(), Reason> {
        self.letters_changed = false;
        let letters = std::array::from_fn(|index| self.domains.digits[index]);
        let narrowed = letters::narrow_to_distinct(letters).ok_or(Reason::Letters)?;
        if narrowed != letters {
            for (index, digits) in narrowed.into_iter().enumerate() {
                self.restrict(Variable::new(index), digits, Reason::Letters)?;
            }
        }
        Ok(())
    }

    /// Filters one run, and says whether it should be filtered again.
    #[inline]
    fn filter_run(&mut self, id: RunId) -> Result<bool, Reason> {
        let (run, reason) = (self.model.run(id), Reason::Run(id));
        let (sum, length) = (run.sum, run.cells().len());

        // Settled cells drop out, leaving a shorter run with a smaller sum.
        let mut variables = [Variable::default(); MAX_RUN];
        let mut before = [Digits::NONE; MAX_RUN];
        let (mut open, mut taken) = (0, Digits::NONE);
        for &variable in run.cells() {
            let digits = self.domains.get(variable);
            (variables[open], before[open]) = (variable, digits);
            open += usize::from(digits.is_open());
            taken |= if digits.is_open() {
                Digits::NONE
            } else {
                digits
            };
        }
        if taken.len() + open != length {
            return Err(reason);
        }
        let mut after = before.map(|digits| digits - taken);
        let allowed = allowed_sums(sum, &self.domains.digits) >> taken.total();
        let sums = filter::narrow(&mut after[..open], allowed);
        if sums == 0 {
            return Err(reason);
        }

        let mut has_changed = false;
        for index in 0..open {
            has_changed |= after[index] != before[index];
            self.restrict(variables[index], after[index], reason)?;
        }
        if !matches!(sum, Some(Sum::Number(_))) {
            self.restrict_sum(sum, sums << taken.total(), reason)?;
        }
        Ok(has_changed && filter::may_improve(open, allowed) || self.letters_changed)
    }

    /// Keeps only the digits of a clue's letters that spell one of `sums`.
    fn restrict_sum(&mut self, sum: Option<Sum>, sums: Sums, reason: Reason) -> Result<(), Reason> {
        match sum {
            Some(Sum::Letter(units)) => {
                self.restrict(Variable::of_letter(units), Digits::truncate(sums), reason)
            }
            Some(Sum::Letters(tens, units)) => {
                let spelling = Spelling::new(tens, units, &self.domains.digits).narrowed(sums);
                self.restrict(Variable::of_letter(tens), spelling.tens, reason)?;
                self.restrict(Variable::of_letter(units), spelling.units, reason)
            }
            Some(Sum::Number(_)) | None => Ok(()),
        }
    }

    /// Whether every cell, and every letter in use, is down to one digit.
    pub(super) fn is_solved(&self) -> bool {
        let cells = &self.domains.digits[LETTERS..];
        !cells
            .iter()
            .fold(false, |any, digits| any | digits.is_open())
            && self.open_letter().is_none()
    }

    /// Of the letters in use that are not settled, the one with the fewest digits.
    pub(super) fn open_letter(&self) -> Option<Variable> {
        let open = self
            .model
            .used_letters()
            .filter(|&letter| self.domains.get(letter).is_open());
        open.min_by_key(|&letter| self.domains.get(letter).len())
    }

    /// Reads the digits off a solved board.
    pub(super) fn solution(&self, puzzle: &Puzzle) -> Solution {
        let digit = |variable| self.domains.get(variable).lowest();
        let cells = puzzle.cells().iter().enumerate();
        let digits = cells.map(|(position, &cell)| digit(Variable::of_cell(position, cell)));
        let mut letters = [None; LETTERS];
        for letter in self.model.used_letters() {
            letters[letter.index()] = Some(digit(letter));
        }
        let key = (letters != [None; LETTERS]).then(|| Key::new(letters));
        Solution::new(puzzle.columns(), digits.collect(), key)
    }
}
