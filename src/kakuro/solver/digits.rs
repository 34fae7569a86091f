//! Sets of digits, as bit masks.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

/// The size and total of each set of digits. Baseline x86-64 has no instruction to count bits.
static SIZE_AND_TOTAL: [(u8, u8); 1024] = {
    let mut table = [(0, 0); 1024];
    let mut bits = 1_usize;
    while bits < table.len() {
        let (size, total) = table[bits & (bits - 1)];
        table[bits] = (size + 1, total + bits.trailing_zeros() as u8);
        bits += 1;
    }
    table
};

/// A set of digits from 0 to 9, in which bit `d` stands for digit `d`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Digits(pub(super) u16);

impl Digits {
    pub(super) const NONE: Self = Self(0);
    /// What a letter can stand for.
    pub(super) const ALL: Self = Self(0b11_1111_1111);
    /// What a white cell can hold.
    pub(super) const NONZERO: Self = Self(0b11_1111_1110);

    pub(super) const fn only(digit: u8) -> Self {
        Self(1 << digit)
    }

    /// The digits among the lowest ten bits of a wider mask.
    pub(super) const fn truncate(bits: u64) -> Self {
        Self(bits as u16 & Self::ALL.0)
    }

    pub(super) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there is still a choice between two digits or more.
    pub(super) const fn is_open(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub(super) const fn contains(self, digit: u8) -> bool {
        self.0 >> digit & 1 != 0
    }

    pub(super) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) const fn len(self) -> usize {
        SIZE_AND_TOTAL[(self.0 & Self::ALL.0) as usize].0 as usize
    }

    pub(super) const fn total(self) -> u8 {
        SIZE_AND_TOTAL[(self.0 & Self::ALL.0) as usize].1
    }

    pub(super) const fn lowest(self) -> u8 {
        self.0.trailing_zeros() as u8
    }

    pub(super) const fn highest(self) -> u8 {
        (self.0 | 1).ilog2() as u8
    }

    /// The digits in rising order.
    pub(super) fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let digit = (!self.is_empty()).then(|| self.lowest())?;
            self.0 &= self.0 - 1;
            Some(digit)
        })
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitAndAssign for Digits {
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Digits {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
