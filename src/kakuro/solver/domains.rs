//! The digits that each variable can still take, with the history needed to take a guess back.

use super::digits::Digits;
use super::model::{RunId, Variable};

/// Why a variable lost digits, or which constraint failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Guess,
    Run(RunId),
    /// The letters must differ, and must balance the clues across against those down.
    Letters,
    /// An index into the learned clauses.
    Clause(u32),
}

/// One narrowing of one variable.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) variable: Variable,
    pub(super) removed: Digits,
    pub(super) reason: Reason,
    /// The number of guesses in force when the change was made.
    pub(super) depth: u32,
    /// Where the trail has the change before this one to the same variable.
    previous: Option<u32>,
}

/// The candidate digits of every variable, and the trail of changes to them.
#[derive(Debug, Default)]
pub(super) struct Domains {
    pub(super) digits: Vec<Digits>,
    /// Every change since recording began, oldest first.
    pub(super) trail: Vec<Change>,
    /// Where the trail has each variable's last change. Empty until recording begins, since most
    /// puzzles are solved without a guess.
    latest: Vec<Option<u32>>,
    /// Where the trail has each guess in force, oldest first.
    pub(super) guesses: Vec<usize>,
}

impl Domains {
    pub(super) fn forget_history(&mut self) {
        self.trail.clear();
        self.latest.clear();
        self.guesses.clear();
    }

    pub(super) fn start_recording(&mut self) {
        self.latest.resize(self.digits.len(), None);
    }

    pub(super) fn get(&self, variable: Variable) -> Digits {
        self.digits[variable.index()]
    }

    /// Leaves `variable` only `kept`, a proper part of its digits.
    #[inline]
    pub(super) fn set(&mut self, variable: Variable, kept: Digits, reason: Reason) {
        let removed = std::mem::replace(&mut self.digits[variable.index()], kept) - kept;
        if let Some(latest) = self.latest.get_mut(variable.index()) {
            if reason == Reason::Guess {
                self.guesses.push(self.trail.len());
            }
            let previous = latest.replace(self.trail.len() as u32);
            let depth = self.guesses.len() as u32;
            self.trail.push(Change {
                variable,
                removed,
                reason,
                depth,
                previous,
            });
        }
    }

    /// The changes to `variable` that rest on a guess, newest first, with their places in the trail.
    pub(super) fn history(&self, variable: Variable) -> impl Iterator<Item = (usize, &Change)> {
        let entry = |index: Option<u32>| index.map(|i| (i as usize, &self.trail[i as usize]));
        let latest = entry(self.latest[variable.index()]);
        std::iter::successors(latest, move |(_, change)| entry(change.previous))
            .take_while(|(_, change)| change.depth > 0)
    }

    /// The digits that `variable` would have with every guess taken back.
    pub(super) fn before_guesses(&self, variable: Variable) -> Digits {
        self.history(variable)
            .fold(self.get(variable), |all, (_, change)| all | change.removed)
    }

    /// Undoes all but the first `length` changes. `undone` gets each variable and its digits before that.
    pub(super) fn rewind(&mut self, length: usize, mut undone: impl FnMut(Variable, Digits)) {
        for change in self.trail.drain(length..).rev() {
            let digits = &mut self.digits[change.variable.index()];
            undone(change.variable, *digits);
            *digits |= change.removed;
            self.latest[change.variable.index()] = change.previous;
        }
        while self.guesses.pop_if(|&mut guess| guess >= length).is_some() {}
    }
}
