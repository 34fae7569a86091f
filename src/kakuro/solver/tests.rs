//! What tests need to reach the rarer paths of the search, and to see what it has learned.

use super::Solver;
use super::clauses::DigitClaim;
use super::search::{Search, Tuning};
use crate::kakuro::cell::LETTERS;

impl Solver {
    /// A solver that treats every puzzle as hard, and restarts and forgets at the first excuse.
    pub(in crate::kakuro) fn restless() -> Self {
        let mut search = Search::default();
        search.tuning = Tuning {
            easy_failures: 0,
            first_patience: 1,
            longest_jump: 1,
            most_claims: 0,
        };
        Self {
            search,
            ..Self::default()
        }
    }

    /// How many clauses the solver has forgotten since it was made.
    pub(in crate::kakuro) fn forgotten_clauses(&self) -> usize {
        self.search.clauses.forgotten
    }

    /// Whether the clauses of the last search hold for these `digits` of a classic grid.
    pub(in crate::kakuro) fn clauses_allow(&self, digits: &[u8]) -> bool {
        let holds = |claim: &DigitClaim| {
            claim
                .digits
                .contains(digits[claim.variable.index() - LETTERS])
        };
        self.search
            .clauses
            .iter()
            .all(|clause| clause.iter().any(holds))
    }
}
