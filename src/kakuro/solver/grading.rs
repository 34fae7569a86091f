//! How much logic a classic puzzle needs. The grades are defined by two rules that narrow a run,
//! and so do not depend on how the solver goes about it.

use std::ops::BitOr;
use std::time::Instant;

use arrayvec::ArrayVec;

use super::combinations::Combinations;
use super::digits::Digits;
use super::filter::{self, ANY_SUM, SumSet, only_sum};
use super::subsets;
use crate::kakuro::Puzzle;
use crate::kakuro::cell::{Cell, MAX_RUN, Sum};

/// The weakest logic that solves a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    /// Solved by [`Rule::Combinations`].
    Easy,
    /// Solved by [`Rule::Fillings`].
    Medium,
    /// Solved by fillings and trials.
    Hard,
    /// Left open by fillings and trials.
    Expert,
}

impl Difficulty {
    /// The name of each difficulty, in the order of the variants.
    pub(crate) const NAMES: [&str; 4] = ["easy", "medium", "hard", "expert"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grade {
    pub difficulty: Difficulty,
    /// The rounds of fillings that change the grid.
    pub rounds: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// A cell keeps the digits of the sets that have the run's sum and could fit its cells.
    Combinations,
    /// A cell keeps the digits that it has in some legal filling of the whole run.
    Fillings,
}

impl Rule {
    /// How many digits the rule leaves to each cell of a solvable classic puzzle.
    pub(crate) fn choices(self, puzzle: &Puzzle) -> Vec<usize> {
        let mut grader = Grader::new(puzzle);
        grader.exhaust(self);
        grader.choices().collect()
    }
}

/// A run, as the grader keeps it.
struct GradedRun {
    cells: ArrayVec<u16, MAX_RUN>,
    sums: SumSet,
    is_due: bool,
}

/// The candidates of a classic puzzle that has a solution.
pub(crate) struct Grader {
    /// The digits that each cell can still take. A cell that is not white has none.
    candidates: Vec<Digits>,
    runs: Vec<GradedRun>,
    /// The across run and the down run of each white cell.
    runs_of: Vec<[u32; 2]>,
    /// The runs that the next round looks at.
    due: Vec<u32>,
    /// The cells that the current round narrows, and their new digits, which apply when it ends.
    narrowed: Vec<(u16, Digits)>,
    /// Each changed cell with the digits that it had before, for undoing.
    trail: Vec<(u16, Digits)>,
}

/// Some cell has no candidate left.
#[derive(Debug)]
struct DeadEnd;

impl Puzzle {
    /// The grade of a classic puzzle with one solution. `None` if trials go past the `deadline`.
    pub(crate) fn grade(&self, deadline: Option<Instant>) -> Option<Grade> {
        let mut grader = Grader::new(self);
        let rounds = grader.exhaust(Rule::Fillings);
        let (easier, harder) = if grader.is_solved() {
            grader.undo_to(0);
            grader.exhaust(Rule::Combinations);
            (Difficulty::Easy, Difficulty::Medium)
        } else {
            grader.exhaust_trials(deadline)?;
            (Difficulty::Hard, Difficulty::Expert)
        };
        let difficulty = if grader.is_solved() { easier } else { harder };
        Some(Grade { difficulty, rounds })
    }
}

impl Grader {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let first_candidates = |cell: &Cell| match *cell {
            Cell::Given(digit) => Digits::only(digit),
            Cell::Block | Cell::Clue { .. } => Digits::NONE,
            Cell::Empty | Cell::Letter(_) => Digits::NONZERO,
        };
        let (mut runs, mut runs_of) = (Vec::new(), vec![[0; 2]; puzzle.cells().len()]);
        for (number, run) in (0..).zip(puzzle.runs()) {
            run.cells()
                .for_each(|cell| runs_of[cell][run.direction as usize] = number);
            runs.push(GradedRun {
                cells: run.cells().map(|cell| cell as u16).collect(),
                sums: match run.sum {
                    Some(Sum::Number(sum)) => only_sum(sum),
                    _ => ANY_SUM,
                },
                is_due: false,
            });
        }
        Self {
            candidates: puzzle.cells().iter().map(first_candidates).collect(),
            runs,
            runs_of,
            due: Vec::new(),
            narrowed: Vec::new(),
            trail: Vec::new(),
        }
    }

    /// How many candidates each cell has.
    pub(crate) fn choices(&self) -> impl Iterator<Item = usize> {
        self.candidates.iter().map(|digits| digits.len())
    }

    pub(crate) fn is_solved(&self) -> bool {
        !self.candidates.iter().any(|digits| digits.is_open())
    }

    /// Applies a rule to all runs until it changes nothing, and counts the rounds that did.
    pub(crate) fn exhaust(&mut self, rule: Rule) -> u32 {
        self.runs.iter_mut().for_each(|run| run.is_due = true);
        self.due = (0..self.runs.len() as u32).collect();
        self.follow(rule).expect("the puzzle has a solution")
    }

    /// Assumes each candidate in turn, and removes it if fillings then lead to a dead end, until no more
    /// go. Fillings must be exhausted first. `None` if the `deadline` passes.
    pub(crate) fn exhaust_trials(&mut self, deadline: Option<Instant>) -> Option<()> {
        let (cells, mut fruitless) = (self.candidates.len(), 0);
        for cell in (0..cells).cycle() {
            if fruitless == cells {
                break;
            }
            fruitless += 1;
            for digit in self.candidates[cell].iter() {
                let (held, only) = (self.candidates[cell], Digits::only(digit));
                if !held.is_open() || !held.meets(only) {
                    continue;
                }
                if deadline.is_some_and(|end| Instant::now() >= end) {
                    return None;
                }
                let mark = self.trail.len();
                self.keep(cell as u16, only);
                let is_dead_end = self.follow(Rule::Fillings).is_err();
                self.undo_to(mark);
                if is_dead_end {
                    self.keep(cell as u16, held - only);
                    self.follow(Rule::Fillings)
                        .expect("the puzzle has a solution");
                    fruitless = 0;
                }
            }
        }
        Some(())
    }

    /// Applies a rule in rounds until nothing changes, and counts the rounds that changed a cell. Only
    /// due runs are looked at, since a run whose cells are unchanged would give nothing new.
    fn follow(&mut self, rule: Rule) -> Result<u32, DeadEnd> {
        let mut rounds = 0;
        loop {
            while let Some(number) = self.due.pop() {
                self.narrow(number as usize, rule)?;
            }
            if self.narrowed.is_empty() {
                return Ok(rounds);
            }
            rounds += 1;
            while let Some((cell, digits)) = self.narrowed.pop() {
                self.keep(cell, digits);
            }
        }
    }

    fn narrow(&mut self, number: usize, rule: Rule) -> Result<(), DeadEnd> {
        let run = &mut self.runs[number];
        run.is_due = false;
        let (mut settled, mut sums) = (Digits::NONE, run.sums);
        let (mut open, mut digits) = (ArrayVec::<_, MAX_RUN>::new(), ArrayVec::<_, MAX_RUN>::new());
        for &cell in &run.cells {
            match self.candidates[usize::from(cell)] {
                several if several.is_open() => {
                    open.push(cell);
                    digits.push(several);
                }
                one if one.is_empty() || settled.meets(one) => return Err(DeadEnd),
                one => (settled, sums) = (settled | one, sums >> one.lowest()),
            }
        }
        let fits = match rule {
            Rule::Combinations => by_combinations(&mut digits, settled, sums),
            Rule::Fillings => by_fillings(&mut digits, settled, sums),
        };
        let left = open.into_iter().zip(digits);
        let is_narrower = |&(cell, digits): &(u16, _)| self.candidates[usize::from(cell)] != digits;
        self.narrowed.extend(left.filter(is_narrower));
        fits.then_some(()).ok_or(DeadEnd)
    }

    fn keep(&mut self, cell: u16, digits: Digits) {
        let held = &mut self.candidates[usize::from(cell)];
        self.trail.push((cell, *held));
        *held &= digits;
        for number in self.runs_of[usize::from(cell)] {
            if !std::mem::replace(&mut self.runs[number as usize].is_due, true) {
                self.due.push(number);
            }
        }
    }

    fn undo_to(&mut self, mark: usize) {
        for (cell, digits) in self.trail.drain(mark..).rev() {
            self.candidates[usize::from(cell)] = digits;
        }
        for number in self.due.drain(..) {
            self.runs[number as usize].is_due = false;
        }
        self.narrowed.clear();
    }
}

/// Narrows the `open` cells of a run, which must add one of `sums` to the `settled` digits, and says
/// whether anything fits.
fn by_combinations(open: &mut [Digits], settled: Digits, sums: SumSet) -> bool {
    // A cell's candidates may still hold a settled digit, which the whole set shares with it.
    let fits =
        |rest: &Digits| !rest.meets(settled) && open.iter().all(|cell| cell.meets(*rest | settled));
    let rests = filter::set_bits(sums).flat_map(|sum| Combinations::of(open.len(), sum).iter());
    let union = rests.filter(fits).fold(Digits::NONE, Digits::bitor);
    open.iter_mut().for_each(|cell| *cell &= union);
    !open.contains(&Digits::NONE)
}

/// Narrows the `open` cells as [`by_combinations`] does, but by [`Rule::Fillings`].
fn by_fillings(open: &mut [Digits], settled: Digits, sums: SumSet) -> bool {
    open.iter_mut().for_each(|cell| *cell = *cell - settled);
    if filter::may_improve(open.len(), sums) {
        subsets::narrow(open, sums)
    } else {
        filter::narrow(open, sums) != 0
    }
}
