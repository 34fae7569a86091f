//! When the search changes its ways. These figures bear on speed and memory, never on a verdict.

#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The failures after which a puzzle counts as hard, and is worth a flow and beliefs.
    pub(super) easy_failures: usize,
    /// The failures without progress that lead to a first restart.
    pub(super) first_patience: usize,
    /// A failure undoes at most this many guesses that had no part in it. On a large grid they are
    /// mostly far away, and would only have to be made again.
    pub(super) longest_jump: usize,
    /// The claims that all clauses together may hold before some are forgotten.
    pub(super) most_claims: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            easy_failures: 20,
            first_patience: 200,
            longest_jump: 100,
            most_claims: 1 << 21,
        }
    }
}
