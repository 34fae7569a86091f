//! Dots and dashes, which are white cells in some backslash grids and blocks in others.

use crate::kakuro::cell::{Cell, Direction};
use crate::kakuro::{CellFault, ParsePuzzleError, Puzzle};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AmbiguousMark {
    Dot,
    Dots,
    Dash,
}

impl AmbiguousMark {
    const COUNT: u8 = 3;

    pub(super) fn of(word: &str) -> Option<Self> {
        match word {
            "" => None,
            "." => Some(Self::Dot),
            "-" => Some(Self::Dash),
            _ => word.bytes().all(|byte| byte == b'.').then_some(Self::Dots),
        }
    }

    pub(super) fn default_cell(self) -> Cell {
        white_if(self == Self::Dash)
    }
}

fn white_if(is_white: bool) -> Cell {
    if is_white { Cell::Empty } else { Cell::Block }
}

/// The puzzles that a grid's text could mean, depending on which marks are white.
pub(crate) struct Readings {
    /// The reading with dots as blocks and dashes as white cells.
    pub(super) default: Puzzle,
    /// The cells that were written as marks.
    pub(super) marks: Vec<(usize, AmbiguousMark)>,
}

impl Readings {
    /// The default reading if it fits the clues, or else the first other that does.
    pub(super) fn likeliest(self) -> Result<Puzzle, ParsePuzzleError> {
        let Some(doubt) = self.doubt() else {
            return Ok(self.default);
        };
        match self.others().into_iter().next() {
            Some(other) => Ok(other),
            None if self.blocking_mark(&self.default).is_some() => Err(doubt),
            None => Ok(self.default),
        }
    }

    /// Why the default reading does not fit the clues, if a mark is to blame.
    pub(crate) fn doubt(&self) -> Option<ParsePuzzleError> {
        let (at, mark) = self.misfit(&self.default)?;
        let is_dash = mark == AmbiguousMark::Dash;
        let text = if is_dash { b"-" } else { b"." };
        let (columns, fault) = (self.default.columns(), CellFault::Unclear);
        Some(ParsePuzzleError::bad_cell(at, columns, fault, text))
    }

    /// The other readings that fit the clues. Each swaps white and block for some kinds of mark. If the
    /// default reading does not fit, one more makes white only the marks that lie in two clued runs.
    pub(crate) fn others(&self) -> Vec<Puzzle> {
        let turned = (1..1 << AmbiguousMark::COUNT).map(|kinds: u8| {
            self.with(|_, mark| (mark == AmbiguousMark::Dash) != (kinds >> mark as u8 & 1 == 1))
        });
        let by_place = self.misfit(&self.default).map(|_| {
            let clued = clued_runs(&self.with(|_, _| true));
            self.with(|at, _| clued[at] == 2)
        });
        let mut others: Vec<Puzzle> = Vec::new();
        for other in turned.chain(by_place) {
            if other != self.default && !others.contains(&other) && self.misfit(&other).is_none() {
                others.push(other);
            }
        }
        others
    }

    /// The reading in which `is_white` decides each mark, given its position.
    fn with(&self, is_white: impl Fn(usize, AmbiguousMark) -> bool) -> Puzzle {
        let mut cells = self.default.cells().to_vec();
        for &(at, mark) in &self.marks {
            cells[at] = white_if(is_white(at, mark));
        }
        Puzzle::new(self.default.rows(), self.default.columns(), cells)
            .expect("it has the same size")
    }

    /// A mark that leaves a clue without a run, or is a white cell in no clue's run.
    fn misfit(&self, puzzle: &Puzzle) -> Option<(usize, AmbiguousMark)> {
        self.marks.first()?;
        let clued = clued_runs(puzzle);
        let is_loose =
            |&(at, _): &(usize, AmbiguousMark)| puzzle.cells()[at].is_white() && clued[at] == 0;
        self.blocking_mark(puzzle)
            .or_else(|| self.marks.iter().copied().find(is_loose))
    }

    /// A mark that is read as a block where a clue's run should start.
    fn blocking_mark(&self, puzzle: &Puzzle) -> Option<(usize, AmbiguousMark)> {
        let (cells, columns) = (puzzle.cells(), puzzle.columns());
        let has_sum = |at: usize, direction| cells[at].sum(direction).is_some();
        let follows_clue = |at: usize| {
            !at.is_multiple_of(columns) && has_sum(at - 1, Direction::Across)
                || at >= columns && has_sum(at - columns, Direction::Down)
        };
        let mut marks = self.marks.iter().copied();
        marks.find(|&(at, _)| !cells[at].is_white() && follows_clue(at))
    }
}

/// For each cell, in how many runs with a clue it lies.
fn clued_runs(puzzle: &Puzzle) -> Vec<usize> {
    let mut counts = vec![0; puzzle.cells().len()];
    for run in puzzle.runs().filter(|run| run.sum.is_some()) {
        run.cells().for_each(|at| counts[at] += 1);
    }
    counts
}
