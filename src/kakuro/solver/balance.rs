//! The across clues and the down clues of a connected white area must have the same total.
//!
//! One mistyped clue or one wrong letter breaks this. No single run shows it, so on a loose grid a
//! search would have to try every filling to find out.

use super::digits::Digits;
use super::model::{Model, RunId};
use crate::kakuro::cell::{Direction, LETTERS, Sum};

/// The clues of a connected white area in which every run has one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Area {
    /// The position of its first cell.
    pub(super) start: usize,
    /// The totals of the clues that are numbers, across and down.
    pub(super) numbers: [i32; 2],
    /// How many more times each letter's digit counts across than down.
    weights: [i32; LETTERS],
}

impl Area {
    fn add(&mut self, sum: Sum, direction: Direction) {
        let sign = if direction == Direction::Across {
            1
        } else {
            -1
        };
        match sum {
            Sum::Number(number) => self.numbers[direction as usize] += i32::from(number),
            Sum::Letter(units) => self.weights[units.index()] += sign,
            Sum::Letters(tens, units) => {
                self.weights[tens.index()] += 10 * sign;
                self.weights[units.index()] += sign;
            }
        }
    }

    /// Whether the totals might agree while the letters can be `digits`.
    fn can_balance(&self, digits: &[Digits]) -> bool {
        let surplus = self.numbers[0] - self.numbers[1];
        let (mut least, mut most) = (surplus, surplus);
        for (weight, digits) in self.weights.iter().zip(digits) {
            let [a, b] = [digits.lowest(), digits.highest()].map(|digit| weight * i32::from(digit));
            least += a.min(b);
            most += a.max(b);
        }
        (least..=most).contains(&0)
    }
}

/// The areas of one puzzle that could be out of balance.
#[derive(Debug, Default)]
pub(super) struct Balance {
    areas: Vec<Area>,
    /// The digits of the letters when every area was last found able to balance.
    approved: [Digits; LETTERS],
    /// A union-find forest of runs, in which each area's root is its first run.
    parents: Vec<RunId>,
    /// By root; `None` once the area proves to have a run with no clue.
    tallies: Vec<Option<Area>>,
}

impl Balance {
    /// Forgets the areas, so that everything balances until the next `load`.
    pub(super) fn clear(&mut self) {
        self.areas.clear();
    }

    pub(super) fn load(&mut self, model: &Model) {
        self.join_crossing_runs(model);
        self.tallies.clear();
        // Parents come before their children, so each can be overwritten by its area's number.
        for (id, run) in model.runs.iter().enumerate() {
            let parent = self.parents[id] as usize;
            self.parents[id] = if parent == id {
                self.tallies.push(Some(Area {
                    start: run.start.into(),
                    ..Area::default()
                }));
                self.tallies.len() as RunId - 1
            } else {
                self.parents[parent]
            };
            match (&mut self.tallies[self.parents[id] as usize], run.sum) {
                (Some(area), Some(sum)) => area.add(sum, run.direction),
                (tally, _) => *tally = None,
            }
        }
        let is_doubtful =
            |area: &&Area| area.numbers[0] != area.numbers[1] || area.weights != [0; LETTERS];
        self.areas.clear();
        self.areas
            .extend(self.tallies.iter().flatten().filter(is_doubtful));
        self.approved = [Digits::NONE; LETTERS];
    }

    fn join_crossing_runs(&mut self, model: &Model) {
        self.parents.clear();
        self.parents.extend(0..model.runs.len() as RunId);
        for (across, down) in model.crossings() {
            let (across, down) = (self.root(across), self.root(down));
            self.parents[across.max(down) as usize] = across.min(down);
        }
    }

    fn root(&mut self, mut run: RunId) -> RunId {
        while self.parents[run as usize] != run {
            let grandparent = self.parents[self.parents[run as usize] as usize];
            self.parents[run as usize] = grandparent;
            run = grandparent;
        }
        run
    }

    /// Whether every area might balance while the letters can be `digits`.
    pub(super) fn holds(&mut self, digits: &[Digits]) -> bool {
        let letters = &digits[..LETTERS];
        if self.approved != letters && self.areas.iter().all(|area| area.can_balance(letters)) {
            self.approved.copy_from_slice(letters);
        }
        self.approved == letters
    }

    /// An area with no letters in the balance, whose totals differ.
    pub(super) fn miscounted_area(&self) -> Option<&Area> {
        self.areas.iter().find(|area| area.weights == [0; LETTERS])
    }
}
