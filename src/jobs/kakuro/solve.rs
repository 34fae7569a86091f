//! `kakuro`: solves puzzles and proves each solution unique.

use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::files::{self, FileFormat, NO_FORMAT, is_puzzle_cell};
use super::outcome::{
    DEFAULT_TIMEOUT, Status, forgotten_clue, format_of, grade, read, solutions, solve, verdict,
};
use super::sample::SampleFlags;
use crate::jobs::choose::{Wanted, fit_by_content};
use crate::jobs::{About, Claim, Drawing, Job, Recipe, Refusal, parse_seconds};
use crate::kakuro::formats::Format;
use crate::kakuro::{Difficulty, Grade, Outcome, Puzzle, Solution, Solver};
use crate::table::{
    Column, Framing, Item, Kind, Recogniser, Reject, Results, Role, Sample, Totals, Words,
    same_list, same_value,
};

const PUZZLE: Wanted = Wanted {
    item: "puzzle",
    names: &["puzzle", "problem", "grid"],
};
/// The report draws this many puzzles of a file, unless a side is longer than it can show.
const EXHIBITS: usize = 4;
const LONGEST_EXHIBIT: usize = 50;
const TYPED: &str = "A typed puzzle";

#[derive(clap::Args, Default)]
pub struct Flags {
    /// Solve this puzzle, in any format but json, instead of a file
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(help_heading = TYPED)]
    puzzle: Option<String>,

    /// Draw its solved grid, and mark where two solutions differ
    #[arg(long, help_heading = TYPED)]
    explain: bool,

    /// Add the difficulty (easy, medium, hard or expert) and the rounds of logic of each unique
    /// puzzle without letters
    #[arg(long, help_heading = "Output")]
    grade: bool,

    #[command(flatten)]
    reading: ReadingFlags,
}

// The flags that `export` has too. A doc comment would head its help.
#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub struct ReadingFlags {
    /// The column of a table that holds the puzzle: a name, or a number from 1
    #[arg(short, long, value_name = "COL", help_heading = "Input")]
    column: Option<String>,

    /// Overrule the detected format of the puzzles that are read
    #[arg(long, ignore_case = true, help_heading = "Input")]
    pub format: Option<FileFormat>,

    /// The time allowed to solve one puzzle, and again to grade it [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(help_heading = "Solving")]
    timeout: Option<Duration>,
}

impl ReadingFlags {
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

impl From<ReadingFlags> for Flags {
    fn from(reading: ReadingFlags) -> Self {
        Self {
            reading,
            ..Self::default()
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
    statuses: [u64; Status::NAMES.len()],
    difficulties: [u64; Difficulty::NAMES.len()],
    answer_sum: u128,
}

impl Job for Puzzles {
    const ABOUT: About = About {
        name: "kakuro",
        summary: "Solve kakuro puzzles, and prove each solution unique",
        examples: [
            "--puzzle '3,X,(v17),(v8),(h16),O,O,(h9),O,O' --explain",
            "puzzles.txt --grade -o solved.csv",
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
        fit: |sample| fit_by_content(sample, Self::RECOGNISER),
        refusal: Refusal::Stands,
    });
    /// A few small puzzles or one large one.
    const BLOCK_BYTES: usize = 1 << 10;

    type Flags = Flags;
    type Options = Flags;
    type SampleFlags = SampleFlags;
    type Worker = Worker;

    fn review(flags: &Flags) -> Result<Option<String>> {
        let (format, timeout) = (flags.reading.format, flags.reading.timeout());
        let typed = flags
            .puzzle
            .as_ref()
            .and_then(|text| read(text, format, timeout).ok());
        Ok(typed.as_ref().and_then(forgotten_clue))
    }

    fn answer(flags: Flags, lines: &mut Vec<String>) -> Result<(), Reject> {
        let timeout = flags.reading.timeout();
        let text = flags.puzzle.as_deref().unwrap_or_default();
        let (puzzle, outcome) = solve(text, flags.reading.format, &mut Solver::new(), timeout)?;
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
            let solutions = solutions(&outcome);
            lines.extend(puzzle.draw(&solutions));
            lines.extend(
                solutions
                    .iter()
                    .filter_map(|each| each.key())
                    .map(|key| key.to_string()),
            );
            // Two solutions may share their key.
            lines.dedup();
        }
        verdict(&puzzle, outcome, timeout)
    }

    fn sample(flags: SampleFlags) -> Result<Recipe> {
        flags.recipe()
    }

    fn framing(options: &Flags, head: &str) -> Framing {
        match options.reading.column {
            Some(_) => Framing::Table,
            None => files::framing(head, options.reading.format),
        }
    }

    fn plan(options: &Flags, sample: &mut Sample) -> Result<Self> {
        let column = match (sample.item_column, &options.reading.column) {
            (Some(column), _) => column,
            (None, Some(name)) if sample.width() > 0 => sample.select_one(name)?,
            (None, _) => {
                let has_puzzle = sample
                    .rows
                    .iter()
                    .flatten()
                    .any(|cell| is_puzzle_cell(cell));
                let is_named = sample.named(PUZZLE.names).is_some();
                ensure!(has_puzzle || is_named || sample.rows.is_empty(), NO_FORMAT);
                PUZZLE.find(sample, is_puzzle_cell, is_puzzle_cell)?[0]
            }
        };
        sample.assign(&[column], Role::Item("puzzle".into()))?;
        Ok(Self {
            column,
            format: options.reading.format,
            timeout: options.reading.timeout(),
            grades: options.grade,
        })
    }

    fn columns(&self) -> Vec<Column> {
        static STATUS_WORDS: LazyLock<Words> = LazyLock::new(|| Words::new(Status::NAMES));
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
        let (status, solution) = (Status::of(&outcome), solutions(&outcome).first().copied());
        let key = solution
            .and_then(Solution::key)
            .filter(|_| status == Status::Unique);
        let answer = key.and_then(|key| key.answer());
        let graded = self.grades.then(|| grade(&puzzle, &outcome, self.timeout));
        let status = if matches!(graded, Some(Err(_))) {
            Status::Timeout
        } else {
            status
        };
        worker.statuses[status as usize] += 1;
        worker.answer_sum += u128::from(answer.unwrap_or(0));

        out.warnings
            .extend(forgotten_clue(&puzzle).map(|text| (row.index, text)));

        let mut cells = out.row(row);
        cells
            .display(format_args!("{}x{}", puzzle.rows(), puzzle.columns()))
            .word(status as usize)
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
        totals.add_group("status", Status::NAMES.into_iter().zip(worker.statuses));
        totals.add_group(
            "difficulty",
            Difficulty::NAMES.into_iter().zip(worker.difficulties),
        );
    }

    fn exhibits(&self, sample: &Sample) -> Vec<(usize, String)> {
        let puzzles = (1..)
            .zip(sample.cells(self.column))
            .filter_map(|(number, text)| {
                let puzzle = read(text.trim(), self.format, Duration::ZERO).ok()?;
                let fits = puzzle.rows().max(puzzle.columns()) <= LONGEST_EXHIBIT;
                fits.then(|| (number, puzzle.to_string()))
            });
        puzzles.take(EXHIBITS).collect()
    }

    fn draw(exhibit: &str) -> Option<Drawing> {
        let puzzle: Puzzle = exhibit.parse().ok()?;
        let outcome = puzzle.solve_briefly();
        Some(Drawing {
            svg: puzzle.to_svg(&solutions(&outcome)),
            remark: match Status::of(&outcome) {
                Status::Unique => "unique",
                Status::Multiple => "multiple: two differ in the marked cells",
                Status::None => "no solution",
                Status::Timeout => "too slow to settle here",
            },
        })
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
