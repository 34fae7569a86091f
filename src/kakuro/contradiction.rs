//! Why a puzzle has no solution.

use thiserror::Error;

use super::cell::{Cell, CellPlace, Direction, Sum};

/// The reason that a puzzle has no solution. Its message names the run at fault, if one is.
///
/// ```
/// use croupier::kakuro::{Outcome, Puzzle};
/// use std::time::Duration;
///
/// let puzzle: Puzzle = "1x3,(h18),O,O".parse()?;
/// let Outcome::None(reason) = puzzle.solve(Duration::MAX) else {
///     panic!("two digits add up to 17 at most");
/// };
/// assert_eq!(
///     reason.to_string(),
///     "row 1, column 1: the across clue 18 cannot be met by its run of 2 cells"
/// );
/// # Ok::<(), croupier::kakuro::ParsePuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(transparent)]
pub struct Contradiction(pub(super) Cause);

/// What a [`Contradiction`] holds. It is private so that causes can be added and reworded.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(super) enum Cause {
    #[error("{0}: the {1} clue {2} has no run")]
    NoRun(CellPlace, Direction, Sum),
    #[error("{0}: the {1} run has {2} cells, but there are only nine digits")]
    LongRun(CellPlace, Direction, usize),
    #[error("{0}: {2} is given twice in one {1} run")]
    Repeated(CellPlace, Direction, Cell),
    #[error(
        "{clue}: the {direction} clue {sum} cannot be met by its run of {length} cell{}{}",
        if *length == 1 { "" } else { "s" },
        if *has_givens { " with the digits given" } else { "" }
    )]
    UnmetClue {
        clue: CellPlace,
        direction: Direction,
        sum: Sum,
        length: usize,
        has_givens: bool,
    },
    #[error(
        "no filling meets all the clues: in the white area at {0} they add up to \
         {1} across but {2} down"
    )]
    Unbalanced(CellPlace, i32, i32),
    #[error("no filling meets all the clues")]
    NoFilling,
}
