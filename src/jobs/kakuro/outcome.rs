//! Solves a puzzle's text, and words the outcome for the user.

use std::time::{Duration, Instant};

use arrayvec::ArrayVec;

use super::files::FileFormat;
use crate::kakuro::formats::PuzzleFormat;
use crate::kakuro::{CellPlace, Grade, Outcome, ParsePuzzleError, Puzzle, Solution, Solver};
use crate::table::{ErrorKind, Reject};

/// The kind of an [`Outcome`], without its solutions or its reason.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Unique,
    Multiple,
    None,
    Timeout,
}

impl Status {
    /// The name of each status, in the order of the variants.
    pub const NAMES: [&str; 4] = ["unique", "multiple", "none", "timeout"];

    pub fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Unique(_) => Self::Unique,
            Outcome::Multiple(..) => Self::Multiple,
            Outcome::None(_) => Self::None,
            Outcome::Timeout(_) => Self::Timeout,
        }
    }
}

pub fn format_of(text: &str, asked: Option<FileFormat>) -> PuzzleFormat {
    let format = asked.and_then(FileFormat::of_puzzles);
    format.unwrap_or_else(|| PuzzleFormat::of(text))
}

/// Reads and solves a puzzle. A grid without a solution may be a sound one whose dots or dashes
/// mean something else, so its other readings are tried too.
pub fn solve(
    text: &str,
    asked: Option<FileFormat>,
    solver: &mut Solver,
    timeout: Duration,
) -> Result<(Puzzle, Outcome), ParsePuzzleError> {
    let format = format_of(text, asked);
    let puzzle = format.parse(text)?;
    let outcome = solver.solve(&puzzle, timeout);
    if matches!(outcome, Outcome::None(_))
        && let Some(readings) = format.readings(text)
    {
        let others = readings.others().into_iter();
        for other in others.filter(|other| *other != puzzle) {
            if let unique @ Outcome::Unique(_) = solver.solve(&other, timeout) {
                return Ok((other, unique));
            }
        }
        if let Some(doubt) = readings.doubt() {
            return Err(doubt);
        }
    }
    Ok((puzzle, outcome))
}

/// The puzzle that [`solve`] would settle on. It is solved only if the text can be read in several ways.
pub fn read(
    text: &str,
    asked: Option<FileFormat>,
    timeout: Duration,
) -> Result<Puzzle, ParsePuzzleError> {
    let format = format_of(text, asked);
    match format.readings(text) {
        Some(readings) if readings.doubt().is_some() || !readings.others().is_empty() => {
            Ok(solve(text, asked, &mut Solver::new(), timeout)?.0)
        }
        _ => format.parse(text),
    }
}

/// A warning for a classic grid with a run of several cells and no clue.
pub fn forgotten_clue(puzzle: &Puzzle) -> Option<String> {
    if puzzle.is_cryptic() {
        return None;
    }
    let mut unclued = puzzle.runs().filter(|run| run.len > 1 && run.sum.is_none());
    let first = unclued.next()?;
    let start = CellPlace::new(first.start, puzzle.columns());
    let others = match unclued.count() {
        0 => String::new(),
        more => format!(" (the first of {})", more + 1),
    };
    Some(format!(
        "the run {} from {start} has no clue{others}, and may have any sum",
        first.direction
    ))
}

/// The grade of a unique classic puzzle. No other puzzle has a grade.
pub fn grade(
    puzzle: &Puzzle,
    outcome: &Outcome,
    timeout: Duration,
) -> Result<Option<Grade>, Reject> {
    if !matches!(outcome, Outcome::Unique(_)) || puzzle.is_cryptic() {
        return Ok(None);
    }
    let grade = puzzle.grade(Instant::now().checked_add(timeout));
    let grade = grade.ok_or_else(|| timed_out("solved but not graded", timeout))?;
    Ok(Some(grade))
}

/// The solutions that were found, of which there are at most two.
pub fn solutions(outcome: &Outcome) -> ArrayVec<&Solution, 2> {
    match outcome {
        Outcome::Unique(one) | Outcome::Timeout(Some(one)) => ArrayVec::from_iter([one]),
        Outcome::Multiple(first, second) => [first, second].into(),
        Outcome::None(_) | Outcome::Timeout(None) => ArrayVec::new(),
    }
}

/// Rejects a puzzle unless it is proved to have exactly one solution.
pub fn verdict(puzzle: &Puzzle, outcome: Outcome, timeout: Duration) -> Result<(), Reject> {
    let cause = match outcome {
        Outcome::Unique(_) => return Ok(()),
        Outcome::Multiple(first, second) => match first.differences(&second).next() {
            None => "more than one solution: the letters have two keys".to_owned(),
            Some(at) => format!(
                "more than one solution: two differ first at {}",
                CellPlace::new(at, puzzle.columns())
            ),
        },
        Outcome::None(contradiction) => format!("no solution: {contradiction}"),
        Outcome::Timeout(Some(_)) => {
            return Err(timed_out("solved but not proved unique", timeout));
        }
        Outcome::Timeout(None) => return Err(timed_out("not solved", timeout)),
    };
    Err(Reject::new(ErrorKind::Unsolved, cause))
}

fn timed_out(progress: &str, timeout: Duration) -> Reject {
    let seconds = timeout.as_secs_f64();
    let cause = format!("{progress} within {seconds} s; --timeout allows more");
    Reject {
        is_transient: true,
        ..Reject::new(ErrorKind::Unsolved, cause)
    }
}

impl From<ParsePuzzleError> for Reject {
    #[cold]
    fn from(error: ParsePuzzleError) -> Self {
        let kind = match error {
            ParsePuzzleError::TooLarge { .. } => ErrorKind::TooMany,
            // A cut-off puzzle is no folded hand, and must not be skipped as one.
            _ => ErrorKind::Syntax,
        };
        Self::new(kind, format!("bad puzzle: {error}"))
    }
}
