//! What a file turns out to be: its container, its dialect, the lines passed over, and a sample.

use encoding_rs::Encoding;

use super::csv::{Dialect, Screen};
use super::encoding::whole_characters;
use super::json::JsonShape;
use crate::table::{Note, Sample};

/// What the user says about a file, in place of detection.
#[derive(Clone, Default)]
pub struct Overrides {
    pub delimiter: Option<u8>,
    pub encoding: Option<&'static Encoding>,
    pub header: Option<bool>,
    pub sheet: Option<String>,
    /// Keys of JSON objects that are columns, even if the first rows lack them.
    pub added_keys: Vec<String>,
    /// The name of a further column, which holds the file's name.
    pub file_column: Option<String>,
}

/// What holds the rows.
#[derive(Clone, PartialEq)]
pub enum Container {
    Text,
    /// One of a workbook's sheets, without the `margin` of empty columns at its left.
    Sheet {
        name: String,
        margin: u32,
    },
    Json(JsonShape),
    Parquet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassedKind {
    Title,
    Comment,
    Blank,
}

/// A line that is neither the header nor a row.
#[derive(Clone)]
pub struct Passed {
    pub line: u64,
    pub kind: PassedKind,
    /// The start of the line.
    pub text: String,
}

impl Passed {
    /// The most lines that are kept for a file, which is more than anyone would read.
    pub(super) const MOST_KEPT: usize = 1000;
    const SHOWN_CHARACTERS: usize = 60;

    pub(super) fn new(line: u64, kind: PassedKind, text: &[u8]) -> Self {
        let mut characters = whole_characters(text.trim_ascii()).chars();
        let mut text: String = characters.by_ref().take(Self::SHOWN_CHARACTERS).collect();
        text.extend(characters.next().map(|_| '…'));
        Self { line, kind, text }
    }
}

#[derive(Clone)]
pub struct Structure {
    pub container: Container,
    pub dialect: Dialect,
    pub screen: Screen,
    pub sample: Sample,
    /// The lines above the header or the first row. In a text of items, the lines among the first items.
    pub passed: Vec<Passed>,
    pub header_line: Option<u64>,
    /// A fault in the sampled lines. It is reported only if the file is indeed read this way.
    pub fault: Option<Note>,
    /// A doubt that the user must settle. It is reported only if the file goes to this command.
    pub refusal: Option<String>,
    /// The offset of the first data row.
    pub data_start: usize,
    /// Whether the file has neither columns nor data.
    pub is_empty: bool,
    /// The columns of a sheet that have cells without values.
    #[cfg(feature = "workbooks")]
    pub unknown: Vec<(usize, super::workbook::Unknown)>,
}

impl Structure {
    /// The columns that are read and as what, and the sheet that has them.
    pub fn what_is_read(&self) -> String {
        match (self.sample.columns_read(), &self.container) {
            (read, Container::Sheet { name, .. }) if read.is_empty() => format!("sheet {name:?}"),
            (read, Container::Sheet { name, .. }) => format!("{read}, in sheet {name:?}"),
            (read, _) => read,
        }
    }

    /// Reports a text that has lines but no rows. Mere comments get a warning. A title may be a
    /// mistyped row, so it stops the run with the `advice`.
    pub(super) fn note_lack_of_rows(&mut self, advice: &str) {
        let title = self
            .passed
            .iter()
            .find(|line| line.kind == PassedKind::Title);
        match title.map(|title| title.line).or(self.header_line) {
            Some(line) => {
                let cause = format!("there is nothing to score, and line {line} is no item");
                self.refusal = Some(format!("{cause}; {advice}"));
            }
            None => {
                let warning = "there is nothing to score, since every line is a comment";
                self.sample.warnings.push(warning.into());
            }
        }
    }

    /// The structure of a file that names its columns itself.
    pub(super) fn of_columns(
        container: Container,
        names: Vec<String>,
        rows: Vec<Vec<String>>,
    ) -> Self {
        Self {
            container,
            dialect: Dialect::default(),
            screen: Screen::default(),
            sample: Sample {
                names,
                has_header: true,
                rows: rows.into(),
                ..Sample::default()
            },
            passed: Vec::new(),
            header_line: None,
            fault: None,
            refusal: None,
            data_start: 0,
            is_empty: false,
            #[cfg(feature = "workbooks")]
            unknown: Vec::new(),
        }
    }
}
