//! The across clues and the down clues of a connected white area must have the same total.
//!
//! One mistyped clue or one wrong letter breaks that balance. No single run shows the fault, so on a
//! loose grid a search would have to try every filling to find it.

use std::collections::BTreeMap;

use super::digits::Digits;
use super::model::Model;
use crate::kakuro::cell::{Direction, LETTERS, Sum};

/// The clues of a connected white area in which every run has one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Area {
    /// The position of the first cell.
    pub(super) start: usize,
    /// The totals of the clues that are numbers, across and down.
    pub(super) numbers: [i32; 2],
    /// How many more times each letter's digit counts across than down.
    weights: [i32; LETTERS],
}

impl Area {
    fn add(&mut self, sum: Sum, direction: Direction) {
        let is_across = direction == Direction::Across;
        let sign = if is_across { 1 } else { -1 };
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

/// The areas of one puzzle that could be out of balance. By default there are none.
#[derive(Debug, Default)]
pub(super) struct Balance {
    areas: Vec<Area>,
    /// The digits of the letters when every area was last found able to balance.
    approved: [Digits; LETTERS],
}

impl Balance {
    pub(super) fn of(model: &Model) -> Self {
        // A union-find forest of runs, in which each area's root is its first run.
        let mut parents = Vec::from_iter(0..model.runs.len());
        for (across, down) in model.crossings() {
            let [across, down] = [across, down].map(|run| root(&mut parents, run as usize));
            parents[across.max(down)] = across.min(down);
        }
        // By root; `None` once the area proves to have a run with no clue.
        let mut tallies = BTreeMap::new();
        for (id, run) in model.runs.iter().enumerate() {
            let tally = tallies.entry(root(&mut parents, id));
            let empty = Area {
                start: run.start.into(),
                ..Area::default()
            };
            match (tally.or_insert(Some(empty)), run.sum) {
                (Some(area), Some(sum)) => area.add(sum, run.direction),
                (tally, _) => *tally = None,
            }
        }
        let mut areas = Vec::from_iter(tallies.into_values().flatten());
        areas.retain(|area| area.numbers[0] != area.numbers[1] || area.weights != [0; LETTERS]);
        let approved = [Digits::NONE; LETTERS];
        Self { areas, approved }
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

/// The root of the tree that `run` is in. The path to the root is halved on the way.
fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
