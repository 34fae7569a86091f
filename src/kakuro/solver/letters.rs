//! The rules of letters: how they encode a sum, and that no two share a digit.

use super::digits::Digits;
use super::filter::{ANY_SUM, SumSet};
use crate::kakuro::cell::{LETTERS, Letter};

/// The digits that a two-digit sum can start with: no sum reaches 50, and none starts with 0.
const TENS: [u8; 4] = [1, 2, 3, 4];

/// The digits that a two-digit sum of `length` cells can start with.
pub(super) fn tens_of_run(length: usize) -> Digits {
    let most = length * (19 - length) / 2;
    Digits((2 << (most / 10)) - 2)
}

/// The two letters of a sum and the digits that they can be.
#[derive(Clone, Copy)]
pub(super) struct LetterSum {
    pub(super) tens: Digits,
    pub(super) units: Digits,
    is_doubled: bool,
}

impl LetterSum {
    pub(super) fn new(tens: Letter, units: Letter, digits: &[Digits]) -> Self {
        Self {
            tens: digits[tens.index()],
            units: digits[units.index()],
            is_doubled: tens == units,
        }
    }

    /// The sums that the letters can encode.
    pub(super) fn sums(self) -> SumSet {
        let by_tens = TENS.map(|tens| {
            let same = Digits::only(tens);
            let units = if self.is_doubled {
                same
            } else {
                self.units - same
            };
            (SumSet::from(units.0) * SumSet::from(self.tens.contains(tens))) << (10 * tens)
        });
        by_tens.into_iter().fold(0, |all, sums| all | sums) & ANY_SUM
    }

    /// The digits that it takes to encode `sums`.
    pub(super) fn narrowed(mut self, sums: SumSet) -> Self {
        (self.tens, self.units) = (Digits::NONE, Digits::NONE);
        for tens in TENS {
            let units = Digits::truncate(sums >> (10 * tens));
            self.tens |= Digits(u16::from(!units.is_empty()) << tens);
            self.units |= units;
        }
        self
    }
}

/// Narrows the ten letters to a digit each, or returns `None` if they cannot have one.
///
/// A settled letter takes its digit from the others, and a digit that only one letter can have
/// settles that letter.
pub(super) fn narrow_to_distinct(letters: [Digits; LETTERS]) -> Option<[Digits; LETTERS]> {
    let [mut once, mut twice, mut taken, mut clashes] = [Digits::NONE; 4];
    for digits in letters {
        let settled = if digits.is_open() {
            Digits::NONE
        } else {
            digits
        };
        clashes |= taken & settled;
        taken |= settled;
        twice |= once & digits;
        once |= digits;
    }
    let narrowed = letters.map(|digits| match digits - twice {
        Digits::NONE if digits.is_open() => digits - taken,
        Digits::NONE => digits,
        claims if claims.is_open() => Digits::NONE,
        claim => claim,
    });
    let fits = once == Digits::ALL && clashes.is_empty() && !narrowed.contains(&Digits::NONE);
    fits.then_some(narrowed)
}
