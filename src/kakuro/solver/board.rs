//! A puzzle being solved: applies the rules until they remove no more digits.

use std::hint::select_unpredictable;

use super::agenda::Agenda;
use super::digits::Digits;
use super::domains::{Domains, Reason};
use super::filter::{self, ANY_SUM, SumSet};
use super::letters::{self, LetterSum};
use super::model::{Model, RunId, Variable};
use crate::kakuro::cell::{LETTERS, MAX_RUN, Sum};
use crate::kakuro::contradiction::Cause;
use crate::kakuro::{Key, Puzzle, Solution};

/// The sums that a clue allows while the letters can be `digits`.
#[inline(always)]
pub(super) fn allowed_sums(sum: Option<Sum>, digits: &[Digits]) -> SumSet {
    match sum {
        Some(Sum::Number(sum)) => filter::only_sum(sum),
        Some(Sum::Letter(units)) => SumSet::from(digits[units.index()].0) & ANY_SUM,
        Some(Sum::Letters(tens, units)) => LetterSum::new(tens, units, digits).sums(),
        None => ANY_SUM,
    }
}

#[derive(Debug, Default)]
pub(super) struct Board {
    pub(super) model: Model,
    pub(super) domains: Domains,
    agenda: Agenda,
    letters_changed: bool,
    /// Whether a letter has just been settled. The other letters then lose its digit before any run is
    /// filtered.
    letter_settled: bool,
}

impl Board {
    pub(super) fn load(&mut self, puzzle: &Puzzle) -> Result<(), Cause> {
        self.domains.forget_history();
        self.model.load(puzzle, &mut self.domains.digits)?;
        self.agenda.fill(&self.model.runs);
        self.letter_settled = false;
        self.letters_changed = self.model.used_letters().next().is_some();
        Ok(())
    }

    /// Keeps only the digits of `variable` that are among `allowed`, and wakes its constraints.
    /// Says whether any were lost.
    #[inline(always)]
    pub(super) fn restrict(
        &mut self,
        variable: Variable,
        allowed: Digits,
        reason: Reason,
    ) -> Result<bool, Reason> {
        let digits = self.domains.get(variable);
        match digits & allowed {
            kept if kept == digits => return Ok(false),
            Digits::NONE => return Err(reason),
            kept => self.set(variable, kept, reason),
        }
        Ok(true)
    }

    #[inline(always)]
    fn set(&mut self, variable: Variable, kept: Digits, reason: Reason) {
        self.domains.set(variable, kept, reason);
        if variable.is_letter() {
            self.wake_letter(variable, kept);
        } else {
            let runs = self.model.runs_of(variable);
            runs.iter().for_each(|&run| self.agenda.push(run));
        }
    }

    fn wake_letter(&mut self, letter: Variable, kept: Digits) {
        self.letters_changed = true;
        self.letter_settled |= !kept.is_open();
        let runs = &self.model.letter_runs[letter.index()];
        runs.iter().for_each(|&run| self.agenda.push(run));
    }

    /// Filters every constraint that a change has woken, or returns one that cannot be met.
    pub(super) fn propagate(&mut self) -> Result<(), Reason> {
        loop {
            if !self.letter_settled
                && let Some(run) = self.agenda.take()
            {
                let filtered = self.filter_run(run);
                self.agenda.release(run);
                if filtered? {
                    self.agenda.push(run);
                }
            } else if self.letters_changed {
                self.filter_letters()?;
            } else {
                return Ok(());
            }
        }
    }

    /// Drops the work that a failure left undone.
    pub(super) fn abandon_agenda(&mut self) {
        self.agenda.clear();
        (self.letters_changed, self.letter_settled) = (false, false);
    }

    fn filter_letters(&mut self) -> Result<(), Reason> {
        (self.letters_changed, self.letter_settled) = (false, false);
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
    #[inline(always)]
    fn filter_run(&mut self, id: RunId) -> Result<bool, Reason> {
        // Most runs are short, and code for a fixed length has no loops to mispredict.
        match self.model.run(id).cells().len() {
            2 => self.filter_cells::<2>(id, 2),
            3 => self.filter_cells::<3>(id, 3),
            4 => self.filter_cells::<4>(id, 4),
            length => self.filter_cells::<MAX_RUN>(id, length),
        }
    }

    #[inline(always)]
    fn filter_cells<const ROOM: usize>(
        &mut self,
        id: RunId,
        length: usize,
    ) -> Result<bool, Reason> {
        let (run, reason) = (self.model.run(id), Reason::Run(id));
        let (sum, is_tangled) = (run.sum, run.is_tangled);

        // Settled cells drop out, leaving a shorter run with a smaller sum.
        let mut variables = [Variable::default(); ROOM];
        let mut before = [Digits::NONE; ROOM];
        let (mut open, mut taken) = (0, Digits::NONE);
        for &variable in &run.cells()[..length] {
            let digits = self.domains.get(variable);
            (variables[open], before[open]) = (variable, digits);
            open += usize::from(digits.is_open());
            taken |= select_unpredictable(digits.is_open(), Digits::NONE, digits);
        }
        // An array's `map` is not inlined here.
        let mut after = before;
        for digits in &mut after {
            *digits = *digits - taken;
        }
        let allowed = allowed_sums(sum, &self.domains.digits);
        let left = allowed >> taken.total();
        let sums = filter::narrow(&mut after[..open], left) << taken.total();
        if sums == 0 || taken.len() + open != length {
            return Err(reason);
        }

        let differs = |index| u32::from(after[index] != before[index]) << index;
        let changed = (0..ROOM).map(differs).sum::<u32>() & ((1 << open) - 1);
        for index in filter::set_bits(changed.into()) {
            self.set(variables[index], after[index], reason);
        }
        let letters_narrowed = sums != allowed && self.restrict_sum(sum, sums, reason)?;
        let narrowed = changed != 0;
        Ok(narrowed & filter::may_improve(open, left) | is_tangled & (narrowed | letters_narrowed))
    }

    /// Keeps only the digits of a clue's letters that encode one of `sums`, and says whether any
    /// were lost.
    fn restrict_sum(
        &mut self,
        sum: Option<Sum>,
        sums: SumSet,
        reason: Reason,
    ) -> Result<bool, Reason> {
        match sum {
            Some(Sum::Letter(units)) => {
                self.restrict(Variable::of_letter(units), Digits::truncate(sums), reason)
            }
            Some(Sum::Letters(tens, units)) => {
                let clue = LetterSum::new(tens, units, &self.domains.digits).narrowed(sums);
                let tens = self.restrict(Variable::of_letter(tens), clue.tens, reason)?;
                Ok(tens | self.restrict(Variable::of_letter(units), clue.units, reason)?)
            }
            Some(Sum::Number(_)) | None => Ok(false),
        }
    }

    /// Whether every cell, and every letter in use, is down to one digit.
    pub(super) fn is_solved(&self) -> bool {
        let cells = &self.domains.digits[LETTERS..];
        let has_open_cell = cells.iter().fold(false, |any, cell| any | cell.is_open());
        !has_open_cell && self.open_letter().is_none()
    }

    /// Of the letters in use that are not settled, the one with the fewest digits.
    pub(super) fn open_letter(&self) -> Option<Variable> {
        let used = self.model.used_letters();
        let open = used.filter(|&letter| self.domains.get(letter).is_open());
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
        Solution {
            columns: puzzle.columns(),
            digits: digits.collect(),
            key,
        }
    }
}
