//! Makes again the guesses that a restart undid only because they came later.
//!
//! To reach a few cells that keep failing, a restart undoes whole rows of a wide grid. Guessing
//! those rows afresh would repeat every failure met there, so the guesses far from the failing cells
//! are replayed.

use super::board::Board;
use super::domains::Domains;
use super::model::{RunId, Variable};

#[derive(Debug, Default)]
pub(super) struct GuessReplay {
    /// A stack, with the next guess on top.
    guesses: Vec<(Variable, u8)>,
}

impl GuessReplay {
    /// Notes the guesses after the first `depth`, except in the `room` runs nearest to the `troubled`
    /// cells.
    pub(super) fn plan(&mut self, board: &Board, depth: usize, troubled: &[Variable], room: usize) {
        let is_near = nearest_runs(board, troubled, room);
        let (model, domains) = (&board.model, &board.domains);
        let is_near = |&run: &RunId| is_near[run as usize];
        let is_far = |&at: &Variable| at.is_letter() || !model.runs_of(at).iter().any(is_near);
        let undone = domains.guesses.iter().skip(depth).rev();
        let undone = undone.map(|&index| domains.trail[index].variable);
        let with_digit = |variable| (variable, domains.get(variable).lowest());
        self.guesses = undone.filter(is_far).map(with_digit).collect();
    }

    /// The next noted guess that is neither made nor ruled out by now.
    pub(super) fn next(&mut self, domains: &Domains) -> Option<(Variable, u8)> {
        std::iter::from_fn(|| self.guesses.pop()).find(|&(variable, digit)| {
            let digits = domains.get(variable);
            digits.is_open() && digits.contains(digit)
        })
    }
}

/// Marks the runs of `cells`, and others breadth first until there are about `count`.
fn nearest_runs(board: &Board, cells: &[Variable], count: usize) -> Vec<bool> {
    let mut is_marked = vec![false; board.model.runs.len()];
    let mut mark = |cells: &[Variable], marked: &mut Vec<RunId>| {
        let cells = cells.iter().filter(|cell| !cell.is_letter());
        let runs = cells.flat_map(|&cell| board.model.runs_of(cell));
        marked.extend(runs.filter(|&&run| !std::mem::replace(&mut is_marked[run as usize], true)));
    };
    let (mut marked, mut done) = (Vec::new(), 0);
    mark(cells, &mut marked);
    while done < marked.len() && marked.len() < count {
        mark(board.model.run(marked[done]).cells(), &mut marked);
        done += 1;
    }
    is_marked
}
