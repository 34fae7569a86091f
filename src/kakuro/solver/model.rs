//! A puzzle restated as variables and the runs that bind them.

use super::combinations::{Combinations, MAX_SUM};
use super::digits::Digits;
use super::letters;
use crate::kakuro::Puzzle;
use crate::kakuro::cell::{Cell, CellPlace, Direction, LETTERS, Letter, MAX_RUN, Sum};
use crate::kakuro::contradiction::Cause;

/// Something that takes a digit: the ten letters come first, then the cells in reading order.
///
/// A white cell that holds a letter is that letter's variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Variable(u16);

impl Variable {
    pub(super) fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub(super) fn of_letter(letter: Letter) -> Self {
        Self::new(letter.index())
    }

    pub(super) fn of_cell(position: usize, cell: Cell) -> Self {
        match cell {
            Cell::Letter(letter) => Self::of_letter(letter),
            _ => Self::new(LETTERS + position),
        }
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn is_letter(self) -> bool {
        self.index() < LETTERS
    }
}

/// An index into [`Model::runs`].
pub(super) type RunId = u32;

/// White cells side by side, which repeat no digit.
#[derive(Clone, Copy, Debug)]
pub(super) struct ModelRun {
    cells: [Variable; MAX_RUN],
    length: u8,
    pub(super) sum: Option<Sum>,
    /// Whether a letter of the sum is also one of the cells, so that each narrows the other.
    pub(super) is_tangled: bool,
    pub(super) direction: Direction,
    /// The position of the first cell in the grid.
    pub(super) start: u16,
}

impl ModelRun {
    pub(super) fn cells(&self) -> &[Variable] {
        &self.cells[..self.length.into()]
    }

    pub(super) fn sum_letters(&self) -> impl Iterator<Item = Variable> + use<> {
        let letters = self.sum.into_iter().flat_map(Sum::letters);
        letters.map(Variable::of_letter)
    }
}

/// The constraints of one puzzle.
#[derive(Debug, Default)]
pub(super) struct Model {
    pub(super) runs: Vec<ModelRun>,
    /// The across run and the down run of each white cell, indexed like the variables.
    crossings: Vec<[RunId; 2]>,
    /// The runs that each letter is in, as a cell or in the clue.
    pub(super) letter_runs: [Vec<RunId>; LETTERS],
}

impl Model {
    /// Restates `puzzle`, and fills `digits` with what each variable can be at first sight.
    /// The variable of a cell that is not white is fixed at 0.
    pub(super) fn load(&mut self, puzzle: &Puzzle, digits: &mut Vec<Digits>) -> Result<(), Cause> {
        self.runs.clear();
        self.letter_runs.iter_mut().for_each(Vec::clear);
        digits.clear();
        digits.extend([Digits::ALL; LETTERS]);
        digits.resize(LETTERS + puzzle.cells().len(), Digits::only(0));
        self.crossings.resize(digits.len(), [0; 2]);

        let (rows, columns) = (puzzle.rows(), puzzle.columns());
        for row in 0..rows {
            self.add_line(puzzle, digits, Direction::Across, row * columns, 1, columns)?;
        }
        for column in 0..columns {
            self.add_line(puzzle, digits, Direction::Down, column, columns, rows)?;
        }
        Ok(())
    }

    /// Adds the runs among `count` cells, `step` apart from `first` on.
    #[inline(always)]
    fn add_line(
        &mut self,
        puzzle: &Puzzle,
        digits: &mut [Digits],
        direction: Direction,
        first: usize,
        step: usize,
        count: usize,
    ) -> Result<(), Cause> {
        let (cells, end) = (puzzle.cells(), first + step * count);
        let mut start = first;
        let mut sum = None;
        loop {
            let mut after = start;
            let mut length = 0;
            while after < end && cells[after].is_white() {
                after += step;
                length += 1;
            }
            if length > MAX_RUN {
                let start = CellPlace::new(start, puzzle.columns());
                return Err(Cause::LongRun(start, direction, length));
            } else if length > 0 {
                let (cells, length) = (Default::default(), length as u8);
                let run = ModelRun {
                    cells,
                    length,
                    sum,
                    is_tangled: false,
                    direction,
                    start: start as u16,
                };
                self.add_run(puzzle, digits, run, step)?;
            } else if let Some(sum) = sum {
                let clue = CellPlace::new(start - step, puzzle.columns());
                return Err(Cause::NoRun(clue, direction, sum));
            }
            if after >= end {
                return Ok(());
            }
            sum = cells[after].sum(direction);
            start = after + step;
        }
    }

    /// Fills in the cells of `run` and links them to it.
    #[inline(always)]
    fn add_run(
        &mut self,
        puzzle: &Puzzle,
        digits: &mut [Digits],
        mut run: ModelRun,
        step: usize,
    ) -> Result<(), Cause> {
        let (id, direction) = (self.runs.len() as RunId, run.direction);
        let length = usize::from(run.length);
        let usable = match run.sum {
            Some(Sum::Number(sum)) if usize::from(sum) <= MAX_SUM => {
                Combinations::of(length, sum.into()).digits()
            }
            _ => Digits::NONZERO,
        };
        let mut givens = 0_u32;
        for offset in 0..length {
            let position = usize::from(run.start) + offset * step;
            let cell = puzzle.cells()[position];
            let variable = Variable::of_cell(position, cell);
            run.cells[offset] = variable;
            self.crossings[LETTERS + position][direction as usize] = id;
            let own = &mut digits[variable.index()];
            let given = match cell {
                Cell::Given(digit) => {
                    *own = Digits::only(digit);
                    1 << digit
                }
                Cell::Letter(letter) => {
                    *own &= usable;
                    self.letter_runs[letter.index()].push(id);
                    1 << 10 << letter.index()
                }
                _ => {
                    let is_first_run = direction == Direction::Across;
                    *own = if is_first_run { usable } else { *own & usable };
                    continue;
                }
            };
            if givens & given != 0 {
                let place = CellPlace::new(position, puzzle.columns());
                return Err(Cause::Repeated(place, direction, cell));
            }
            givens |= given;
        }
        let mut add_letter = |letter: Letter, usable| {
            digits[letter.index()] &= usable;
            self.letter_runs[letter.index()].push(id);
            run.is_tangled |= givens & 1 << 10 << letter.index() != 0;
        };
        match run.sum {
            Some(Sum::Letter(units)) => add_letter(units, Digits::NONZERO),
            Some(Sum::Letters(tens, units)) => {
                add_letter(tens, letters::tens_of_run(length));
                add_letter(units, Digits::ALL);
            }
            Some(Sum::Number(_)) | None => {}
        }
        self.runs.push(run);
        Ok(())
    }

    pub(super) fn run(&self, id: RunId) -> &ModelRun {
        &self.runs[id as usize]
    }

    /// The across run and the down run of a white cell that holds no letter.
    pub(super) fn runs_of(&self, variable: Variable) -> &[RunId; 2] {
        &self.crossings[variable.index()]
    }

    /// The run that crosses `run` at a cell that holds no letter.
    pub(super) fn crossing_run(&self, run: &ModelRun, cell: Variable) -> RunId {
        self.runs_of(cell)[1 - run.direction as usize]
    }

    /// The across run and the down run of every white cell.
    pub(super) fn crossings(&self) -> impl Iterator<Item = (RunId, RunId)> {
        let is_across = |run: &&ModelRun| run.direction == Direction::Across;
        let across = self.runs.iter().take_while(is_across);
        let cells = across.flat_map(|run| (usize::from(run.start)..).take(run.length.into()));
        cells.map(|position| self.crossings[LETTERS + position].into())
    }

    /// The letters that occur in the puzzle.
    pub(super) fn used_letters(&self) -> impl Iterator<Item = Variable> {
        (0..LETTERS)
            .filter(|&index| !self.letter_runs[index].is_empty())
            .map(Variable::new)
    }
}
