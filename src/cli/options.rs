//! The options for reading and writing files.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{
    BoolishValueParser, NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser,
};
use encoding_rs::Encoding;

use super::running::Running;
use crate::engine::PipelineOptions;
use crate::formats::csv::Style;
use crate::formats::{OutputFormat, Overrides, Shard};
use crate::inputs::Pattern;
use crate::scorer::{Expectation, ScoreOptions};

// What the user says about a file, in place of detection. A doc comment would head the help.
#[derive(Args)]
pub struct ReadingOptions {
    /// The encoding of text without a BOM, as in windows-1252 or shift_jis [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding, help_heading = "Input")]
    pub encoding: Option<&'static Encoding>,

    /// The sheet of a workbook [default: the one that holds items]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    sheet: Option<String>,

    /// Pass over the files of a folder or a zip whose path in it matches, as in '**.html'; repeatable
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::new, help_heading = "Input")]
    pub exclude: Vec<Pattern>,
}

// What the user says about a table, which a command that reads only logs has no use for.
#[derive(Args, Default)]
pub struct TableOptions {
    /// Overrule the detected delimiter: one character, or "tab"
    #[arg(long, value_name = "CHAR", value_parser = parse_delimiter, help_heading = "Input")]
    delimiter: Option<u8>,

    /// Say whether the first row is a header
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true, help_heading = "Input")]
    input_header: Option<bool>,

    /// Make this key of JSON objects a column, though the first rows lack it; repeatable
    #[arg(long, value_name = "KEY", help_heading = "Input")]
    add_key: Vec<String>,

    /// Only copy these columns, whatever they hold: names, numbers from 1 or ranges; repeatable
    #[arg(long, value_name = "COLS", help_heading = "Input")]
    ignore_column: Vec<String>,
}

impl TableOptions {
    pub fn overrides(&self, reading: &ReadingOptions) -> Overrides {
        Overrides {
            delimiter: self.delimiter,
            encoding: reading.encoding,
            header: self.input_header,
            sheet: reading.sheet.clone(),
            added_keys: self.add_key.clone(),
            file_column: None,
        }
    }

    pub fn score_options(&self) -> ScoreOptions {
        ScoreOptions {
            ignored_columns: self.ignore_column.clone(),
            ..ScoreOptions::default()
        }
    }
}

#[derive(Args)]
pub struct FileOptions {
    /// Files, folders or zips to read, all with the same columns; - or none for standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub reading: ReadingOptions,

    /// Score only the K-th of N about equal parts of a plain file, or of the files of a data set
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

    /// Where to write a page of HTML that charts the totals
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub report: Option<PathBuf>,

    /// The delimiter of the results [default: a comma, or a tab for tsv]
    #[arg(long, value_name = "CHAR", value_parser = parse_delimiter, help_heading = "Output")]
    output_delimiter: Option<u8>,

    /// Add a column of this name with each row's file
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    #[arg(help_heading = "Output")]
    file_column: Option<String>,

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
    pub fn overrides(&self, table: &TableOptions) -> Overrides {
        Overrides {
            file_column: self.file_column.clone(),
            ..table.overrides(&self.reading)
        }
    }

    pub fn score_options(&self, table: &TableOptions) -> ScoreOptions {
        ScoreOptions {
            expectations: self.expect.clone(),
            skip_incomplete: self.skip_incomplete,
            strict: self.strict,
            ..table.score_options()
        }
    }

    pub fn pipeline_options(&self) -> Result<PipelineOptions> {
        let path = self.output.as_deref();
        let by_name = path.and_then(OutputFormat::of);
        let format = self.output_format.or(by_name).unwrap_or_default();
        ensure!(
            format.is_delimited() || self.output_delimiter.is_none(),
            "the format {} has no delimiter; leave out --output-delimiter, or write CSV",
            format.name()
        );
        let delimiter = self.output_delimiter.unwrap_or(format.delimiter());
        format.check_path(path, delimiter)?;
        Ok(PipelineOptions {
            shard: self.shard,
            format,
            style: Style {
                delimiter,
                keep_formulas: self.keep_formulas,
            },
            omit_header: self.no_header,
            follows_trends: self.report.is_some(),
            marks_bad_rows: false,
        })
    }
}

fn format_parser() -> impl TypedValueParser<Value = OutputFormat> {
    PossibleValuesParser::new(OutputFormat::ALL.map(OutputFormat::name)).map(|name| {
        let is_it = |format: &OutputFormat| format.name().eq_ignore_ascii_case(&name);
        let found = OutputFormat::ALL.into_iter().find(is_it);
        found.expect("it is one of these")
    })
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
