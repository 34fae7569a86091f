//! `kakuro`: solves puzzles and proves each solution unique.

use std::time::Duration;

use anyhow::Result;

use super::hand_column::Wanted;
use super::{Scoring, append_number, names};
use crate::kakuro::{Outcome, ParsePuzzleError, Puzzle, Solution, Solver};
use crate::pipeline::input::{Framing, Recogniser, TextFraming};
use crate::pipeline::{
    Command, ErrorKind, Job, Plan, Reject, Results, Row, Table, Totals, same_list, same_value,
};

const PUZZLE: Wanted = Wanted {
    item: "puzzle",
    names: &["puzzle", "problem", "grid"],
};
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const STATUSES: [&str; 4] = ["unique", "multiple", "none", "timeout"];

#[derive(clap::Args, Default)]
pub struct Kakuro {
    /// Solve this puzzle instead of a file
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["files", "totals"], allow_hyphen_values = true)]
    puzzle: Option<String>,

    /// Draw the solved grid of a typed puzzle
    #[arg(long)]
    explain: bool,

    /// The column of a table that holds the puzzle: a name, or a number from 1
    #[arg(short, long, value_name = "COL")]
    column: Option<String>,

    /// The time allowed for one puzzle [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

/// Reads a time in seconds, which may have decimals.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, 0 or more")
}

impl Scoring for Kakuro {
    fn name(&self) -> &'static str {
        "kakuro"
    }

    fn has_typed_item(&self) -> bool {
        self.puzzle.is_some()
    }

    fn answer(&self, lines: &mut Vec<String>) -> Result<(), Reject> {
        let puzzle: Puzzle = self.puzzle.as_deref().unwrap_or_default().parse()?;
        let outcome = puzzle.solve(self.timeout());
        if let Outcome::Unique(solution) = &outcome {
            lines.push(match solution.key().and_then(|key| key.answer()) {
                Some(answer) => format!("{answer:010}"),
                None => solution.to_string(),
            });
        }
        verdict(outcome, self.timeout())
    }
}

impl Kakuro {
    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

fn resembles_puzzle(text: &str) -> bool {
    let text = text.trim_start();
    let (size, cells) = text.split_once(',').unwrap_or_default();
    size.starts_with(|c: char| c.is_ascii_digit())
        && cells.trim_start().starts_with(['X', '(', 'O'])
}

impl Recogniser for Kakuro {
    fn weigh(&self, cells: &[String]) -> usize {
        cells.iter().any(|cell| resembles_puzzle(cell)).into()
    }

    fn knows_name(&self, name: &str) -> bool {
        PUZZLE.names.contains(&name)
    }
}

impl Command for Kakuro {
    fn framing(&self, head: &str) -> Framing {
        match head.split(['\n', '\r']).any(resembles_puzzle) && self.column.is_none() {
            true => Framing::Text(TextFraming {
                item_name: "puzzle",
                is_paragraphs: false,
                is_comment: |line| line.starts_with('#'),
                resembles_item: resembles_puzzle,
            }),
            false => Framing::Table,
        }
    }

    fn plan(&self, table: &Table) -> Result<Plan> {
        let column = match (table.item_column, &self.column) {
            (Some(column), _) => column,
            (None, Some(name)) if table.width() > 0 => table.select_one(name)?,
            (None, _) => PUZZLE.find(table, resembles_puzzle, resembles_puzzle)?[0],
        };
        Ok(Plan::new(Puzzles {
            column,
            timeout: self.timeout(),
        }))
    }
}

struct Puzzles {
    column: usize,
    timeout: Duration,
}

#[derive(Default)]
struct Worker {
    solver: Solver,
    statuses: [u64; STATUSES.len()],
    answer_sum: u128,
}

impl Job for Puzzles {
    type Worker = Worker;

    /// A few small puzzles or one large one.
    const BLOCK_BYTES: usize = 1 << 10;

    fn columns(&self) -> Vec<String> {
        names(&["size", "status", "answer", "key", "solution"])
    }

    fn score(&self, worker: &mut Worker, row: Row, out: &mut Results) -> Result<(), Reject> {
        let puzzle: Puzzle = row.trimmed(self.column).parse()?;
        let outcome = worker.solver.solve(&puzzle, self.timeout);
        let (status, solution) = status_and_solution(&outcome);
        let key = solution.and_then(Solution::key).filter(|_| status == 0);
        let answer = key.and_then(|key| key.answer());
        worker.statuses[status] += 1;
        worker.answer_sum += u128::from(answer.unwrap_or(0));

        let size = out.cell();
        append_number(size, puzzle.rows());
        size.push(b'x');
        append_number(size, puzzle.columns());
        out.cell().extend_from_slice(STATUSES[status].as_bytes());
        match answer {
            Some(answer) => out.text(format_args!("{answer:010}")),
            None => out.text(""),
        }
        let cell = out.cell();
        key.inspect(|key| key.write_to(cell));
        let cell = out.cell();
        solution.inspect(|solution| solution.write_to(cell));
        verdict(outcome, self.timeout)
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        totals.add("answer_sum", worker.answer_sum);
        totals.add_group("status", STATUSES.into_iter().zip(worker.statuses));
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "key" => same_list(result, label, str::to_lowercase),
            _ => same_value(result, label),
        }
    }
}

/// The outcome's place in [`STATUSES`], and a solution if one was found.
fn status_and_solution(outcome: &Outcome) -> (usize, Option<&Solution>) {
    match outcome {
        Outcome::Unique(solution) => (0, Some(solution)),
        Outcome::Multiple(solution, _) => (1, Some(solution)),
        Outcome::None(_) => (2, None),
        Outcome::Timeout(solution) => (3, solution.as_ref()),
    }
}

fn verdict(outcome: Outcome, timeout: Duration) -> Result<(), Reject> {
    let cause = match outcome {
        Outcome::Unique(_) => return Ok(()),
        Outcome::Multiple(..) => "the puzzle has more than one solution".to_owned(),
        Outcome::None(contradiction) => format!("no solution: {contradiction}"),
        Outcome::Timeout(found) => format!(
            "{} within {} s; --timeout allows more",
            if found.is_some() {
                "solved but not proved unique"
            } else {
                "not solved"
            },
            timeout.as_secs_f64()
        ),
    };
    Err(Reject::new(ErrorKind::Unsolved, cause))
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
