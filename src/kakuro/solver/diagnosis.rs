//! Finds causes of failure that a setter can act on.

use super::balance::Balance;
use super::board::allowed_sums;
use super::digits::Digits;
use super::model::{Model, ModelRun};
use super::subsets;
use crate::kakuro::Puzzle;
use crate::kakuro::cell::{Cell, CellPlace, Direction, LETTERS};
use crate::kakuro::contradiction::Cause;

/// The best account of why a puzzle proved to have no solution.
pub(super) fn diagnose(puzzle: &Puzzle, model: &Model) -> Cause {
    let unmet = model.runs.iter().find_map(|run| unmet_clue(puzzle, run));
    unmet
        .or_else(|| unbalanced_area(puzzle, model))
        .unwrap_or(Cause::NoFilling)
}

/// The clue of `run`, if it cannot be met even with the rest of the grid ignored.
fn unmet_clue(puzzle: &Puzzle, run: &ModelRun) -> Option<Cause> {
    let (sum, direction, length) = (run.sum?, run.direction, run.cells().len());
    let step = match direction {
        Direction::Across => 1,
        Direction::Down => puzzle.columns(),
    };
    let start = usize::from(run.start);
    let cells = (0..length).map(|offset| match puzzle.cells()[start + offset * step] {
        Cell::Given(digit) => Digits::only(digit),
        _ => Digits::NONZERO,
    });
    let cells: Vec<Digits> = cells.collect();
    let has_givens = cells.iter().any(|cell| !cell.is_open());
    let clue = CellPlace::new(start - step, puzzle.columns());
    let can_fill = subsets::can_fill(&cells, allowed_sums(run.sum, &[Digits::ALL; LETTERS]));
    (!can_fill).then_some(Cause::UnmetClue {
        clue,
        direction,
        sum,
        length,
        has_givens,
    })
}

fn unbalanced_area(puzzle: &Puzzle, model: &Model) -> Option<Cause> {
    let balance = Balance::of(model);
    let area = balance.miscounted_area().filter(|_| !puzzle.is_cryptic())?;
    let start = CellPlace::new(area.start, puzzle.columns());
    let [across, down] = area.numbers;
    Some(Cause::Unbalanced(start, across, down))
}
