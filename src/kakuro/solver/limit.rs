//! When a search must give up.

use std::time::{Duration, Instant};

/// Guesses and failures between two looks at the clock.
const STEPS_PER_LOOK: u64 = 32;

/// The most that a search may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SearchLimit {
    Time(Duration),
    /// Guesses and failures, which come out the same on every machine.
    Steps(u64),
}

/// What a search has spent of its limit.
#[derive(Debug, Default)]
pub(super) struct Budget {
    steps: u64,
    most_steps: Option<u64>,
    deadline: Option<Instant>,
}

impl Budget {
    pub(super) fn starting_now(limit: SearchLimit) -> Self {
        let mut budget = Self::default();
        match limit {
            SearchLimit::Time(timeout) => budget.deadline = Instant::now().checked_add(timeout),
            SearchLimit::Steps(steps) => budget.most_steps = Some(steps),
        }
        budget
    }

    /// Counts a step, and says whether it may be taken.
    pub(super) fn allows_step(&mut self) -> bool {
        self.steps += 1;
        let is_late = self.steps.is_multiple_of(STEPS_PER_LOOK) && self.is_late();
        !is_late && self.most_steps.is_none_or(|most| self.steps <= most)
    }

    pub(super) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
