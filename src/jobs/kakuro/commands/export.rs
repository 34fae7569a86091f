//! `export`: puzzles in another notation, as a drawing, or as a book.

use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::book::{self, BookEntry};
use super::kakuro::KakuroJob;
use crate::jobs::kakuro::flags::ReadingFlags;
use crate::jobs::kakuro::outcome::{
    Status, forgotten_clue, grade, read, solutions, solve, verdict,
};
use crate::kakuro::formats::PuzzleFormat;
use crate::kakuro::{Puzzle, Solver};
use crate::scorer::Job;
use crate::table::Reject;

#[derive(clap::Args)]
#[group(skip)]
pub struct ExportFlags {
    /// What to write
    #[arg(long, visible_alias = "output-format", value_name = "FORMAT")]
    #[arg(ignore_case = true, help_heading = "Output")]
    to: Target,

    /// With --to svg: fill in the digits
    #[arg(long, help_heading = "Output")]
    solved: bool,

    /// With --to html: the grids on a page [default: 4, and fewer of large ones]
    #[arg(long, value_name = "N", help_heading = "Output")]
    per_page: Option<NonZeroUsize>,

    /// With --to html: the heading of each page [default: Kakuro]
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    title: Option<String>,

    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    /// One line a puzzle, as in Project Euler 424
    Euler,
    /// Grids of DOWN\ACROSS clues
    Backslash,
    /// ROWS COLS, then a grid of DOWN,ACROSS clues
    Comma,
    /// One puzz.link address a line, which holds no letters and no givens
    Puzzlink,
    /// A drawing of one puzzle
    Svg,
    /// A book to print, with the solutions at the back
    Html,
}

impl Target {
    fn notation(self) -> Option<PuzzleFormat> {
        match self {
            Self::Euler => Some(PuzzleFormat::Euler),
            Self::Backslash => Some(PuzzleFormat::Backslash),
            Self::Comma => Some(PuzzleFormat::Comma),
            Self::Puzzlink => Some(PuzzleFormat::Puzzlink),
            Self::Svg | Self::Html => None,
        }
    }
}

/// What became of one puzzle.
#[derive(Default)]
pub struct Converted {
    piece: Option<ExportedPiece>,
    /// Why the puzzle is left out, or is drawn without its one solution.
    pub fault: Option<String>,
    pub warning: Option<String>,
}

enum ExportedPiece {
    Text(String),
    Drawing(String),
    Entry(BookEntry),
}

/// Collects converted puzzles. Text is written at once, and a drawing or a book at the end.
pub struct Export<'a> {
    flags: &'a ExportFlags,
    drawing: Option<String>,
    entries: Vec<BookEntry>,
    pub count: u64,
}

impl ExportFlags {
    /// The job that finds the puzzles in a file.
    pub fn job(&self) -> Arc<dyn Job> {
        let mut job = KakuroJob::default();
        job.reading = self.reading.clone();
        Arc::new(job)
    }

    /// A description of the output, and the file extensions that suit it.
    pub fn content(&self) -> (&'static str, &'static [&'static str]) {
        match self.to {
            Target::Svg => ("a drawing in SVG", &["svg", "xml"]),
            Target::Html => ("a book in HTML", &["html", "htm"]),
            _ => ("puzzles as plain text", &["txt"]),
        }
    }

    pub fn convert(&self, text: Result<String, Reject>) -> Converted {
        let left_out = |reject: Reject| Converted {
            fault: Some(format!("left out: {}", reject.cause)),
            ..Converted::default()
        };
        text.and_then(|text| self.try_convert(&text))
            .unwrap_or_else(left_out)
    }

    fn try_convert(&self, text: &str) -> Result<Converted, Reject> {
        let (format, timeout) = (self.reading.format, self.reading.timeout());
        if self.to != Target::Html && !self.solved {
            return Ok(self.unsolved(&read(text, format, timeout)?));
        }
        let (puzzle, outcome) = solve(text, format, &mut Solver::new(), timeout)?;
        let solved = puzzle.to_svg(&solutions(&outcome));
        let (piece, graded) = if self.to == Target::Svg {
            (ExportedPiece::Drawing(solved), Ok(()))
        } else {
            let grade = grade(&puzzle, &outcome, timeout);
            let entry = BookEntry {
                remark: match (Status::of(&outcome), &grade) {
                    (Status::Unique, Ok(Some(grade))) => grade.difficulty.name(),
                    (Status::Unique, Ok(None)) => "cryptic",
                    (Status::Unique, Err(_)) => "not graded",
                    (Status::Multiple, _) => "more than one solution",
                    (Status::None, _) => "no solution",
                    (Status::Timeout, _) => "not settled",
                },
                longest_side: puzzle.rows().max(puzzle.columns()),
                drawings: [puzzle.to_svg(&[]), solved],
            };
            (ExportedPiece::Entry(entry), grade.map(drop))
        };
        let fault = graded.and_then(|()| verdict(&puzzle, outcome, timeout));
        Ok(Converted {
            piece: Some(piece),
            fault: fault.err().map(|reject| reject.cause.to_string()),
            warning: forgotten_clue(&puzzle),
        })
    }

    fn unsolved(&self, puzzle: &Puzzle) -> Converted {
        let piece = match self.to.notation() {
            None => Ok(ExportedPiece::Drawing(puzzle.to_svg(&[]))),
            Some(format) => format
                .write(puzzle)
                .map(ExportedPiece::Text)
                .map_err(|excess| {
                    let name = format.name();
                    format!("left out: the format {name} cannot hold {excess}")
                }),
        };
        Converted {
            fault: piece.as_ref().err().cloned(),
            piece: piece.ok(),
            warning: forgotten_clue(puzzle),
        }
    }
}

impl<'a> Export<'a> {
    pub fn new(flags: &'a ExportFlags) -> Result<Self> {
        ensure!(
            !flags.solved || flags.to == Target::Svg,
            "--solved is for --to svg; a book has its solutions at the back, and text has none"
        );
        ensure!(
            flags.to == Target::Html || flags.title.is_none() && flags.per_page.is_none(),
            "--title and --per-page are for --to html"
        );
        Ok(Self {
            flags,
            drawing: None,
            entries: Vec::new(),
            count: 0,
        })
    }

    /// Takes the next puzzle, and adds to `out` what can be written now.
    pub fn add(&mut self, converted: Converted, out: &mut String) -> Result<()> {
        match converted.piece {
            None => return Ok(()),
            Some(ExportedPiece::Text(text)) => {
                let needs_gap =
                    self.count > 0 && self.flags.to.notation().is_some_and(PuzzleFormat::is_grid);
                out.extend([if needs_gap { "\n" } else { "" }, &text, "\n"]);
            }
            Some(ExportedPiece::Drawing(svg)) => ensure!(
                self.drawing.replace(svg).is_none(),
                "an svg holds one puzzle and there are several; use --to html"
            ),
            Some(ExportedPiece::Entry(entry)) => self.entries.push(entry),
        }
        self.count += 1;
        Ok(())
    }

    /// The drawing or the book. An export as text has nothing left to write.
    pub fn finish(self) -> String {
        let title = self.flags.title.as_deref().unwrap_or("Kakuro");
        match self.drawing {
            Some(svg) => svg + "\n",
            None if self.entries.is_empty() => String::new(),
            None => book::to_html(title, &self.entries, self.flags.per_page),
        }
    }
}
