//! The sets of distinct digits that make each sum, and what they leave to the cells of a run.

use super::digits::Digits;
use crate::kakuro::cell::MAX_RUN;

/// The sum of all nine digits.
pub(super) const MAX_SUM: usize = 45;

/// Combinations are tried side by side, as many as fill a vector register.
const LANES: usize = 8;

type MaskLanes = [u16; LANES];

/// The combinations of one size and sum.
#[derive(Clone, Copy)]
pub(super) struct Combinations(
    /// No size and sum has more than 12 combinations. Spare lanes hold empty sets, which fit no cell.
    [MaskLanes; 2],
);

static TABLE: [[Combinations; MAX_SUM + 1]; MAX_RUN + 1] = {
    let mut table = [[Combinations([[0; LANES]; 2]); MAX_SUM + 1]; MAX_RUN + 1];
    let mut set = Digits::only(1);
    while set.0 <= Digits::NONZERO.0 {
        let sets = table[set.len()][set.total() as usize].0.as_flattened_mut();
        let mut lane = 0;
        while sets[lane] != 0 {
            lane += 1;
        }
        sets[lane] = set.0;
        set.0 += 2;
    }
    table
};

impl Combinations {
    pub(super) fn of(size: usize, sum: usize) -> &'static Self {
        &TABLE[size][sum]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Digits> {
        let sets = self.0.as_flattened().iter().map(|&set| Digits(set));
        sets.take_while(|set| !set.is_empty())
    }

    /// The digits that occur in any of the combinations.
    pub(super) fn digits(&self) -> Digits {
        Digits(self.0.as_flattened().iter().fold(0, |all, set| all | set))
    }

    /// Adds to `kept` the digits of each cell that some combination leaves it, and says whether
    /// any combination fits.
    #[inline(always)]
    pub(super) fn support(&self, cells: &[Digits], kept: &mut [Digits]) -> bool {
        let [first, second] = &self.0;
        support(first, cells, kept) | (second[0] != 0 && support(second, cells, kept))
    }
}

/// [`Combinations::support`] for one vector of combinations. Within a combination, a cell with one digit
/// takes it from the others, and a digit with one cell claims that cell; for three cells this is exact.
/// The loops have no branches, so that they compile to vector instructions.
#[inline(never)]
fn support(sets: &MaskLanes, cells: &[Digits], kept: &mut [Digits]) -> bool {
    let [mut once, mut twice, mut taken, mut faults] = [[0; LANES]; 4];
    for cell in cells {
        for lane in 0..LANES {
            let digits = cell.0 & sets[lane];
            let forced = if_single(digits);
            faults[lane] |= taken[lane] & forced;
            taken[lane] |= forced;
            twice[lane] |= once[lane] & digits;
            once[lane] |= digits;
        }
    }
    let mut left = [[0; LANES]; MAX_RUN];
    for (cell, left) in cells.iter().zip(&mut left) {
        for lane in 0..LANES {
            let digits = cell.0 & sets[lane];
            let claims = digits & !twice[lane];
            let free = digits & !taken[lane] | if_single(digits);
            left[lane] = if_single(claims) | free & mask(claims == 0);
            faults[lane] |= mask(left[lane] == 0) | sets[lane] ^ once[lane];
        }
    }
    let fits = faults.map(|faults| mask(faults == 0));
    for (kept, left) in kept.iter_mut().zip(&left[..cells.len()]) {
        kept.0 |= (0..LANES).fold(0, |all, lane| all | left[lane] & fits[lane]);
    }
    fits != [0; LANES]
}

fn mask(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

/// The set itself if it has one digit, else the empty set.
fn if_single(digits: u16) -> u16 {
    digits & mask(!Digits(digits).is_open())
}
