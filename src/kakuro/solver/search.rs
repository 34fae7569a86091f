//! Guesses digits until the board is solved, learning a clause from each failure.

use std::time::{Duration, Instant};

use super::analysis::Analysis;
use super::balance::Balance;
use super::board::Board;
use super::clauses::Clauses;
use super::domains::Reason;
use super::order::Order;

/// Guesses and failures between two looks at the clock.
const STEPS_PER_LOOK: u64 = 32;

/// A failure undoes at most this many guesses that had no part in it. On a large grid they are
/// mostly far away, and would only have to be made again.
const LONGEST_JUMP: usize = 100;

/// Why a search ended without a solution.
pub(super) enum Stop {
    Exhausted,
    OutOfTime,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    balance: Balance,
    clauses: Clauses,
    analysis: Analysis,
    order: Order,
    deadline: Option<Instant>,
    steps: u64,
}

impl Search {
    pub(super) fn start(&mut self, board: &mut Board, timeout: Duration) {
        let variables = board.domains.digits.len();
        board.domains.start_recording();
        self.balance.load(&board.model);
        self.clauses.reset(variables);
        self.order.reset(variables);
        self.deadline = Instant::now().checked_add(timeout);
        self.steps = 0;
    }

    /// Leaves the board solved.
    pub(super) fn find_solution(&mut self, board: &mut Board) -> Result<(), Stop> {
        loop {
            self.look_at_clock()?;
            if let Err(failure) = self.clauses.propagate(board) {
                self.recover(board, failure)?;
            } else if !self.balance.holds(&board.domains.digits) {
                self.recover(board, Reason::Letters)?;
            } else if let Some((variable, digit)) = self.order.choose(board) {
                board
                    .restrict(variable, digit, Reason::Guess)
                    .expect("the digit is possible");
            } else {
                return Ok(());
            }
        }
    }

    /// Takes a solved board on to a different solution, changing the latest guesses first.
    pub(super) fn find_another(&mut self, board: &mut Board) -> Result<(), Stop> {
        self.recover(board, Reason::Guess)?;
        self.find_solution(board)
    }

    /// Learns from a failure, takes back the guess behind it, and applies the lesson.
    fn recover(&mut self, board: &mut Board, failure: Reason) -> Result<(), Stop> {
        board.abandon_agenda();
        let learned = self
            .analysis
            .learn(failure, board, &self.clauses, &mut self.order);
        let (lesson, depth, failed_depth) = learned.ok_or(Stop::Exhausted)?;
        let depth = if failed_depth - depth > LONGEST_JUMP {
            failed_depth - 1
        } else {
            depth
        };
        let length = board.domains.guesses()[depth];
        self.order.rewind(&mut board.domains, length);
        self.order.cool();
        self.clauses.rewind(length);
        let reason = self.clauses.add(lesson);
        board
            .restrict(lesson[0].variable, lesson[0].digits, reason)
            .expect("its digits are back");
        Ok(())
    }

    fn look_at_clock(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        let is_late = self.steps.is_multiple_of(STEPS_PER_LOOK)
            && self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline);
        if is_late {
            Err(Stop::OutOfTime)
        } else {
            Ok(())
        }
    }
}
