//! Removes the digits and sums that one run cannot use.
//!
//! These filters are quick rather than complete: they never remove what a filling needs, and they
//! reject a wrongly filled run, but with four or more open cells they may leave a useless digit.

use super::combinations::{Combinations, MAX_SUM};
use super::digits::Digits;
use crate::kakuro::cell::MAX_RUN;

/// A set of sums, in which bit `s` stands for the sum `s`.
pub(super) type SumSet = u64;

/// Every sum that a run can have.
pub(super) const ANY_SUM: SumSet = (2 << MAX_SUM) - 2;

/// With more sums than this to choose from, trying the combinations of each removes too little to
/// repay the work.
const FEW_SUMS: u32 = 3;

/// The set that holds only `sum`, or nothing if no run can have it.
pub(super) fn only_sum(sum: u8) -> SumSet {
    1_u64.unbounded_shl(sum.into()) & ANY_SUM
}

/// Whether there is exactly one sum. `is_power_of_two` counts bits, which is slow on baseline x86-64.
fn is_single(sums: SumSet) -> bool {
    sums ^ sums.wrapping_sub(1) > sums.wrapping_sub(1)
}

/// The positions of the set bits in rising order: for a [`SumSet`], its sums.
pub(super) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// Whether filtering this many open cells a second time could remove more.
pub(super) fn may_improve(open_cells: usize, sums: SumSet) -> bool {
    (open_cells > 3) | (open_cells == 3) & !is_single(sums)
}

/// Narrows `cells` to distinct digits that add up to one of `sums`, and returns the sums that are
/// still possible. If none are, the cells are left in no useful state.
#[inline(always)]
pub(super) fn narrow(cells: &mut [Digits], sums: SumSet) -> SumSet {
    match cells {
        [] => sums & 1,
        [cell] => {
            *cell &= Digits::truncate(sums);
            cell.0.into()
        }
        [first, second] if is_single(sums) => narrow_pair(first, second, sums),
        [first, second] => narrow_pair_to_any(first, second, sums),
        _ if is_single(sums) => narrow_by_combinations(cells, sums),
        _ => narrow_many_to_any(cells, sums),
    }
}

fn narrow_many_to_any(cells: &mut [Digits], sums: SumSet) -> SumSet {
    match narrow_by_bounds(cells, sums) {
        sums if sums.count_ones() <= FEW_SUMS => narrow_by_combinations(cells, sums),
        sums => sums,
    }
}

/// Each set of digits with its bits reversed, so that `d` becomes `9 - d`.
static MIRRORED: [u16; 1024] = {
    let mut table = [0; 1024];
    let mut bits = 0;
    while bits < table.len() {
        table[bits] = (bits as u16).reverse_bits() >> 6;
        bits += 1;
    }
    table
};

#[inline(always)]
fn narrow_pair(first: &mut Digits, second: &mut Digits, only: SumSet) -> SumSet {
    let sum = only.trailing_zeros();
    let partners = |digits: Digits| {
        Digits::truncate(u64::from(MIRRORED[usize::from(digits.0 & Digits::ALL.0)]) << sum >> 9)
    };
    let half = Digits::truncate(u64::from(sum.is_multiple_of(2)) << (sum / 2));
    *first &= partners(*second) - half;
    *second = partners(*first);
    if first.is_empty() { 0 } else { only }
}

fn narrow_pair_to_any(first: &mut Digits, second: &mut Digits, sums: SumSet) -> SumSet {
    let (mut firsts, mut seconds, mut reached) = (0, 0, 0);
    for digit in first.iter() {
        let partners = sums >> digit & SumSet::from((*second - Digits::only(digit)).0);
        firsts |= u16::from(partners != 0) << digit;
        seconds |= partners;
        reached |= partners << digit;
    }
    (*first, *second) = (Digits(firsts), Digits::truncate(seconds));
    reached
}

#[inline(always)]
fn narrow_by_combinations(cells: &mut [Digits], sums: SumSet) -> SumSet {
    let mut kept = [Digits::NONE; MAX_RUN];
    let mut reached = 0;
    for sum in set_bits(sums) {
        reached |=
            SumSet::from(Combinations::of(cells.len(), sum).support(cells, &mut kept)) << sum;
    }
    cells.copy_from_slice(&kept[..cells.len()]);
    reached
}

fn narrow_by_bounds(cells: &mut [Digits], sums: SumSet) -> SumSet {
    let (mut least, mut most) = (0, 0);
    for cell in &*cells {
        if cell.is_empty() {
            return 0;
        }
        least += u32::from(cell.lowest());
        most += u32::from(cell.highest());
    }
    let size = cells.len() as u32;
    let (floor, ceiling) = (size * (size + 1) / 2, size * (19 - size) / 2);
    let sums = sums & SumSet::MAX << least.max(floor) & !(SumSet::MAX << 1 << most.min(ceiling));
    if sums == 0 {
        return 0;
    }
    // How far one cell can rise above its lowest digit, or fall below its highest.
    let (rise, fall) = (sums.ilog2() - least, most - sums.trailing_zeros());
    for cell in cells {
        let top = (u32::from(cell.lowest()) + rise).min(9);
        let bottom = u32::from(cell.highest()).saturating_sub(fall);
        *cell &= Digits((2 << top) - (1 << bottom));
        if cell.is_empty() {
            return 0;
        }
    }
    sums
}
