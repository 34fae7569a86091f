//! The clauses that the search has learned from its failures, propagated with two watched literals.

use std::ops::Range;

use super::board::Board;
use super::digits::Digits;
use super::domains::Reason;
use super::model::Variable;

/// The claim that a variable takes one of some digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct DigitClaim {
    pub(super) variable: Variable,
    pub(super) digits: Digits,
}

impl DigitClaim {
    fn is_possible(self, board: &Board) -> bool {
        board.domains.get(self.variable).meets(self.digits)
    }

    fn is_certain(self, board: &Board) -> bool {
        (board.domains.get(self.variable) - self.digits).is_empty()
    }
}

/// A clause to visit when a variable loses the last of `digits`.
#[derive(Clone, Copy, Debug)]
struct Watch {
    clause: u32,
    digits: Digits,
    /// Another claim of the clause. While it is certain the clause needs no visit.
    shortcut: DigitClaim,
}

/// Lists of claims, of which at least one in each is true.
///
/// Only the first two claims of a clause are watched: while both are possible, nothing follows.
#[derive(Debug, Default)]
pub(super) struct Clauses {
    claims: Vec<DigitClaim>,
    spans: Vec<Range<usize>>,
    watches: Vec<Vec<Watch>>,
    /// How much of the trail the watches have seen.
    seen: usize,
    /// The clause that forbids the first solution. It does not follow from the rules, so it could not be
    /// learned again.
    pinned: Option<usize>,
    #[cfg(test)]
    pub(super) forgotten: usize,
}

impl Clauses {
    pub(super) fn reset(&mut self, variables: usize) {
        self.claims.clear();
        self.spans.clear();
        self.watches.iter_mut().take(variables).for_each(Vec::clear);
        self.watches
            .resize_with(variables.max(self.watches.len()), Vec::new);
        self.seen = 0;
        self.pinned = None;
    }

    /// Keeps the clause that was added last from being forgotten.
    pub(super) fn pin_newest(&mut self) {
        self.pinned = self.spans.len().checked_sub(1);
    }

    pub(super) fn claim_count(&self) -> usize {
        self.claims.len()
    }

    /// Drops the longer half of the clauses, to bound memory. No guess may be in force, since the
    /// remaining clauses are renumbered.
    pub(super) fn forget_longer_half(&mut self) {
        let claims = std::mem::take(&mut self.claims);
        let mut spans = std::mem::take(&mut self.spans);
        self.watches.iter_mut().for_each(Vec::clear);
        if let Some(pinned) = self.pinned {
            self.add(&claims[spans.remove(pinned)]);
            self.pin_newest();
        }
        spans.sort_by_cached_key(Range::len);
        for span in spans.drain(..spans.len() / 2) {
            self.add(&claims[span]);
        }
        #[cfg(test)]
        {
            self.forgotten += spans.len();
        }
    }

    #[cfg(test)]
    pub(super) fn iter(&self) -> impl Iterator<Item = &[DigitClaim]> {
        self.spans.iter().map(|span| &self.claims[span.clone()])
    }

    pub(super) fn get(&self, clause: u32) -> &[DigitClaim] {
        &self.claims[self.spans[clause as usize].clone()]
    }

    /// Adds a clause whose first two claims will be the first to become possible again.
    pub(super) fn add(&mut self, claims: &[DigitClaim]) -> Reason {
        let (clause, start) = (self.spans.len() as u32, self.claims.len());
        self.claims.extend_from_slice(claims);
        self.spans.push(start..self.claims.len());
        for (claim, &shortcut) in claims.iter().zip(claims.iter().take(2).rev()) {
            let watch = Watch {
                clause,
                digits: claim.digits,
                shortcut,
            };
            self.watches[claim.variable.index()].push(watch);
        }
        Reason::Clause(clause)
    }

    /// Notes that the trail has been cut back to `length`.
    pub(super) fn rewind(&mut self, length: usize) {
        self.seen = self.seen.min(length);
    }

    /// Applies the clauses and the rules in turn until neither removes a digit.
    pub(super) fn propagate(&mut self, board: &mut Board) -> Result<(), Reason> {
        loop {
            board.propagate()?;
            if self.seen == board.domains.trail.len() {
                return Ok(());
            }
            while let Some(&change) = board.domains.trail.get(self.seen) {
                self.seen += 1;
                self.visit_watches(board, change.variable, change.removed)?;
            }
        }
    }

    fn visit_watches(
        &mut self,
        board: &mut Board,
        variable: Variable,
        removed: Digits,
    ) -> Result<(), Reason> {
        let left = board.domains.get(variable);
        let mut index = 0;
        while let Some(&watch) = self.watches[variable.index()].get(index) {
            index += 1;
            let is_lost = watch.digits.meets(removed) & !watch.digits.meets(left);
            if !is_lost || watch.shortcut.is_certain(board) {
                continue;
            }
            let reason = Reason::Clause(watch.clause);
            let span = self.spans[watch.clause as usize].clone();
            let [other, lost, rest @ ..] = &mut self.claims[span] else {
                return Err(reason);
            };
            if other.variable == variable {
                std::mem::swap(other, lost);
            }
            if other.is_certain(board) {
                self.watches[variable.index()][index - 1].shortcut = *other;
            } else if let Some(spare) = rest.iter_mut().find(|claim| claim.is_possible(board)) {
                std::mem::swap(lost, spare);
                index -= 1;
                self.watches[variable.index()].swap_remove(index);
                let moved = Watch {
                    digits: lost.digits,
                    shortcut: *other,
                    ..watch
                };
                self.watches[lost.variable.index()].push(moved);
            } else {
                board.restrict(other.variable, other.digits, reason)?;
            }
        }
        Ok(())
    }
}
