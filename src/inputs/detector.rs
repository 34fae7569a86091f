//! Finds the structure of a file in any format.

use anyhow::{Context, Result, bail, ensure};

use super::text::detect_text;
use crate::formats::csv::Sampler;
use crate::formats::limits::{self, Exceeded};
use crate::formats::{
    Body, Document, Overrides, Stream, Structure, add_path_columns, items, json, path_columns,
    whole_characters,
};
use crate::scorer::Job;
use crate::table::{Framing, LogFraming};

/// Looks at the start of a file for any number of jobs, and samples it only once.
pub struct Detector<'a> {
    document: &'a Document,
    overrides: &'a Overrides,
    /// The column names of the earlier files. JSON keys have no order, so they are put in this one.
    pub earlier_names: &'a [String],
    /// Whether the file was found in a folder or a zip.
    pub is_part: bool,
    sampler: Option<Sampler<'a>>,
    /// The cached structure of a format that names its own columns, and so looks the same to every
    /// job.
    fixed: Option<Structure>,
}

impl<'a> Detector<'a> {
    pub fn new(document: &'a Document, overrides: &'a Overrides) -> Self {
        Self {
            document,
            overrides,
            earlier_names: &[],
            is_part: false,
            sampler: None,
            fixed: None,
        }
    }

    /// The file as `job` sees it, with the columns of its path.
    pub fn detect(&mut self, job: &dyn Job) -> Result<Structure> {
        let structure = self.detect_content(job)?;
        self.with_path_columns(structure)
    }

    /// Like `detect`, but takes no sample. `None` unless the start of the file is framed as a log.
    pub fn outline_log(&self, job: &dyn Job) -> Option<Structure> {
        let stream = self.document.text()?;
        let Framing::Log(log) = job.framing(stream.head_text()) else {
            return None;
        };
        self.with_path_columns(items::outline(stream, log)).ok()
    }

    fn with_path_columns(&self, mut structure: Structure) -> Result<Structure> {
        let file_column = self.overrides.file_column.as_deref();
        add_path_columns(&mut structure.sample, self.document.name(), file_column)?;
        Ok(structure)
    }

    fn detect_content(&mut self, job: &dyn Job) -> Result<Structure> {
        let (name, overrides) = (self.document.name(), self.overrides);
        match &self.document.body {
            #[cfg(feature = "workbooks")]
            Body::Workbook(book) => super::sheets::detect(book, name, job, overrides),
            _ if overrides.sheet.is_some() => {
                bail!("{name}: --sheet is for workbooks, and this is none")
            }
            #[cfg(feature = "parquet")]
            Body::Parquet(input) => self.once(|| input.structure()),
            Body::Text(stream) => {
                let (mut framing, earlier) = (framing_of(stream, job), self.earlier_names);
                if let Framing::Log(log) = &mut framing {
                    log.is_refusal_a_row &= self.is_part;
                    // JSON or markup before a log's first item must not decide the format.
                    if log.is_refusal_a_row || log.format.is_some() {
                        return items::detect(stream, framing);
                    }
                }
                if let Some(refusal) = (job.recogniser().vocabulary.foreign_log)(stream.head_text())
                {
                    bail!("{name}: {refusal}");
                }
                match json::JsonShape::of_rows(stream, framing) {
                    Some(shape) => {
                        let added = &overrides.added_keys;
                        let of_path = path_columns(name, added, overrides.file_column.as_deref())?;
                        let mut structure =
                            self.once(|| json::detect(stream, shape, added, earlier, &of_path))?;
                        json::refuse_listed_columns(&mut structure, job.recogniser());
                        Ok(structure)
                    }
                    None => {
                        let sampler = self.sampler.get_or_insert_with(|| Sampler::new(stream));
                        detect_text(sampler, framing, job.recogniser(), overrides)
                    }
                }
            }
        }
    }

    /// Runs `detect` on the first call, and gives the cached structure on later ones.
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

/// Searches all the text in memory if the start shows no log, since other text may precede the
/// first item.
fn framing_of(stream: &Stream, job: &dyn Job) -> Framing {
    match job.framing(stream.head_text()) {
        Framing::Log(LogFraming { format: None, .. }) => {
            job.framing(whole_characters(stream.head()))
        }
        framing => framing,
    }
}
