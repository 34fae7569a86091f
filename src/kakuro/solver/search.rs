//! Guesses digits until the board is solved, learning a clause from each failure.

use super::analysis::Analysis;
use super::balance::Balance;
use super::beliefs::Beliefs;
use super::board::Board;
use super::clauses::Clauses;
use super::digits::Digits;
use super::domains::Reason;
use super::flow::Flow;
use super::limit::{Budget, SearchLimit};
use super::order::GuessOrder;
use super::replay::GuessReplay;

/// The thresholds of the search. They affect speed and memory, never a verdict.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The failures after which a puzzle counts as hard, and is worth a flow and beliefs.
    pub(super) easy_failures: usize,
    /// The failures without progress that lead to a first restart.
    pub(super) first_patience: usize,
    /// A failure undoes at most this many guesses that had no part in it. On a large grid they are
    /// mostly far away, and would only have to be made again.
    pub(super) longest_jump: usize,
    /// The claims that all clauses together may hold before some are forgotten.
    pub(super) most_claims: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            easy_failures: 20,
            first_patience: 200,
            longest_jump: 100,
            most_claims: 1 << 21,
        }
    }
}

/// Why a search ended without a solution.
pub(super) enum Stop {
    Exhausted,
    OverLimit,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    pub(super) tuning: Tuning,
    pub(super) clauses: Clauses,
    analysis: Analysis,
    order: GuessOrder,
    replay: GuessReplay,
    balance: Balance,
    flow: Flow,
    beliefs: Beliefs,
    pace: Pace,
    budget: Budget,
}

/// How one search is going.
#[derive(Debug, Default)]
struct Pace {
    is_hard: bool,
    /// The furthest that the sweep has come.
    best_progress: usize,
    /// The failures since the last restart or progress.
    failures: usize,
    /// The failures that lead to the next restart.
    patience: usize,
}

impl Search {
    pub(super) fn start(&mut self, board: &mut Board, limit: SearchLimit) {
        let variables = board.domains.digits.len();
        board.domains.start_recording();
        self.clauses.reset(variables);
        self.order.reset(variables);
        self.replay = GuessReplay::default();
        self.balance = Balance::default();
        self.budget = Budget::starting_now(limit);
        self.pace = Pace {
            patience: self.tuning.easy_failures,
            ..Pace::default()
        };
    }

    /// Leaves the board solved.
    pub(super) fn find_solution(&mut self, board: &mut Board) -> Result<(), Stop> {
        while self.budget.allows_step() {
            if !self.is_consistent(board) {
                self.recover(board)?;
            } else if self.is_stuck() {
                self.restart(board)?;
            } else {
                let beliefs = self.pace.is_hard.then_some(&mut self.beliefs);
                let replayed = self.replay.next(&board.domains);
                let next = replayed.or_else(|| self.order.choose(board, beliefs));
                let Some((variable, digit)) = next else {
                    return Ok(());
                };
                let guess = board.restrict(variable, Digits::only(digit), Reason::Guess);
                guess.expect("the digit is possible");
            }
        }
        Err(Stop::OverLimit)
    }

    fn is_stuck(&mut self) -> bool {
        let (pace, progress) = (&mut self.pace, self.order.sweep);
        if pace.is_hard && progress > pace.best_progress {
            (pace.best_progress, pace.failures) = (progress, 0);
            pace.patience = self.tuning.first_patience;
        }
        pace.failures >= pace.patience
    }

    /// Takes a solved board on to a different solution, changing the latest guesses first.
    pub(super) fn find_another(&mut self, board: &mut Board) -> Result<(), Stop> {
        self.analysis
            .suspect_causes(Reason::Guess, board, &self.clauses);
        self.recover(board)?;
        self.clauses.pin_newest();
        self.find_solution(board)
    }

    /// Draws every conclusion from the guesses. If they fail, starts the analysis of why.
    fn is_consistent(&mut self, board: &mut Board) -> bool {
        let mut checked = self.clauses.propagate(board);
        if checked.is_ok() && !self.balance.holds(&board.domains.digits) {
            checked = Err(Reason::Letters);
        }
        if let Err(failure) = checked {
            self.analysis.suspect_causes(failure, board, &self.clauses);
            return false;
        }
        if self.pace.is_hard
            && board.open_letter().is_none()
            && let Err(wall) = self.flow.mend(board)
        {
            self.analysis.suspect_losses(&wall, &board.domains);
            return false;
        }
        true
    }

    /// Learns from a failure, takes back the guess behind it, and applies the lesson.
    fn recover(&mut self, board: &mut Board) -> Result<(), Stop> {
        self.pace.failures += 1;
        board.abandon_agenda();
        let lesson = self.analysis.learn(board, &self.clauses, &mut self.order);
        let lesson = lesson.ok_or(Stop::Exhausted)?;
        let (claim, reason) = (lesson.claims[0], self.clauses.add(lesson.claims));
        let depth = match lesson.failed_at - lesson.applies_at {
            jump if jump <= self.tuning.longest_jump => lesson.applies_at,
            _ => lesson.failed_at - 1,
        };
        self.keep_guesses(board, depth);
        self.order.cool();
        let applied = board.restrict(claim.variable, claim.digits, reason);
        applied.expect("its digits are back");
        Ok(())
    }

    /// Takes back enough guesses for the cells that keep failing to be filled first.
    fn restart(&mut self, board: &mut Board) -> Result<(), Stop> {
        self.pace.failures = 0;
        self.pace.patience += self.pace.patience.div_ceil(5);
        if !self.pace.is_hard {
            self.pace.is_hard = true;
            self.keep_guesses(board, 0);
            self.order.reset(board.domains.digits.len());
            self.balance = Balance::of(&board.model);
            self.flow = Flow::default();
            if !self.beliefs.survey(board, &self.budget) {
                return Err(Stop::OverLimit);
            }
        } else if self.clauses.claim_count() > self.tuning.most_claims {
            self.step_back(board, 0);
            self.clauses.forget_longer_half();
        } else {
            self.step_back(board, self.order.blameless_depth(&board.domains));
        }
        Ok(())
    }

    /// Keeps `depth` guesses, and plans to replay the others that are far from the failures. The area
    /// that is guessed afresh grows with each restart that brings no progress.
    fn step_back(&mut self, board: &mut Board, depth: usize) {
        let room = self.pace.patience + self.pace.patience / 2;
        self.replay.plan(board, depth, &self.order.hot, room);
        self.keep_guesses(board, depth);
    }

    fn keep_guesses(&mut self, board: &mut Board, depth: usize) {
        if let Some(&length) = board.domains.guesses.get(depth) {
            self.order.rewind(&mut board.domains, length);
            self.clauses.rewind(length);
            self.flow.rewind(length);
        }
    }
}
