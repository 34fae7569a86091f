//! `kakuro`: solves puzzles and proves each solution unique.

use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use crate::jobs::kakuro::files::{self, FileFormat, NO_FORMAT};
use crate::jobs::kakuro::flags::ReadingFlags;
use crate::jobs::kakuro::generate::GenerateKakuroFlags;
use crate::jobs::kakuro::outcome::{
    Status, forgotten_clue, grade, read, solutions, solve, verdict,
};
use crate::jobs::kakuro::recognise::{PUZZLE, RECOGNISER, fit, vet};
use crate::jobs::kakuro::resemblance::is_puzzle_cell;
use crate::jobs::{Answer, Charts, Claim, Command, Drawing, Ending, Generator, Typed, parse};
use crate::kakuro::formats::PuzzleFormat;
use crate::kakuro::{Difficulty, Grade, Outcome, Puzzle, Solution, Solver};
use crate::scorer::{Illustration, Job, Plan, Worker, same_list, same_value};
use crate::table::{
    Column, Framing, Item, Kind, Recogniser, Reject, Results, Role, Sample, Totals, Words,
};

/// How many puzzles of a file the report draws.
const EXHIBITS: usize = 4;
/// The longest side of a puzzle that the report draws.
const LONGEST_EXHIBIT: usize = 50;
const TYPED: &str = "A typed puzzle";

pub static KAKURO: Command = Command {
    name: "kakuro",
    game: "Kakuro",
    summary: "Solve kakuro puzzles, and prove each solution unique",
    examples: [
        "--puzzle '3,X,(v17),(v8),(h16),O,O,(h9),O,O' --explain",
        "puzzles.txt --grade -o solved.csv",
    ],
    reads_tables: true,
    add_flags: KakuroJob::augment_args,
    configure: |matches| Ok(parse::<KakuroJob>(matches).into()),
    typed: Some(Typed {
        flag: "puzzle",
        can_be_slow: true,
        answer: |matches, answer| parse::<KakuroJob>(matches).answer(answer),
    }),
    generator: Generator {
        add_flags: GenerateKakuroFlags::augment_args,
        recipe: |matches| parse::<GenerateKakuroFlags>(matches).recipe(),
    },
    claim: Some(Claim {
        endings: &[Ending::Dropped("kakuro")],
        vet: |sample, row| Some(vet(sample, row)),
        ..Claim::of::<KakuroJob>(1, fit)
    }),
    charts: Charts {
        // A rejected puzzle has a status too.
        wholes: &[("status", "rows")],
        draw,
        ..Charts::of("puzzle")
    },
};

#[derive(Args, Default)]
pub struct KakuroJob {
    /// Solve this puzzle, in any format but json, instead of a file
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(help_heading = TYPED)]
    puzzle: Option<String>,

    /// Draw its solved grid, and mark where two solutions differ
    #[arg(long, requires = "puzzle", conflicts_with = "files", help_heading = TYPED)]
    explain: bool,

    /// Add the difficulty (easy, medium, hard or expert) and the rounds of logic of each unique
    /// puzzle without letters
    #[arg(long, help_heading = "Output")]
    grade: bool,

    #[command(flatten)]
    pub reading: ReadingFlags,
}

struct KakuroPlan {
    /// The puzzles' column, or `None` in a file that is no table.
    column: Option<usize>,
    format: Option<FileFormat>,
    timeout: Duration,
    grades: bool,
}

struct KakuroWorker<'a> {
    plan: &'a KakuroPlan,
    solver: Solver,
    statuses: [u64; Status::NAMES.len()],
    difficulties: [u64; Difficulty::NAMES.len()],
    answer_sum: u128,
}

impl KakuroJob {
    fn answer(self, Answer { lines, warnings }: &mut Answer) -> Result<(), Reject> {
        let timeout = self.reading.timeout();
        let text = self.puzzle.as_deref().unwrap_or_default();
        let (puzzle, outcome) = solve(text, self.reading.format, &mut Solver::new(), timeout)?;
        warnings.extend(forgotten_clue(&puzzle));
        if let Outcome::Unique(solution) = &outcome {
            lines.push(match solution.key().and_then(|key| key.answer()) {
                Some(answer) => format!("{answer:010}"),
                None => solution.to_string(),
            });
        }
        if self.grade
            && let Some(Grade { difficulty, rounds }) = grade(&puzzle, &outcome, timeout)?
        {
            let name = difficulty.name();
            lines.push(format!("Difficulty: {name}; rounds: {rounds}"));
        }
        if self.explain {
            let solutions = solutions(&outcome);
            lines.extend(puzzle.draw(&solutions));
            let keys = solutions.iter().filter_map(|each| each.key());
            lines.extend(keys.map(|key| key.to_string()));
            // Two solutions may share their key.
            lines.dedup();
        }
        verdict(&puzzle, outcome, timeout)
    }
}

impl Job for KakuroJob {
    fn recogniser(&self) -> &'static Recogniser {
        &RECOGNISER
    }

    fn framing(&self, head: &str) -> Framing {
        match self.reading.column {
            Some(_) => Framing::Table,
            None => files::framing(head, self.reading.format),
        }
    }

    fn plan(&self, sample: &mut Sample) -> Result<Box<dyn Plan>> {
        let column = match &self.reading.column {
            _ if !sample.is_table() => None,
            Some(name) if sample.width() > 0 => Some(sample.select_one(name)?),
            _ => {
                let mut cells = sample.rows.iter().flatten();
                let has_puzzle = cells.any(|cell| is_puzzle_cell(cell));
                // A column of mistyped puzzles gets a cause for each row.
                let is_named = sample.named(PUZZLE.names).is_some_and(|column| {
                    let mut cells = sample.cells(column).peekable();
                    cells.peek().is_none() || !cells.all(|cell| cell.contains("://"))
                });
                ensure!(has_puzzle || is_named || sample.width() == 0, NO_FORMAT);
                Some(PUZZLE.find(sample, is_puzzle_cell, is_puzzle_cell)?[0])
            }
        };
        sample.assign(column.as_slice(), Role::Item("puzzle".into()))?;
        Ok(Box::new(KakuroPlan {
            column,
            format: self.reading.format,
            timeout: self.reading.timeout(),
            grades: self.grade,
        }))
    }
}

impl Plan for KakuroPlan {
    fn columns(&self) -> Vec<Column> {
        static STATUS_WORDS: LazyLock<Words> = LazyLock::new(|| Words::new(Status::NAMES));
        static GRADES: LazyLock<Words> = LazyLock::new(|| Words::new(Difficulty::NAMES));
        let mut columns = vec![
            Column::new("size", Kind::Text),
            Column::new("status", Kind::Word(&STATUS_WORDS)),
            // An answer is text, since it may start with 0.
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

    /// A block holds a few small puzzles or one large one.
    fn block_bytes(&self) -> usize {
        1 << 10
    }

    fn agrees(&self, column: &str, result: &str, label: &str) -> bool {
        match column {
            "solution" => {
                // Published grids have their own marks, and may start with their size.
                let digits = |grid: &str| grid.replace(|c| !matches!(c, '1'..='9'), "");
                let body = label.split_once('\n').filter(|(first, _)| {
                    PuzzleFormat::starting(first) == Some(PuzzleFormat::Comma)
                });
                digits(result) == digits(body.map_or(label, |(_, body)| body))
            }
            "key" => same_list(result, label, str::to_lowercase),
            _ => same_value(result, label),
        }
    }

    fn illustration(&self, sample: &Sample) -> Illustration {
        let exhibit = |(number, text): (usize, &str)| {
            let puzzle = read(text, self.format, Duration::ZERO).ok()?;
            let fits = puzzle.rows().max(puzzle.columns()) <= LONGEST_EXHIBIT;
            fits.then(|| (number, puzzle.to_string()))
        };
        let exhibits = (1..).zip(sample.item_texts()).filter_map(exhibit);
        Illustration {
            exhibits: exhibits.take(EXHIBITS).collect(),
            ..Illustration::default()
        }
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(KakuroWorker {
            plan: self,
            solver: Solver::default(),
            statuses: [0; _],
            difficulties: [0; _],
            answer_sum: 0,
        })
    }
}

impl Worker for KakuroWorker<'_> {
    fn score(&mut self, item: Item, out: &mut Results) -> Result<(), Reject> {
        let (plan, row) = (self.plan, item.row());
        let text = row.item_text(plan.column);
        let (puzzle, outcome) = solve(text, plan.format, &mut self.solver, plan.timeout)?;
        let (status, solution) = (Status::of(&outcome), solutions(&outcome).first().copied());
        let key = solution.and_then(Solution::key);
        let key = key.filter(|_| status == Status::Unique);
        let answer = key.and_then(|key| key.answer());
        let graded = plan.grades.then(|| grade(&puzzle, &outcome, plan.timeout));
        let status = match graded {
            Some(Err(_)) => Status::Timeout,
            _ => status,
        };
        self.statuses[status as usize] += 1;
        self.answer_sum += u128::from(answer.unwrap_or(0));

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
            self.difficulties[grade.difficulty as usize] += 1;
            cells.word(grade.difficulty as usize).integer(grade.rounds);
        }
        verdict(&puzzle, outcome, plan.timeout)
    }

    fn count(&self, totals: &mut Totals) {
        totals.add("answer_sum", self.answer_sum);
        totals.add_group("status", Status::NAMES.into_iter().zip(self.statuses));
        let difficulties = Difficulty::NAMES.into_iter().zip(self.difficulties);
        totals.add_group("difficulty", difficulties);
    }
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
