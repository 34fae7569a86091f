//! The formats that results are written in.

use std::path::Path;

use anyhow::Result;

use super::ending::{check_ending, ending_of};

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

    /// The format's name on the command line, and the ending of the files that `run` writes in it.
    pub fn name(self) -> &'static str {
        self.endings()[0]
    }

    /// The format that a file's ending asks for, if any.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = ending_of(path)?;
        Self::ALL
            .into_iter()
            .find(|format| format.endings().contains(&&*ending))
    }

    /// The endings that a file in this format may have; the first is the usual one.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Csv => &["csv"],
            Self::Tsv => &["tsv"],
            Self::JsonLines => &["jsonl", "ndjson"],
            Self::Json => &["json"],
            Self::Parquet => &["parquet", "pq"],
        }
    }

    /// Refuses a `path` whose ending names another format. `.csv` suits any `delimiter`.
    pub fn check_path(self, path: Option<&Path>, delimiter: u8) -> Result<()> {
        match self {
            Self::Csv | Self::Tsv if delimiter == b'\t' => {
                check_ending(path, "text with tabs", &["tsv", "csv"])
            }
            Self::Csv | Self::Tsv => check_ending(path, "CSV", Self::Csv.endings()),
            Self::JsonLines => check_ending(path, "JSON Lines", self.endings()),
            Self::Json => check_ending(path, "a JSON array", self.endings()),
            Self::Parquet => check_ending(path, "Parquet", self.endings()),
        }
    }

    /// The format of a table that goes to `path`, where no flag says otherwise.
    pub fn for_table(path: Option<&Path>) -> Result<Self> {
        let format = path.and_then(Self::of).unwrap_or_default();
        format.check_path(path, format.delimiter())?;
        Ok(format)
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_its_format_before_any_compression() {
        for (name, format) in [
            ("a.TSV", Some(OutputFormat::Tsv)),
            ("a.ndjson.zst", Some(OutputFormat::JsonLines)),
            ("a.json.gz", Some(OutputFormat::Json)),
            ("a.parquet.txt", None),
            ("parquet", None),
        ] {
            assert_eq!(OutputFormat::of(name.as_ref()), format, "{name}");
        }
    }
}
