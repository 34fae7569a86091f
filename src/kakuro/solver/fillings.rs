//! Counts the weighted fillings of one run.
//!
//! A filling deals the digits of one combination to the cells. Every combination of a size is
//! dealt by the same steps, so several are counted side by side.

use super::combinations::Combinations;
use super::digits::Digits;
use super::filter::{self, SumSet};
use crate::kakuro::cell::MAX_RUN;

/// A weight for each digit from 0 to 9.
pub(super) type DigitWeights = [f32; 10];

/// The combinations that are counted side by side: as many as fill a vector register.
const LANES: usize = 4;

type WeightLanes = [f32; LANES];

/// A value for each cell and each rank of a digit within its combination.
type ByCellAndRank = [[WeightLanes; MAX_RUN]; MAX_RUN];

/// The number of sets of ranks.
const SETS: usize = 1 << MAX_RUN;

/// Scratch space for [`Fillings::count`].
#[derive(Debug, Default)]
pub(super) struct Fillings {
    combinations: Vec<Digits>,
    /// For each set of ranks, the weight of the ways to deal it to the first cells.
    before: Vec<WeightLanes>,
    /// For each set of ranks, the weight of the ways to deal the other ranks to the remaining cells.
    after: Vec<WeightLanes>,
}

impl Fillings {
    /// For each cell and digit, the weight of the fillings that put the digit there. A filling
    /// weighs the product of the weights of its digits, that cell's left out.
    ///
    /// A digit that a cell has lost must weigh nothing, and `usable` holds all the others.
    pub(super) fn count(
        &mut self,
        cells: &[DigitWeights],
        usable: Digits,
        sums: SumSet,
    ) -> [DigitWeights; MAX_RUN] {
        let mut combinations = std::mem::take(&mut self.combinations);
        let all = filter::set_bits(sums).flat_map(|sum| Combinations::of(cells.len(), sum).iter());
        combinations.clear();
        combinations.extend(all.filter(|&set| (set - usable).is_empty()));

        let mut counts = [DigitWeights::default(); MAX_RUN];
        for batch in combinations.chunks(LANES) {
            // Spare lanes deal the digit 0, which weighs nothing.
            let mut digits = [[0; LANES]; MAX_RUN];
            for (lane, combination) in batch.iter().enumerate() {
                for (rank, digit) in combination.iter().enumerate() {
                    digits[rank][lane] = usize::from(digit);
                }
            }
            let digits = &digits[..cells.len()];
            let mut weights = ByCellAndRank::default();
            for (weights, cell) in weights.iter_mut().zip(cells) {
                for (weight, digits) in weights.iter_mut().zip(digits) {
                    *weight = digits.map(|digit| cell[digit]);
                }
            }
            let dealt = self.deal(&weights, cells.len());
            for (counts, dealt) in counts.iter_mut().zip(&dealt[..cells.len()]) {
                for (digits, dealt) in digits.iter().zip(dealt) {
                    (0..LANES).for_each(|lane| counts[digits[lane]] += dealt[lane]);
                }
            }
        }
        self.combinations = combinations;
        counts
    }

    /// The weight of the ways to deal `size` ranks that give each rank to each cell.
    fn deal(&mut self, weights: &ByCellAndRank, size: usize) -> ByCellAndRank {
        self.before.resize(SETS, WeightLanes::default());
        self.after.resize(SETS, WeightLanes::default());
        let (before, after) = (&mut self.before[..SETS], &mut self.after[..SETS]);
        let all = (1 << size) - 1;
        let len = |set: usize| Digits(set as u16).len();

        before[0] = [1.0; LANES];
        for set in 1..all {
            let weights = &weights[len(set) - 1];
            let mut ways = WeightLanes::default();
            for rank in filter::set_bits(set as u64) {
                add_product(&mut ways, before[set ^ 1 << rank], weights[rank]);
            }
            before[set] = ways;
        }

        let mut dealt = ByCellAndRank::default();
        after[all] = [1.0; LANES];
        for set in (0..all).rev() {
            let (weights, dealt) = (&weights[len(set)], &mut dealt[len(set)]);
            let (before, mut ways) = (before[set], WeightLanes::default());
            for rank in filter::set_bits((all - set) as u64) {
                let rest = after[set | 1 << rank];
                add_product(&mut ways, rest, weights[rank]);
                add_product(&mut dealt[rank], rest, before);
            }
            after[set] = ways;
        }
        dealt
    }
}

fn add_product(total: &mut WeightLanes, first: WeightLanes, second: WeightLanes) {
    *total = std::array::from_fn(|lane| total[lane] + first[lane] * second[lane]);
}
