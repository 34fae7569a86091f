//! Conflict analysis: traces a failure back to the lost digits that caused it, and states the lesson
//! as a clause.

use std::collections::BinaryHeap;

use super::board::{Board, allowed_sums};
use super::clauses::{Clauses, DigitClaim};
use super::digits::Digits;
use super::domains::{Domains, Reason};
use super::model::{ModelRun, Variable};
use super::order::GuessOrder;
use super::subsets;
use crate::kakuro::cell::{LETTERS, MAX_RUN};

/// A clause that a failure teaches.
pub(super) struct Lesson<'a> {
    pub(super) claims: &'a [DigitClaim],
    /// The fewest guesses that leave only the first claim possible.
    pub(super) applies_at: usize,
    /// The fewest guesses that leave none possible.
    pub(super) failed_at: usize,
}

/// The changes that together cause a failure.
#[derive(Debug, Default)]
pub(super) struct Analysis {
    /// The changes' places in the trail.
    suspects: BinaryHeap<usize>,
    /// For each place in the trail, the digits removed there that contribute to the failure.
    blamed: Vec<Digits>,
    lesson: Vec<DigitClaim>,
}

impl Analysis {
    /// Starts from a constraint that cannot be met.
    pub(super) fn suspect_causes(&mut self, failure: Reason, board: &Board, clauses: &Clauses) {
        self.blamed.resize(board.domains.trail.len(), Digits::NONE);
        self.explain(failure, None, board, clauses);
    }

    /// Starts from claims of which one must hold and none does.
    pub(super) fn suspect_losses(&mut self, claims: &[DigitClaim], domains: &Domains) {
        self.blamed.resize(domains.trail.len(), Digits::NONE);
        for claim in claims {
            self.blame(claim.variable, claim.digits, domains);
        }
    }

    /// Finds a clause that rules out the failure, or `None` if the failure rests on no guess.
    ///
    /// The newest suspect is replaced by its causes until no other suspect has its depth: the first
    /// unique implication point. The trail is rewound on the way, so that each change is explained by
    /// the state that it was made in.
    pub(super) fn learn(
        &mut self,
        board: &mut Board,
        clauses: &Clauses,
        order: &mut GuessOrder,
    ) -> Option<Lesson<'_>> {
        loop {
            let index = self.suspects.pop()?;
            let trail = &board.domains.trail;
            let change = trail[index];
            let claim = self.take_claim(index, change.variable, order);
            let is_shallower = |&next: &usize| trail[next].depth < change.depth;
            if self.suspects.peek().is_none_or(is_shallower) {
                let applies_at = self.write_lesson(claim, &board.domains, order);
                let failed_at = change.depth as usize;
                return Some(Lesson {
                    claims: &self.lesson,
                    applies_at,
                    failed_at,
                });
            }
            order.rewind(&mut board.domains, index);
            self.explain(change.reason, Some(claim), board, clauses);
        }
    }

    /// The claim that the change at `index` wrongly removed a digit.
    fn take_claim(
        &mut self,
        index: usize,
        variable: Variable,
        order: &mut GuessOrder,
    ) -> DigitClaim {
        order.blame(variable);
        let digits = std::mem::take(&mut self.blamed[index]);
        DigitClaim { variable, digits }
    }

    /// Turns the suspects into claims, one for each variable and newest first, and returns the
    /// depth of the second.
    fn write_lesson(
        &mut self,
        first: DigitClaim,
        domains: &Domains,
        order: &mut GuessOrder,
    ) -> usize {
        self.lesson.clear();
        let mut depth = 0;
        let mut next = Some(first);
        while let Some(mut claim) = next.take() {
            for (index, _) in domains.history(claim.variable) {
                claim.digits |= std::mem::take(&mut self.blamed[index]);
            }
            self.lesson.push(claim);
            while next.is_none()
                && let Some(index) = self.suspects.pop()
            {
                if !self.blamed[index].is_empty() {
                    let change = domains.trail[index];
                    depth = depth.max(change.depth as usize);
                    next = Some(self.take_claim(index, change.variable, order));
                }
            }
        }
        depth
    }

    /// Blames the lost digits that make `reason` refute `claim`. Without a claim, blames the ones that
    /// make `reason` fail.
    fn explain(
        &mut self,
        reason: Reason,
        claim: Option<DigitClaim>,
        board: &Board,
        clauses: &Clauses,
    ) {
        let domains = &board.domains;
        match reason {
            Reason::Run(run) => self.explain_run(board.model.run(run), claim, domains),
            Reason::Letters => {
                (0..LETTERS)
                    .for_each(|index| self.blame(Variable::new(index), Digits::ALL, domains));
            }
            Reason::Clause(clause) => {
                for other in clauses.get(clause) {
                    if claim.is_none_or(|claim| claim.variable != other.variable) {
                        self.blame(other.variable, other.digits, domains);
                    }
                }
            }
            // The guesses fail together when they lead to a solution that is already known.
            Reason::Guess => {
                for &index in &domains.guesses {
                    self.blamed[index] = domains.trail[index].removed;
                    self.suspects.push(index);
                }
            }
        }
    }

    fn explain_run(&mut self, run: &ModelRun, claim: Option<DigitClaim>, domains: &Domains) {
        let mut is_sum_settled = true;
        for letter in run.sum_letters() {
            is_sum_settled &= !domains.get(letter).is_open();
            self.blame(letter, Digits::ALL, domains);
        }
        let length = run.cells().len();
        let (mut cells, mut widest) = ([Digits::NONE; MAX_RUN], [Digits::NONE; MAX_RUN]);
        for (index, &variable) in run.cells().iter().enumerate() {
            (cells[index], widest[index]) = match claim {
                Some(claim) if claim.variable == variable => (claim.digits, claim.digits),
                _ => (domains.get(variable), domains.before_guesses(variable)),
            };
        }
        if is_sum_settled {
            let sums = allowed_sums(run.sum, &domains.digits);
            subsets::widen(&mut cells[..length], &widest, sums);
        }
        for (index, &variable) in run.cells().iter().enumerate() {
            self.blame(variable, widest[index] - cells[index], domains);
        }
    }

    /// Makes suspects of the changes that took any of `digits` from `variable`.
    fn blame(&mut self, variable: Variable, digits: Digits, domains: &Domains) {
        for (index, change) in domains.history(variable) {
            if change.removed.meets(digits) {
                if self.blamed[index].is_empty() {
                    self.suspects.push(index);
                }
                self.blamed[index] |= change.removed & digits;
            }
        }
    }
}
