//! Counts the weighted fillings of one run.

use super::combinations::Combinations;
use super::digits::{Digits, MAX_RUN};
use super::filter::{self, Sums};

/// A weight for each digit from 0 to 9.
pub(super) type Weights = [f32; 10];

/// The number of sets of the digits 1 to 9.
const SETS: usize = 512;

/// The weight of the ways to put one set of digits in the first cells, and to fill the rest.
#[derive(Clone, Copy, Debug, Default)]
struct Ways {
    before: f32,
    after: f32,
}

/// Scratch space for [`Fillings::count`].
#[derive(Debug, Default)]
pub(super) struct Fillings {
    /// All zero between counts.
    ways: Vec<Ways>,
    /// The sets from which the run can be finished, largest first.
    sets: Vec<Digits>,
}

impl Fillings {
    /// For each cell and digit, the weight of the fillings that put the digit there. A filling
    /// weighs the product of the weights of its digits, that cell's left out.
    ///
    /// The weights of a cell's own digits must be well above zero.
    pub(super) fn count(&mut self, cells: &[(Digits, Weights)], sums: Sums) -> [Weights; MAX_RUN] {
        self.ways.resize(SETS, Ways::default());
        let (ways, sets) = (&mut self.ways[..SETS], &mut self.sets);
        let slot = |set: Digits| usize::from(set.0 >> 1) % SETS;

        let usable = cells.iter().fold(Digits::NONE, |all, cell| all | cell.0);
        let combinations =
            filter::each(sums).flat_map(|sum| Combinations::of(cells.len(), sum).iter());
        sets.clear();
        sets.extend(combinations.filter(|&set| (set - usable).is_empty()));
        sets.iter().for_each(|&set| ways[slot(set)].after = 1.0);

        // Whether a set is new cannot be predicted, so each is written and only new ones are kept.
        let (mut done, mut found) = (0, sets.len());
        sets.resize(SETS + 1, Digits::NONE);
        while done < found && !sets[done].is_empty() {
            let set = sets[done];
            let ((digits, weights), after) = (&cells[set.len() - 1], ways[slot(set)].after);
            for digit in (set & *digits).iter() {
                sets[found] = set - Digits::only(digit);
                let rest = &mut ways[slot(sets[found])];
                found += usize::from(rest.after == 0.0);
                rest.after += after * weights[usize::from(digit)];
            }
            done += 1;
        }

        let mut counts = [Weights::default(); MAX_RUN];
        ways[slot(Digits::NONE)].before = 1.0;
        for &set in sets[..done].iter().rev() {
            let ((digits, weights), counts) = (&cells[set.len() - 1], &mut counts[set.len() - 1]);
            let (mut before, after) = (0.0, ways[slot(set)].after);
            for digit in (set & *digits).iter() {
                let rest = ways[slot(set - Digits::only(digit))].before;
                before += rest * weights[usize::from(digit)];
                counts[usize::from(digit)] += rest * after;
            }
            ways[slot(set)].before = before;
        }
        sets[..found]
            .iter()
            .for_each(|&set| ways[slot(set)] = Ways::default());
        counts
    }
}
