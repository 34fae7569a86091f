//! The rules written plainly, sharing nothing with the solver: a checker and a brute-force count.

use crate::kakuro::cell::{Cell, Direction, Letter, Sum};
use crate::kakuro::{Puzzle, Solution};

/// The positions of a run's cells, and its clue. A clue with no run has no cells.
pub(super) type Run = (Vec<usize>, Option<Sum>);

/// Digits for the cells and letters, as far as they are known.
struct Filling<'a> {
    puzzle: &'a Puzzle,
    runs: Vec<Run>,
    cells: Vec<Option<u8>>,
    letters: [Option<u8>; 10],
}

pub(super) fn obeys_rules(puzzle: &Puzzle, solution: &Solution) -> bool {
    let mut filling = Filling::new(puzzle);
    for (at, digit) in filling.cells.iter_mut().enumerate() {
        *digit = solution.digit(at / puzzle.columns(), at % puzzle.columns());
    }
    for (digit, letter) in filling.letters.iter_mut().zip('A'..) {
        *digit = solution.key().and_then(|key| key.digit(letter));
    }
    let mut cells = puzzle.cells().iter().zip(&filling.cells);
    cells.all(|(cell, digit)| cell.is_white() == digit.is_some())
        && filling
            .used_letters()
            .all(|letter| filling.letters[letter.index()].is_some())
        && filling.breaks_no_rule()
}

/// The number of solutions, counted no further than two.
pub(super) fn count_solutions(puzzle: &Puzzle) -> usize {
    Filling::new(puzzle).count()
}

pub(super) fn runs(puzzle: &Puzzle) -> Vec<Run> {
    let (rows, columns) = (puzzle.rows(), puzzle.columns());
    let across = (0..rows).map(|row| (Direction::Across, row * columns, 1, columns));
    let down = (0..columns).map(|column| (Direction::Down, column, columns, rows));
    let mut runs = Vec::new();
    for (direction, first, step, count) in across.chain(down) {
        let mut run: Run = (Vec::new(), None);
        for at in (first..).step_by(step).take(count) {
            match puzzle.cells()[at] {
                cell if cell.is_white() => run.0.push(at),
                cell => runs.push(std::mem::replace(
                    &mut run,
                    (Vec::new(), cell.sum(direction)),
                )),
            }
        }
        runs.push(run);
    }
    runs.retain(|(cells, sum)| !cells.is_empty() || sum.is_some());
    runs
}

fn are_distinct(digits: &[u8]) -> bool {
    (0..digits.len()).all(|index| !digits[..index].contains(&digits[index]))
}

impl<'a> Filling<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let cells = vec![None; puzzle.cells().len()];
        Self {
            puzzle,
            runs: runs(puzzle),
            cells,
            letters: [None; 10],
        }
    }

    fn used_letters(&self) -> impl Iterator<Item = Letter> {
        let in_sums = self
            .runs
            .iter()
            .filter_map(|run| run.1)
            .flat_map(Sum::letters);
        in_sums.chain(self.puzzle.cells().iter().filter_map(|cell| match cell {
            Cell::Letter(letter) => Some(*letter),
            _ => None,
        }))
    }

    fn count(&mut self) -> usize {
        if !self.breaks_no_rule() {
            return 0;
        }
        let letter = self
            .used_letters()
            .find(|letter| self.letters[letter.index()].is_none());
        let is_blank = |&at: &usize| self.puzzle.cells()[at].is_white() && self.cells[at].is_none();
        let cell = (0..self.cells.len()).find(is_blank);
        let mut found = 0;
        for digit in (0..=9).map(Some).chain([None]) {
            match (letter, cell) {
                (Some(letter), _) => self.letters[letter.index()] = digit,
                (None, Some(at)) => self.cells[at] = digit,
                (None, None) => return 1,
            }
            if digit.is_some() && found < 2 {
                found += self.count();
            }
        }
        found.min(2)
    }

    fn breaks_no_rule(&self) -> bool {
        let fits = |(cell, digit): (&Cell, &Option<u8>)| match (*cell, *digit) {
            (_, Some(0 | 10..)) => false,
            (Cell::Given(given), Some(digit)) => digit == given,
            (Cell::Letter(letter), Some(_)) => self.letters[letter.index()] == *digit,
            _ => true,
        };
        are_distinct(&self.letters.into_iter().flatten().collect::<Vec<_>>())
            && self.puzzle.cells().iter().zip(&self.cells).all(fits)
            && self.runs.iter().all(|run| self.run_breaks_no_rule(run))
    }

    fn run_breaks_no_rule(&self, (cells, sum): &Run) -> bool {
        let digits: Vec<u8> = cells.iter().filter_map(|&at| self.cells[at]).collect();
        let digit = |letter: Letter| self.letters[letter.index()];
        let wanted = match *sum {
            None => None,
            Some(_) if cells.is_empty() => return false,
            Some(Sum::Number(number)) => Some(number),
            Some(Sum::Letter(units)) => digit(units),
            Some(Sum::Letters(tens, _)) if digit(tens) == Some(0) => return false,
            Some(Sum::Letters(tens, units)) => {
                digit(tens).zip(digit(units)).map(|(t, u)| 10 * t + u)
            }
        };
        let total: usize = digits.iter().map(|&digit| usize::from(digit)).sum();
        let blanks = cells.len() - digits.len();
        let reachable = total + blanks..=total + 9 * blanks;
        are_distinct(&digits) && wanted.is_none_or(|sum| reachable.contains(&sum.into()))
    }
}
