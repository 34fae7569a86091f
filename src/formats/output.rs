//! The formats that results are written in, and what the engine asks of them.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::csv::{self, Style};
use super::{Buffer, json};
use crate::files::{Compression, Sink};
use crate::table::{Column, Results, Rows};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OutputFormat {
    #[default]
    Csv,
    Tsv,
    JsonLines,
    Json,
    Parquet,
}

impl OutputFormat {
    pub const ALL: [Self; 5] = [
        Self::Csv,
        Self::Tsv,
        Self::JsonLines,
        Self::Json,
        Self::Parquet,
    ];

    /// Its name on the command line, and the ending of its files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::JsonLines => "jsonl",
            Self::Json => "json",
            Self::Parquet => "parquet",
        }
    }

    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self> {
        let plain = Compression::strip_extension(path);
        let ending = plain.extension().unwrap_or_default().to_ascii_lowercase();
        if ending == "xlsx" || ending == "ods" {
            bail!(
                "cannot write {}: workbooks are only read; write CSV, which every spreadsheet \
                 opens, with -o {}",
                path.display(),
                plain.with_extension("csv").display()
            );
        }
        let is_it = |format: &Self| {
            ending == format.name() || ending == "ndjson" && *format == Self::JsonLines
        };
        Ok(Self::ALL.into_iter().find(is_it).unwrap_or_default())
    }

    pub fn is_delimited(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }

    /// The delimiter, unless the user gives another.
    pub fn delimiter(self) -> u8 {
        if self == Self::Tsv { b'\t' } else { b',' }
    }

    /// Whether a file is just its blocks end to end, so that the workers can compress them.
    pub fn is_sequence(self) -> bool {
        !matches!(self, Self::Json | Self::Parquet)
    }

    pub fn output(self, style: Style, has_header: bool) -> Result<Box<dyn Output>> {
        Ok(match self {
            Self::Csv | Self::Tsv => Box::new(csv::Delimited {
                style,
                is_header_due: has_header,
            }),
            Self::JsonLines => Box::new(json::Lines),
            Self::Json => Box::new(json::Array::default()),
            #[cfg(feature = "parquet")]
            Self::Parquet => Box::new(super::parquet::FileOutput::default()),
            #[cfg(not(feature = "parquet"))]
            Self::Parquet => bail!(super::sniff::NO_PARQUET),
        })
    }
}

/// Where a writer finds the columns that it copies.
#[derive(Clone)]
pub enum Copied {
    /// In the rows' cells, as text.
    Cells,
    /// In the rows' originals, as the members of a JSON object.
    Members,
    /// In the rows' originals, as records of this file's values.
    #[cfg(feature = "parquet")]
    Records(std::sync::Arc<super::parquet::Input>),
    /// In this file, whose column chunks are taken over as they are.
    #[cfg(feature = "parquet")]
    Chunks(std::sync::Arc<super::parquet::Input>),
}

/// How the rows of one input are written.
pub struct Layout {
    pub format: OutputFormat,
    pub style: Style,
    pub copied: Copied,
    pub copied_names: Vec<String>,
    /// Under the names that they have in the output.
    pub results: Vec<Column>,
}

impl Layout {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let results = self.results.iter().map(|column| &column.name);
        self.copied_names.iter().chain(results)
    }

    /// The copied columns' names for a format in which each needs one of its own.
    pub(super) fn distinct_copied_names(&self) -> Vec<String> {
        let mut taken: HashSet<String> = self.names().cloned().collect();
        let mut seen = HashSet::new();
        let distinct = |(number, name): (usize, &String)| {
            if !name.is_empty() && seen.insert(name.clone()) {
                return name.clone();
            }
            let mut name = match &**name {
                "" => format!("c{number}"),
                name => format!("{name}_{number}"),
            };
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            name
        };
        (1..).zip(&self.copied_names).map(distinct).collect()
    }

    /// One for each worker.
    pub fn encoder(&self) -> Box<dyn Encoder> {
        let copied_cells = self.copied_names.len();
        match self.format {
            OutputFormat::Csv | OutputFormat::Tsv => {
                Box::new(csv::Writer::new(self.style, copied_cells, &self.results))
            }
            OutputFormat::JsonLines | OutputFormat::Json => Box::new(json::Writer::new(self)),
            #[cfg(feature = "parquet")]
            OutputFormat::Parquet => Box::new(super::parquet::Writer::new(self)),
            #[cfg(not(feature = "parquet"))]
            OutputFormat::Parquet => unreachable!("its output is refused"),
        }
    }
}

/// Turns one worker's results into bytes for an [`Output`] of the same format.
pub trait Encoder {
    /// Looks over a block, before any of its rows are written.
    fn prepare(&mut self, _rows: &Rows) {}

    /// Appends each of the `results` after what is copied of its row. With `lengths`, each row gets
    /// bytes of its own, which may be put in any order, and adds their number.
    fn write(
        &mut self,
        rows: &Rows,
        results: &Results,
        out: &mut Buffer,
        lengths: Option<&mut Vec<u32>>,
    );

    /// Appends what it has held back of a block.
    fn flush(&mut self, _out: &mut Buffer) {}
}

/// Makes one file of what the encoders wrote.
pub trait Output: Send {
    /// Refuses an input whose rows cannot join those before.
    fn check(&self, _layout: &Layout) -> Result<()> {
        Ok(())
    }

    /// Comes before the rows of each input. Their names are those of the first.
    fn begin(&mut self, _layout: &Layout, _sink: &mut Sink) -> Result<()> {
        Ok(())
    }

    /// Takes the next bytes, which may end within a row.
    fn write(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<()> {
        sink.write(bytes)
    }

    fn finish(&mut self, _sink: &mut Sink) -> Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_its_format_before_any_compression() {
        for (name, format) in [
            ("a.TSV", OutputFormat::Tsv),
            ("a.ndjson.zst", OutputFormat::JsonLines),
            ("a.json.gz", OutputFormat::Json),
            ("a.parquet.txt", OutputFormat::Csv),
            ("parquet", OutputFormat::Csv),
        ] {
            assert_eq!(OutputFormat::of(name.as_ref()).unwrap(), format, "{name}");
        }
        assert!(OutputFormat::of("a.ods.gz".as_ref()).is_err());
    }

    #[test]
    fn empty_and_repeated_names_get_their_columns_number() {
        let layout = Layout {
            format: OutputFormat::Json,
            style: Style::default(),
            copied: Copied::Cells,
            copied_names: ["", "a", "a", "a_3"].map(String::from).into(),
            results: Vec::new(),
        };
        assert_eq!(layout.distinct_copied_names(), ["c1", "a", "a_3_", "a_3"]);
    }
}
