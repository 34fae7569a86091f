//! Finds the structure of a file in any format.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

use super::csv::{self, Sampler};
use super::document::Body;
use super::limits::{self, Exceeded};
use super::text::TextItems;
use super::{Document, Structure, json, log, sniff};
use crate::table::{Command, Framing};

/// What the user says about a file, in place of detection.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub delimiter: Option<u8>,
    pub encoding: Option<&'static Encoding>,
    pub header: Option<bool>,
    pub sheet: Option<String>,
    /// Keys of JSON objects that are columns, even if the first rows lack them.
    pub added_keys: Vec<String>,
}

/// Looks at the start of a file for any number of commands, and samples it only once.
pub struct Detector<'a> {
    document: &'a Document,
    overrides: &'a Overrides,
    earlier_names: &'a [String],
    sampler: Option<Sampler<'a>>,
    /// That of a format which has its own columns, and so is the same to all commands.
    fixed: Option<Structure>,
}

impl<'a> Detector<'a> {
    pub fn new(document: &'a Document, overrides: &'a Overrides) -> Self {
        Self {
            document,
            overrides,
            earlier_names: &[],
            sampler: None,
            fixed: None,
        }
    }

    /// Says which columns the files before it had. Keys have no order, so JSON takes on theirs.
    pub fn after(self, earlier_names: &'a [String]) -> Self {
        Self {
            earlier_names,
            ..self
        }
    }

    /// The file as `command` sees it.
    pub fn detect(&mut self, command: &dyn Command) -> Result<Structure> {
        let (name, overrides) = (self.document.name(), self.overrides);
        match &self.document.body {
            #[cfg(feature = "workbooks")]
            Body::Workbook(book) => book.detect(command, overrides),
            _ if overrides.sheet.is_some() => {
                bail!("{name}: --sheet is for workbooks, and this is none")
            }
            #[cfg(feature = "parquet")]
            Body::Parquet(input) => self.once(|| input.structure()),
            Body::Text(stream) => {
                let (framing, earlier) = (command.framing(&stream.head_text()), self.earlier_names);
                match json::JsonShape::of_rows(stream, framing) {
                    Some(shape) => {
                        self.once(|| json::detect(stream, shape, &overrides.added_keys, earlier))
                    }
                    None => {
                        let sampler = self.sampler.get_or_insert_with(|| Sampler::new(stream));
                        detect_text(sampler, framing, command, overrides)
                    }
                }
            }
        }
    }

    fn once(&mut self, detect: impl FnOnce() -> Result<Structure>) -> Result<Structure> {
        if let Some(structure) = &self.fixed {
            return Ok(structure.clone());
        }
        let within_limit = detect().and_then(|structure| {
            let fits = structure.sample.width() <= limits::COLUMNS;
            ensure!(fits, Exceeded::Columns);
            Ok(structure)
        });
        let structure = within_limit.with_context(|| self.document.name().to_owned())?;
        Ok(self.fixed.insert(structure).clone())
    }
}

/// The structure of delimited text, or of items in a notation of their own.
pub(super) fn detect_text(
    sampler: &mut Sampler,
    framing: Framing,
    command: &dyn Command,
    overrides: &Overrides,
) -> Result<Structure> {
    let (stream, name) = (sampler.stream, sampler.stream.name());
    let structure = match framing {
        Framing::Table => csv::detect(sampler, command.recogniser(), overrides),
        Framing::Text(text) => {
            let mut structure = Structure::of_items(stream, framing, text.item_name);
            let (rows, passed) = TextItems::sample(stream, text);
            if rows.is_empty() && stream.is_all_in_head() && !stream.head_text().trim().is_empty() {
                structure
                    .sample
                    .warnings
                    .push(Structure::NO_ROWS.to_owned());
            }
            (structure.sample.rows, structure.passed) = (rows.into(), passed);
            structure
        }
        Framing::Log(framing) => log::detect(stream, framing),
        Framing::Json(json) => return Ok(Structure::of_items(stream, framing, json.item_name)),
    };
    // A title may be JSON.
    let has_title = structure.header_line > Some(1) && stream.head().starts_with(b"{\"");
    let mut starts = [0, structure.data_start].into_iter().skip(has_title.into());
    if let Some(refusal) = starts.find_map(|at| sniff::markup_refusal(&stream.head()[at..])) {
        bail!("{name}: {refusal}");
    }
    if structure.sample.width() > limits::COLUMNS {
        let above = stream.head()[..structure.data_start].trim_ascii_end();
        let line = structure.dialect.count_lines(above) + 1;
        return Err(Exceeded::Columns).context(format!("{name}:{line}"));
    }
    Ok(structure)
}
