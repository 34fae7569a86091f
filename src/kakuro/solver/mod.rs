//! One solver for classic and cryptic puzzles.
//!
//! A puzzle is restated as a [`model`] of variables and runs. The [`board`] filters each run
//! until no more digits can be removed, which settles nearly every published puzzle. Otherwise
//! the [`search`] guesses, and learns a clause from each failure so as not to repeat it. If the
//! failures mount up, as on large grids with many solutions, it also keeps a [`flow`] to see dead
//! ends early and [`beliefs`] to guess well. It then restarts near the failures, with a [`replay`]
//! of the guesses that lie far from them.

mod agenda;
mod analysis;
mod balance;
mod beliefs;
mod board;
mod clauses;
mod combinations;
mod diagnosis;
mod digits;
mod domains;
mod fillings;
mod filter;
mod flow;
pub(crate) mod grading;
mod letters;
mod limit;
mod model;
mod order;
mod replay;
mod search;
mod subsets;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::board::Board;
pub(super) use self::limit::SearchLimit;
use self::search::{Search, Stop};
use super::cell::LETTERS;
use super::contradiction::Cause;
use super::{Contradiction, Outcome, Puzzle};

/// Solves puzzles one after another, reusing its memory.
///
/// A puzzle has the same outcome whatever was solved before it, time-outs aside.
///
/// ```
/// use croupier::kakuro::{Outcome, Solver};
/// use std::time::Duration;
///
/// let mut solver = Solver::new();
/// for line in ["1x3,(h3),1,O", "1x3,(h17),O,8"] {
///     let outcome = solver.solve(&line.parse()?, Duration::from_secs(10));
///     assert!(matches!(outcome, Outcome::Unique(_)));
/// }
/// # Ok::<(), croupier::kakuro::ParsePuzzleError>(())
/// ```
#[derive(Debug, Default)]
pub struct Solver {
    board: Board,
    search: Search,
}

impl Solver {
    /// Makes a solver, which allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds out whether `puzzle` has no solution, one or several.
    ///
    /// `timeout` limits the search. A puzzle that needs hardly any search is settled even with no time.
    pub fn solve(&mut self, puzzle: &Puzzle, timeout: Duration) -> Outcome {
        self.solve_within(puzzle, SearchLimit::Time(timeout))
    }

    pub(super) fn solve_within(&mut self, puzzle: &Puzzle, limit: SearchLimit) -> Outcome {
        self.try_solve(puzzle, limit)
            .unwrap_or_else(|cause| Outcome::None(Contradiction(cause)))
    }

    /// How many digits each cell of a solvable classic puzzle can still take when no more can be
    /// ruled out without a guess.
    pub(super) fn choices(&mut self, puzzle: &Puzzle) -> Vec<usize> {
        let is_solvable = self.board.load(puzzle).is_ok() && self.board.propagate().is_ok();
        assert!(is_solvable, "{puzzle} has no solution");
        let cells = &self.board.domains.digits[LETTERS..];
        cells.iter().map(|digits| digits.len()).collect()
    }

    fn try_solve(&mut self, puzzle: &Puzzle, limit: SearchLimit) -> Result<Outcome, Cause> {
        let Self { board, search } = self;
        board.load(puzzle)?;
        if board.propagate().is_err() {
            return Err(diagnosis::diagnose(puzzle, &board.model));
        } else if board.is_solved() {
            return Ok(Outcome::Unique(board.solution(puzzle)));
        }
        search.start(board, limit);
        let first = match search.find_solution(board) {
            Ok(()) => board.solution(puzzle),
            Err(Stop::Exhausted) => return Err(diagnosis::diagnose(puzzle, &board.model)),
            Err(Stop::OverLimit) => return Ok(Outcome::Timeout(None)),
        };
        Ok(match search.find_another(board) {
            Ok(()) => Outcome::Multiple(first, board.solution(puzzle)),
            Err(Stop::Exhausted) => Outcome::Unique(first),
            Err(Stop::OverLimit) => Outcome::Timeout(Some(first)),
        })
    }
}

impl Puzzle {
    /// Solves this one puzzle as [`Solver::solve`] does. For many, keep a [`Solver`].
    pub fn solve(&self, timeout: Duration) -> Outcome {
        Solver::new().solve(self, timeout)
    }

    /// Solves with a little effort, which is counted in steps so that the outcome never varies.
    pub(crate) fn solve_briefly(&self) -> Outcome {
        Solver::new().solve_within(self, SearchLimit::Steps(1000))
    }
}
