//! `kakuro`: solves puzzles and proves each solution unique.

use std::time::Duration;

use anyhow::Result;

use super::Scoring;
use super::cells::{append_number, names};
use super::hand_column::Wanted;
use super::puzzle_files::{self, FileFormat, is_puzzle_cell};
use crate::kakuro::formats::Format;
use crate::kakuro::{Outcome, ParsePuzzleError, Puzzle, Solution, Solver};
use crate::pipeline::input::{Framing, Recogniser};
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

    /// Overrule the detected format
    #[arg(long, ignore_case = true)]
    format: Option<FileFormat>,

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
        let puzzle = parse(self.puzzle.as_deref().unwrap_or_default(), self.format)?;
        let outcome = puzzle.solve(self.timeout());
        if let Outcome::Unique(solution) = &outcome {
            lines.push(match solution.key().and_then(|key| key.answer()) {
                Some(answer) => format!("{answer:010}"),
                None => solution.to_string(),
            });
        }
        if self.explain {
            let (_, solutions) = status_and_solutions(&outcome);
            let solutions: Vec<_> = solutions.into_iter().flatten().collect();
            lines.extend(puzzle.draw(&solutions));
            lines.extend(
                solutions
                    .iter()
                    .filter_map(|each| each.key())
                    .map(|key| key.to_string()),
            );
            lines.dedup();
        }
        verdict(&puzzle, outcome, self.timeout())
    }
}

impl Kakuro {
    fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

fn parse(text: &str, asked: Option<FileFormat>) -> Result<Puzzle, ParsePuzzleError> {
    let format = asked.and_then(FileFormat::of_puzzles);
    format.unwrap_or_else(|| Format::of(text)).parse(text)
}

impl Command for Kakuro {
    fn recogniser(&self) -> Recogniser {
        Recogniser {
            weigh: |cells| cells.iter().any(|cell| is_puzzle_cell(cell)).into(),
            knows_name: |name| PUZZLE.names.contains(&name),
        }
    }

    fn framing(&self, head: &str) -> Framing {
        match self.column {
            Some(_) => Framing::Table,
            None => puzzle_files::framing(head, self.format),
        }
    }

    fn plan(&self, table: &Table) -> Result<Plan> {
        let column = match (table.item_column, &self.column) {
            (Some(column), _) => column,
            (None, Some(name)) if table.width() > 0 => table.select_one(name)?,
            (None, _) => PUZZLE.find(table, is_puzzle_cell, is_puzzle_cell)?[0],
        };
        Ok(Plan::new(Puzzles {
            column,
            format: self.format,
            timeout: self.timeout(),
        }))
    }
}

struct Puzzles {
    column: usize,
    format: Option<FileFormat>,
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
        let puzzle = parse(row.trimmed(self.column), self.format)?;
        let outcome = worker.solver.solve(&puzzle, self.timeout);
        let (status, [solution, _]) = status_and_solutions(&outcome);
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
        key.inspect(|key| key.append_to(cell));
        let cell = out.cell();
        solution.inspect(|solution| solution.append_to(cell));
        verdict(&puzzle, outcome, self.timeout)
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        totals.add("answer_sum", worker.answer_sum);
        totals.add_group("status", STATUSES.into_iter().zip(worker.statuses));
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "solution" => {
                // Published grids have their own marks, and may start with their size.
                let digits = |grid: &str| grid.replace(|c| !matches!(c, '1'..='9'), "");
                let body = label
                    .split_once('\n')
                    .filter(|(first, _)| Format::starting(first) == Some(Format::Comma));
                digits(result) == digits(body.map_or(label, |(_, body)| body))
            }
            "key" => same_list(result, label, str::to_lowercase),
            _ => same_value(result, label),
        }
    }
}

/// The outcome's place in [`STATUSES`], and the solutions that were found.
fn status_and_solutions(outcome: &Outcome) -> (usize, [Option<&Solution>; 2]) {
    match outcome {
        Outcome::Unique(only) => (0, [Some(only), None]),
        Outcome::Multiple(first, second) => (1, [Some(first), Some(second)]),
        Outcome::None(_) => (2, [None, None]),
        Outcome::Timeout(first) => (3, [first.as_ref(), None]),
    }
}

fn verdict(puzzle: &Puzzle, outcome: Outcome, timeout: Duration) -> Result<(), Reject> {
    let cause = match outcome {
        Outcome::Unique(_) => return Ok(()),
        Outcome::Multiple(first, second) => match puzzle.differences(&first, &second)[..] {
            [] => "more than one solution: the letters have two keys".to_owned(),
            [(row, column), ..] => format!(
                "more than one solution: two differ first at row {}, column {}",
                row + 1,
                column + 1
            ),
        },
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
