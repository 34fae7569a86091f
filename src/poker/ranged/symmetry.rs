//! Suits that can change places without changing a deal, so that one case can stand for several.

const PAIRS: [[u32; 2]; 6] = [[0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3]];

/// A bit for each of the [`PAIRS`] of suits that are alike.
#[derive(Clone, Copy)]
pub struct Symmetry(u8);

impl Symmetry {
    /// The symmetry in which all suits are alike, except the suits of `cards`.
    pub fn apart_from(cards: u64) -> Self {
        Self(pairs_where(cards, |first, second| first | second == 0))
    }

    /// The symmetry that remains once `cards` are known.
    #[inline]
    pub fn keeping(self, cards: u64) -> Self {
        Self(self.0 & pairs_where(cards, |first, second| first == second))
    }

    /// How many permutations of the suits the symmetry allows.
    #[inline]
    pub fn order(self) -> f64 {
        // Each suit can take the place of any earlier one that is like it.
        let places = [0b1, 0b110, 0b111_000].map(|earlier: u8| 1 + (self.0 & earlier).count_ones());
        places.into_iter().product::<u32>().into()
    }

    /// How many sets of cards are equivalent to `cards`, if it is the one that represents them all.
    /// Otherwise `None`.
    #[inline]
    pub fn copies(self, cards: u64) -> Option<f64> {
        let is_first = self.0 & pairs_where(cards, |first, second| first < second) == 0;
        is_first.then(|| self.order() / self.keeping(cards).order())
    }
}

/// The pairs of suits whose ranks among `cards` pass a test.
#[inline(always)]
fn pairs_where(cards: u64, test: impl Fn(u16, u16) -> bool) -> u8 {
    let ranks = |suit: u32| (cards >> (16 * suit)) as u16;
    let verdicts = PAIRS.map(|[first, second]| u8::from(test(ranks(first), ranks(second))));
    verdicts.into_iter().rfold(0, |bits, bit| bits << 1 | bit)
}
