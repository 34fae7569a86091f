//! The six conditions that a hand scores for.

use std::fmt;

use super::Split;
use super::split::SetIndex;

/// Something that a split scores for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// All tiles are of one suit, as they always are here.
    Flush,
    /// The sets include 123, 456 and 789.
    Straight,
    /// Two of the sequences are the same; counted once, however many are.
    IdenticalSequences,
    /// There is no 1 and no 9.
    AllSimples,
    /// All four sets are sequences.
    AllSequences,
    /// All four sets are triplets.
    AllTriplets,
}

impl Condition {
    pub(crate) const ALL: [Self; 6] = [
        Self::Flush,
        Self::Straight,
        Self::IdenticalSequences,
        Self::AllSimples,
        Self::AllSequences,
        Self::AllTriplets,
    ];

    /// What meeting the condition adds to the score.
    pub const fn points(self) -> u8 {
        match self {
            Self::Flush => 5,
            Self::AllTriplets => 2,
            _ => 1,
        }
    }

    #[inline]
    pub(super) fn is_met(self, split: Split) -> bool {
        let sets = split.sets;
        match self {
            Self::Flush => true,
            Self::Straight => [1, 4, 7]
                .iter()
                .all(|&low| sets.contains(&SetIndex::sequence(low))),
            Self::IdenticalSequences => sets.windows(2).any(|two| two[0] == two[1]),
            Self::AllSimples => !split.tiles().any(|tile| tile == 1 || tile == 9),
            Self::AllSequences => sets.iter().all(|set| set.is_sequence()),
            Self::AllTriplets => !sets.iter().any(|set| set.is_sequence()),
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Flush => "flush",
            Self::Straight => "straight",
            Self::IdenticalSequences => "identical-sequences",
            Self::AllSimples => "all-simples",
            Self::AllSequences => "all-sequences",
            Self::AllTriplets => "all-triplets",
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}
