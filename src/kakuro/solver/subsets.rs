//! Exact reasoning about a run, by tracking every set of digits that its cells can hold.

use std::array::from_fn;

use super::combinations::MAX_SUM;
use super::digits::Digits;
use super::filter::{self, SumSet};
use crate::kakuro::cell::MAX_RUN;

const WORDS: usize = 8;

/// For each of the digits 1 to 6, the bits of a word whose subsets lack it. The digits 7 to 9
/// choose the word.
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// A family of subsets of the digits 1 to 9, a bit for each of the 512.
#[derive(Clone, Copy, Default)]
struct Subsets([u64; WORDS]);

static BY_SUM: [Subsets; MAX_SUM + 1] = {
    let mut table = [Subsets([0; WORDS]); MAX_SUM + 1];
    let mut subset = 0;
    while subset < 512 {
        let sum = Digits((subset as u16) << 1).total();
        table[sum as usize].0[subset / 64] |= 1 << (subset % 64);
        subset += 1;
    }
    table
};

impl Subsets {
    const ONLY_EMPTY: Self = BY_SUM[0];

    fn adding_up_to(sums: SumSet) -> Self {
        filter::set_bits(sums).fold(Self::default(), |all, sum| all.union(BY_SUM[sum]))
    }

    fn union(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }

    fn meets(self, other: Self) -> bool {
        (0..WORDS).fold(0, |any, word| any | self.0[word] & other.0[word]) != 0
    }

    /// Puts `digit` into each subset that lacks it, and drops the others.
    fn with(self, digit: u8) -> Self {
        let bit = usize::from(digit - 1);
        Self(match LACKING.get(bit) {
            Some(lacking) => self.0.map(|word| (word & lacking) << (1 << bit)),
            None => {
                let step = 1 << (bit - LACKING.len());
                let moved = |word: usize| self.0[word ^ step];
                from_fn(|word| if word & step != 0 { moved(word) } else { 0 })
            }
        })
    }

    /// Takes `digit` out of each subset that has it, and drops the others.
    fn without(self, digit: u8) -> Self {
        let bit = usize::from(digit - 1);
        Self(match LACKING.get(bit) {
            Some(lacking) => self.0.map(|word| word >> (1 << bit) & lacking),
            None => {
                let step = 1 << (bit - LACKING.len());
                let moved = |word: usize| self.0[word ^ step];
                from_fn(|word| if word & step == 0 { moved(word) } else { 0 })
            }
        })
    }

    fn without_any(self, digits: Digits) -> Self {
        let each = digits.iter().map(|digit| self.without(digit));
        each.fold(Self::default(), Self::union)
    }
}

/// Whether `cells` can take distinct digits that add up to one of `sums`.
pub(super) fn can_fill(cells: &[Digits], sums: SumSet) -> bool {
    let goal = Subsets::adding_up_to(sums);
    let rest = cells.iter().copied().fold(goal, Subsets::without_any);
    rest.meets(Subsets::ONLY_EMPTY)
}

/// Leaves each cell the digits that it has in some filling, and says whether there is one.
pub(super) fn narrow(cells: &mut [Digits], sums: SumSet) -> bool {
    let (mut reached, before_last) = ([Subsets::ONLY_EMPTY; MAX_RUN], cells.len() - 1);
    for (index, cell) in cells[..before_last].iter().enumerate() {
        let extended = cell.iter().map(|digit| reached[index].with(digit));
        reached[index + 1] = extended.fold(Subsets::default(), Subsets::union);
    }
    let mut goal = Subsets::adding_up_to(sums);
    for (cell, reached) in cells.iter_mut().zip(&reached).rev() {
        let (mut kept, mut rest) = (Digits::NONE, Subsets::default());
        for digit in cell.iter() {
            let without = goal.without(digit);
            kept.0 |= u16::from(without.meets(*reached)) << digit;
            rest = rest.union(without);
        }
        (*cell, goal) = (kept, rest);
    }
    !cells[0].is_empty()
}

/// Explains why a run cannot be filled. Gives its `cells`, earlier ones first, as many of their `widest`
/// digits as keeps the run unfillable. The digits still missing are the cause of the failure.
pub(super) fn widen(cells: &mut [Digits], widest: &[Digits], sums: SumSet) {
    // What the cells up to each one must hold for the later cells to complete the run.
    let mut completable = [Subsets::default(); MAX_RUN];
    let mut goal = Subsets::adding_up_to(sums);
    for (index, &cell) in cells.iter().enumerate().rev() {
        completable[index] = goal;
        goal = goal.without_any(cell);
    }
    let mut reached = Subsets::ONLY_EMPTY;
    for ((cell, widest), completable) in cells.iter_mut().zip(widest).zip(completable) {
        let mut next = Subsets::default();
        for digit in widest.iter() {
            let extended = reached.with(digit);
            if !extended.meets(completable) {
                *cell |= Digits::only(digit);
                next = next.union(extended);
            }
        }
        reached = next;
    }
}
