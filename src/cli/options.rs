//! The options that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use crate::engine::progress::{self, Display};
use crate::engine::{Expectation, Settings};
use crate::formats::csv::Style;
use crate::formats::{OutputFormat, Overrides, Shard};

const MOST_THREADS: usize = 4096;
/// A few spare workers can wait on slow storage. Many only search each other for work.
const MOST_THREADS_PER_CORE: usize = 4;

// What the user says about a file, in place of detection. A doc comment would head the help.
#[derive(Args)]
pub struct ReadingOptions {
    /// Overrule the detected delimiter: one character, or "tab"
    #[arg(long, value_name = "CHAR", value_parser = parse_delimiter, help_heading = "Input")]
    delimiter: Option<u8>,

    /// Overrule the detected encoding, as in windows-1252 or shift_jis
    #[arg(long, value_name = "NAME", value_parser = parse_encoding, help_heading = "Input")]
    encoding: Option<&'static Encoding>,

    /// Say whether the first row is a header
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true, help_heading = "Input")]
    input_header: Option<bool>,

    /// The sheet of a workbook [default: the one that holds items]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    sheet: Option<String>,

    /// Make this key of JSON objects a column, though the first rows lack it; repeatable
    #[arg(long, value_name = "KEY", help_heading = "Input")]
    add_key: Vec<String>,

    /// Only copy these columns, whatever they hold: names, numbers from 1 or ranges; repeatable
    #[arg(long, value_name = "COLS", help_heading = "Input")]
    ignore_column: Vec<String>,
}

impl ReadingOptions {
    /// The ids of the flags that only a table has use for.
    pub const OF_TABLES: [&str; 5] = [
        "delimiter",
        "input_header",
        "sheet",
        "add_key",
        "ignore_column",
    ];

    pub fn settings(&self) -> Settings {
        Settings {
            overrides: Overrides {
                delimiter: self.delimiter,
                encoding: self.encoding,
                header: self.input_header,
                sheet: self.sheet.clone(),
                added_keys: self.add_key.clone(),
            },
            ignored_columns: self.ignore_column.clone(),
            ..Settings::default()
        }
    }
}

#[derive(Args)]
pub struct FileOptions {
    /// Files to read, all with the same columns; - or none for standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    reading: ReadingOptions,

    /// Score only the K-th of N about equal parts of one plain file
    #[arg(long, value_name = "K/N", help_heading = "Input")]
    pub shard: Option<Shard>,

    /// Where to write the results [default: standard output]; .gz and .zst compress
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,

    /// The format of the results [default: by the ending of --output, else csv]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), help_heading = "Output")]
    #[arg(ignore_case = true)]
    output_format: Option<OutputFormat>,

    /// Where to write the totals, as CSV, or as JSON for .json
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub totals: Option<PathBuf>,

    /// The delimiter of the results [default: a comma, or a tab for tsv]
    #[arg(long, value_name = "CHAR", value_parser = parse_delimiter, help_heading = "Output")]
    output_delimiter: Option<u8>,

    /// Write no header
    #[arg(long, help_heading = "Output")]
    no_header: bool,

    /// Copy cells that a spreadsheet would run without a leading '
    #[arg(long, help_heading = "Output")]
    keep_formulas: bool,

    /// Check a result against the labels in a column, and add a match column; repeatable
    #[arg(long, value_name = "RESULT=COL", help_heading = "Checks")]
    expect: Vec<Expectation>,

    /// Pass over rows with too few cards, tiles or players, such as folded hands
    #[arg(long, help_heading = "Checks")]
    skip_incomplete: bool,

    /// Stop at the first rejected row, and leave the output file as it was
    #[arg(long, help_heading = "Checks")]
    strict: bool,

    #[command(flatten)]
    pub running: Running,
}

impl FileOptions {
    pub fn settings(&self) -> Result<Settings> {
        let format = match (self.output_format, &self.output) {
            (Some(format), _) => format,
            (None, Some(path)) if self.output_delimiter.is_none() => OutputFormat::of(path)?,
            (None, _) => OutputFormat::Csv,
        };
        ensure!(
            format.is_delimited() || self.output_delimiter.is_none(),
            "--output-format {} has no delimiter; leave out --output-delimiter",
            format.name()
        );
        Ok(Settings {
            shard: self.shard,
            format,
            style: Style {
                delimiter: self.output_delimiter.unwrap_or(format.delimiter()),
                keep_formulas: self.keep_formulas,
            },
            omit_header: self.no_header,
            expectations: self.expect.clone(),
            skip_incomplete: self.skip_incomplete,
            strict: self.strict,
            ..self.reading.settings()
        })
    }
}

#[derive(Args)]
pub struct Threads {
    /// The number of workers, up to 4 a core [default: all cores]
    #[arg(short = 'j', long = "threads", value_name = "N", value_parser = parse_threads)]
    #[arg(id = "threads", help_heading = "Running")]
    count: Option<NonZeroUsize>,
}

impl Threads {
    /// Starts the rayon pool, with this thread as one of its workers.
    pub fn start(&self) -> Result<()> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.count.map_or(0, useful_workers));
        // Unlike the global pool it does not wait for its threads. It serves until the process ends.
        let started = pool.use_current_thread().build().map(std::mem::forget);
        started.context("cannot start the workers; try fewer with --threads")
    }
}

fn useful_workers(asked: NonZeroUsize) -> usize {
    // Counting the cores reads several files.
    if asked.get() <= MOST_THREADS_PER_CORE {
        return asked.get();
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    asked.get().min(MOST_THREADS_PER_CORE * cores)
}

#[derive(Args)]
pub struct Running {
    #[command(flatten)]
    pub threads: Threads,

    /// When to show progress: a bar on a terminal, a plain line every 10 s elsewhere [default: auto]
    #[arg(long, value_name = "WHEN", help_heading = "Running")]
    progress: Option<When>,

    /// Print only errors and warnings
    #[arg(short, long, help_heading = "Running")]
    pub quiet: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

impl Running {
    /// `shares_terminal` says that results go to a terminal too, where a bar would garble them.
    pub fn progress(&self, shares_terminal: bool) -> Display {
        match (
            self.progress.unwrap_or(When::Auto),
            progress::can_show_bar(),
        ) {
            (When::Never, _) => Display::Hidden,
            (When::Auto, _) if self.quiet || shares_terminal => Display::Hidden,
            (_, true) => Display::Bar,
            (When::Auto, false) => Display::Lines,
            (When::Always, false) => Display::LinesToTheEnd,
        }
    }

    pub fn is_default(&self) -> bool {
        self.threads.count.is_none() && self.progress.is_none() && !self.quiet
    }
}

fn format_parser() -> impl TypedValueParser<Value = OutputFormat> {
    PossibleValuesParser::new(OutputFormat::ALL.map(OutputFormat::name)).map(|name| {
        let is_it = |format: &OutputFormat| format.name().eq_ignore_ascii_case(&name);
        OutputFormat::ALL
            .into_iter()
            .find(is_it)
            .expect("it is one of these")
    })
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text
        .parse()
        .ok()
        .filter(|count: &NonZeroUsize| count.get() <= MOST_THREADS);
    count.ok_or_else(|| format!("expected a number from 1 to {MOST_THREADS}"))
}

fn parse_delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !matches!(byte, b'"' | b'\n' | b'\r') => Ok(byte),
        _ => Err("expected one ASCII character other than a quote or a line end, or \"tab\""),
    }
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let known = Encoding::for_label_no_replacement(label.as_bytes());
    // Python's spellings, such as latin-1 and utf-16-le, have more dashes than the web's.
    let squeezed = || {
        let (start, end) = label.rsplit_once('-')?;
        Encoding::for_label_no_replacement([start, end].concat().as_bytes())
    };
    known
        .or_else(squeezed)
        .ok_or("expected a name such as utf-8, utf-16, windows-1252 or shift_jis")
}
