//! What solving a puzzle comes to.

use super::{Contradiction, Solution};

/// How many solutions a puzzle has, with the evidence.
///
/// ```
/// use croupier::kakuro::{Outcome, Puzzle};
/// use std::time::Duration;
///
/// let puzzle: Puzzle = "1x3,(h3),O,O".parse()?;
/// let Outcome::Multiple(first, second) = puzzle.solve(Duration::MAX) else {
///     panic!("1 and 2 fit in either order");
/// };
/// assert_ne!(first.digit(0, 1), second.digit(0, 1));
/// # Ok::<(), croupier::kakuro::ParsePuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This solution, and provably no other.
    Unique(Solution),
    /// At least these two, which differ in a cell or in a letter that the puzzle uses.
    Multiple(Solution, Solution),
    /// No solution, for this reason.
    None(Contradiction),
    /// Time ran out, perhaps after a first solution was found.
    Timeout(Option<Solution>),
}
