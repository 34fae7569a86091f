//! The value of a hand, by which hands compare.

use std::cmp::Ordering;

use super::Category;

/// How good a hand is. Under the same rules the greater value wins, in lowball too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub(super) rank: u16,
    pub(super) category: Category,
}

impl Value {
    /// The hand's place, with 1 for the best and no gaps: 1 to 7462 under the default rules.
    #[inline]
    pub fn rank(self) -> u16 {
        self.rank
    }

    /// What the hand makes.
    #[inline]
    pub fn category(self) -> Category {
        self.category
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.cmp(&self.rank)
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
