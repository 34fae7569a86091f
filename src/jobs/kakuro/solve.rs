//! `kakuro`: solves puzzles and proves each solution unique.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::files::{self, FileFormat, NO_FORMAT, is_puzzle_cell};
use super::sample::SampleFlags;
use crate::jobs::choose::{Wanted, fit_by_content};
use crate::jobs::{About, Claim, Job, Recipe, Refusal, parse_seconds};
use crate::kakuro::formats::Format;
use crate::kakuro::{Difficulty, Grade, Outcome, ParsePuzzleError, Puzzle, Solution, Solver};
use crate::table::{
    Column, ErrorKind, Framing, Item, Kind, Recogniser, Reject, Results, Role, Table, Totals,
    Words, same_list, same_value,
};

const PUZZLE: Wanted = Wanted {
    item: "puzzle",
    names: &["puzzle", "problem", "grid"],
};
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const STATUSES: [&str; 4] = ["unique", "multiple", "none", "timeout"];
const TIMEOUT: usize = 3;

#[derive(clap::Args)]
pub struct Flags {
    /// Solve this puzzle instead of a file
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    puzzle: Option<String>,

    /// Draw the solved grid of a typed puzzle
    #[arg(long)]
    explain: bool,

    /// Add the difficulty of a unique classic puzzle, and the rounds of logic that change its grid
    #[arg(long)]
    grade: bool,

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

pub struct Options {
    column: Option<String>,
    format: Option<FileFormat>,
    timeout: Duration,
    grades: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            column: None,
            format: None,
            timeout: DEFAULT_TIMEOUT,
            grades: false,
        }
    }
}

impl From<Flags> for Options {
    fn from(flags: Flags) -> Self {
        Self {
            column: flags.column,
            format: flags.format,
            timeout: flags.timeout.unwrap_or(DEFAULT_TIMEOUT),
            grades: flags.grade,
        }
    }
}

pub struct Puzzles {
    column: usize,
    format: Option<FileFormat>,
    timeout: Duration,
    grades: bool,
}

#[derive(Default)]
pub struct Worker {
    solver: Solver,
    statuses: [u64; STATUSES.len()],
    difficulties: [u64; Difficulty::NAMES.len()],
    answer_sum: u128,
}

impl Job for Puzzles {
    const ABOUT: About = About {
        name: "kakuro",
        summary: "Solve kakuro puzzles, and prove each solution unique",
        examples: [
            "--puzzle '3,X,(v17),(v8),(h16),O,O,(h9),O,O' --explain",
            "puzzles.txt -o solved.csv",
        ],
        typed_flag: Some("puzzle"),
    };
    const RECOGNISER: &Recogniser = &Recogniser {
        weigh: |cells| cells.iter().any(|cell| is_puzzle_cell(cell)).into(),
        is_garbled: files::resembles_puzzle,
        knows_name: |name| PUZZLE.names.contains(&name),
    };
    const CLAIM: Option<Claim> = Some(Claim {
        turn: 1,
        fit: |table| fit_by_content(table, Self::RECOGNISER),
        refusal: Refusal::Stands,
    });
    /// A few small puzzles or one large one.
    const BLOCK_BYTES: usize = 1 << 10;

    type Flags = Flags;
    type Options = Options;
    type SampleFlags = SampleFlags;
    type Worker = Worker;

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let timeout = flags.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let text = flags.puzzle.as_deref().unwrap_or_default();
        let (puzzle, outcome) = solve(text, flags.format, &mut Solver::default(), timeout)?;
        if let Outcome::Unique(solution) = &outcome {
            lines.push(match solution.key().and_then(|key| key.answer()) {
                Some(answer) => format!("{answer:010}"),
                None => solution.to_string(),
            });
        }
        if flags.grade
            && let Some(Grade { difficulty, rounds }) = grade(&puzzle, &outcome, timeout)?
        {
            lines.push(format!(
                "Difficulty: {}; rounds: {rounds}",
                difficulty.name()
            ));
        }
        if flags.explain {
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
        verdict(&puzzle, outcome, timeout)
    }

    fn sample(flags: SampleFlags) -> Result<Recipe> {
        flags.recipe()
    }

    fn framing(options: &Options, head: &str) -> Framing {
        match options.column {
            Some(_) => Framing::Table,
            None => files::framing(head, options.format),
        }
    }

    fn plan(options: &Options, table: &mut Table) -> Result<Self> {
        let column = match (table.item_column, &options.column) {
            (Some(column), _) => column,
            (None, Some(name)) if table.width() > 0 => table.select_one(name)?,
            (None, _) => {
                let has_puzzle = table.rows.iter().flatten().any(|cell| is_puzzle_cell(cell));
                let is_named = table.named(PUZZLE.names).is_some();
                ensure!(has_puzzle || is_named || table.rows.is_empty(), NO_FORMAT);
                PUZZLE.find(table, is_puzzle_cell, is_puzzle_cell)?[0]
            }
        };
        table.assign(&[column], Role::Item("puzzle".into()))?;
        Ok(Self {
            column,
            format: options.format,
            timeout: options.timeout,
            grades: options.grades,
        })
    }

    fn columns(&self) -> Vec<Column> {
        static STATUS_WORDS: LazyLock<Words> = LazyLock::new(|| Words::new(STATUSES));
        static GRADES: LazyLock<Words> = LazyLock::new(|| Words::new(Difficulty::NAMES));
        let mut columns = vec![
            Column::new("size", Kind::Text),
            Column::new("status", Kind::Word(&STATUS_WORDS)),
            // Text, since it may start with 0.
            Column::optional("answer", Kind::Text),
            Column::optional("key", Kind::Text),
            Column::new("solution", Kind::Text),
        ];
        if self.grades {
            columns.push(Column::optional("difficulty", Kind::Word(&GRADES)));
            columns.push(Column::optional("rounds", Kind::Integer));
        }
        columns
    }

    fn score(&self, worker: &mut Worker, item: Item, out: &mut Results) -> Result<(), Reject> {
        let row = item.row();
        let text = row.trimmed(self.column);
        let (puzzle, outcome) = solve(text, self.format, &mut worker.solver, self.timeout)?;
        let (status, [solution, _]) = status_and_solutions(&outcome);
        let key = solution.and_then(Solution::key).filter(|_| status == 0);
        let answer = key.and_then(|key| key.answer());
        let graded = self.grades.then(|| grade(&puzzle, &outcome, self.timeout));
        let status = if matches!(graded, Some(Err(_))) {
            TIMEOUT
        } else {
            status
        };
        worker.statuses[status] += 1;
        worker.answer_sum += u128::from(answer.unwrap_or(0));

        let mut cells = out.row(row);
        cells
            .display(format_args!("{}x{}", puzzle.rows(), puzzle.columns()))
            .word(status)
            .maybe(answer, |cells, answer| {
                cells.display(format_args!("{answer:010}"))
            })
            .maybe(key, |cells, key| cells.text(|out| key.append_to(out)))
            .maybe(solution, |cells, grid| {
                cells.text(|out| grid.append_to(out))
            });
        if let Some(grade) = graded.transpose()?.flatten() {
            worker.difficulties[grade.difficulty as usize] += 1;
            cells.word(grade.difficulty as usize).integer(grade.rounds);
        }
        verdict(&puzzle, outcome, self.timeout)
    }

    fn vet(&self, _: &mut Worker, item: Item, _: &mut Results) -> Result<(), Reject> {
        let text = item.row().trimmed(self.column);
        if !is_puzzle_cell(text) {
            format_of(text, self.format).parse(text)?;
        }
        Ok(())
    }

    fn count(&self, worker: &Worker, totals: &mut Totals) {
        totals.add("answer_sum", worker.answer_sum);
        totals.add_group("status", STATUSES.into_iter().zip(worker.statuses));
        totals.add_group(
            "difficulty",
            Difficulty::NAMES.into_iter().zip(worker.difficulties),
        );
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

fn format_of(text: &str, asked: Option<FileFormat>) -> Format {
    let format = asked.and_then(FileFormat::of_puzzles);
    format.unwrap_or_else(|| Format::of(text))
}

/// A grid without a solution may be a sound one whose dots or dashes mean something else.
fn solve(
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
        for other in readings
            .others()
            .into_iter()
            .filter(|other| *other != puzzle)
        {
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

/// That of a unique classic puzzle.
fn grade(puzzle: &Puzzle, outcome: &Outcome, timeout: Duration) -> Result<Option<Grade>, Reject> {
    if !matches!(outcome, Outcome::Unique(_)) || puzzle.is_cryptic() {
        return Ok(None);
    }
    let grade = puzzle.grade(Instant::now().checked_add(timeout));
    grade.map(Some).ok_or_else(|| {
        let seconds = timeout.as_secs_f64();
        let cause = format!("solved but not graded within {seconds} s; --timeout allows more");
        Reject::new(ErrorKind::Unsolved, cause)
    })
}

/// The outcome's place in [`STATUSES`], and the solutions that were found.
fn status_and_solutions(outcome: &Outcome) -> (usize, [Option<&Solution>; 2]) {
    match outcome {
        Outcome::Unique(only) => (0, [Some(only), None]),
        Outcome::Multiple(first, second) => (1, [Some(first), Some(second)]),
        Outcome::None(_) => (2, [None, None]),
        Outcome::Timeout(first) => (TIMEOUT, [first.as_ref(), None]),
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
