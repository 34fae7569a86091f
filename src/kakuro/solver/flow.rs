//! Checks that all sums can be met at once if digits may repeat.
//!
//! Each cell adds as much to its across run as to its down run, so the cells are pipes that carry
//! a flow from across clues to down clues. When guesses wall off a pocket that needs more or less
//! than can reach it, no single run shows that, and a search would try every filling of the pocket.
//! Here one flow is kept within the cells' bounds, and mended along short paths as they narrow.

use super::board::{Board, allowed_sums};
use super::clauses::DigitClaim;
use super::digits::Digits;
use super::model::{ModelRun, RunId, Variable};
use crate::kakuro::cell::LETTERS;

/// How many runs the first search for an augmenting path may visit.
const FIRST_REACH: usize = 32;

/// A run reached in the search for an augmenting path.
#[derive(Clone, Copy, Debug)]
struct Visit {
    run: RunId,
    /// Whether the path goes on by raising (1) or lowering (-1) one of its cells.
    step: i8,
    /// The earlier visit and the cell that led here.
    from: (u32, Variable),
}

enum Path {
    Found,
    TooFar,
    Blocked,
}

#[derive(Debug, Default)]
pub(super) struct Flow {
    /// For each cell, a number between its lowest digit and its highest. Taking back a guess only
    /// widens that range, so no amount needs undoing.
    amounts: Vec<i8>,
    /// How far each run's amounts exceed its sum; always 0 for a run with no clue.
    surpluses: Vec<i8>,
    /// Every run with a surplus or a shortfall, and perhaps others.
    uneven: Vec<RunId>,
    /// The digits of the letters when the surpluses were counted.
    key: [Digits; LETTERS],
    /// How much of the trail the amounts have followed.
    seen: usize,
    visits: Vec<Visit>,
    is_visited: Vec<bool>,
}

impl Flow {
    /// Notes that the trail has been cut back to `length`.
    pub(super) fn rewind(&mut self, length: usize) {
        self.seen = self.seen.min(length);
    }

    /// Mends the flow, or fails with claims of which one must hold and none does.
    /// The letters in use must be settled.
    pub(super) fn mend(&mut self, board: &Board) -> Result<(), Vec<DigitClaim>> {
        self.follow(board);
        // A pocket and the rest of the grid are both uneven. Looking a little further each round
        // finds the pocket first, whose wall is shorter and so makes the better lesson.
        let mut reach = FIRST_REACH;
        while !self.uneven.is_empty() {
            for index in 0..self.uneven.len() {
                let run = self.uneven[index];
                while self.surpluses[run as usize] != 0 {
                    match self.find_path(board, run, reach) {
                        Path::Found => self.shift_along_path(board),
                        Path::TooFar => break,
                        Path::Blocked => return Err(self.wall(board)),
                    }
                }
            }
            self.uneven.retain(|&run| self.surpluses[run as usize] != 0);
            reach *= 4;
        }
        Ok(())
    }

    /// Brings the amounts back within the bounds of their cells.
    fn follow(&mut self, board: &Board) {
        let trail = &board.domains.trail;
        let seen = std::mem::replace(&mut self.seen, trail.len());
        if self.key != board.domains.digits[..LETTERS] {
            return self.recount(board);
        }
        let changed = trail[seen..].iter().map(|change| change.variable);
        for cell in changed.filter(|variable| !variable.is_letter()) {
            let digits = board.domains.get(cell);
            let amount = self.amounts[cell.index()];
            let step = amount.clamp(digits.lowest() as i8, digits.highest() as i8) - amount;
            if step != 0 {
                self.shift(board, cell, step);
                self.uneven.extend(board.model.runs_of(cell));
            }
        }
    }

    fn recount(&mut self, board: &Board) {
        let (digits, runs) = (&board.domains.digits, &board.model.runs);
        self.key.copy_from_slice(&digits[..LETTERS]);
        let middle = |digits: &Digits| (digits.lowest() + digits.highest()) as i8 / 2;
        self.amounts = digits.iter().map(middle).collect();
        let surplus = |run: &ModelRun| {
            let amounts = run.cells().iter().map(|cell| self.amounts[cell.index()]);
            let sum = allowed_sums(run.sum, digits).trailing_zeros() as i8;
            run.sum.map_or(0, |_| amounts.sum::<i8>() - sum)
        };
        self.surpluses = runs.iter().map(surplus).collect();
        self.uneven = (0..runs.len() as RunId).collect();
        self.visits.clear();
        self.is_visited = vec![false; runs.len()];
    }

    fn shift(&mut self, board: &Board, cell: Variable, step: i8) {
        self.amounts[cell.index()] += step;
        for &run in board.model.runs_of(cell) {
            self.surpluses[run as usize] += step * i8::from(board.model.run(run).sum.is_some());
        }
    }

    /// Looks breadth first for cells that can rise and fall in turn to even out `start`.
    /// The last visit is the end of the path.
    fn find_path(&mut self, board: &Board, start: RunId, reach: usize) -> Path {
        self.visits
            .drain(..)
            .for_each(|visit| self.is_visited[visit.run as usize] = false);
        let step = -self.surpluses[start as usize].signum();
        self.visits.push(Visit {
            run: start,
            step,
            from: Default::default(),
        });
        self.is_visited[start as usize] = true;
        for index in 0..reach {
            let Some(&Visit { run, step, .. }) = self.visits.get(index) else {
                return Path::Blocked;
            };
            let run = board.model.run(run);
            for &cell in run.cells() {
                let beyond = beyond(self.amounts[cell.index()], step);
                if cell.is_letter() || !board.domains.get(cell).meets(beyond) {
                    continue;
                }
                let next = board.model.crossing_run(run, cell);
                if std::mem::replace(&mut self.is_visited[next as usize], true) {
                    continue;
                }
                self.visits.push(Visit {
                    run: next,
                    step: -step,
                    from: (index as u32, cell),
                });
                if self.surpluses[next as usize] * step < 0 || board.model.run(next).sum.is_none() {
                    return Path::Found;
                }
            }
        }
        Path::TooFar
    }

    fn shift_along_path(&mut self, board: &Board) {
        let mut index = self.visits.len() - 1;
        while index > 0 {
            let visit = self.visits[index];
            let (earlier, cell) = visit.from;
            self.shift(board, cell, -visit.step);
            index = earlier as usize;
        }
    }

    /// The claims that would open a way out of the visited runs, or change their sums.
    fn wall(&self, board: &Board) -> Vec<DigitClaim> {
        let other_digit = |variable| DigitClaim {
            variable,
            digits: Digits::ALL - board.domains.get(variable),
        };
        let mut claims = Vec::new();
        for visit in &self.visits {
            let run = board.model.run(visit.run);
            claims.extend(run.sum_letters().map(other_digit));
            for &variable in run.cells() {
                if variable.is_letter() {
                    claims.push(other_digit(variable));
                } else if !self.is_visited[board.model.crossing_run(run, variable) as usize] {
                    let digits = beyond(self.amounts[variable.index()], visit.step);
                    claims.push(DigitClaim { variable, digits });
                }
            }
        }
        claims
    }
}

/// The digits above `amount` for a step up, or below it for a step down.
fn beyond(amount: i8, step: i8) -> Digits {
    let below = |amount: i8| Digits((1 << amount) - 1);
    if step > 0 {
        Digits::ALL - below(amount + 1)
    } else {
        below(amount)
    }
}
