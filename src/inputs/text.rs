//! Finds the structure of delimited text, or of items in a notation of their own.

use anyhow::{Context, Result, bail};

use crate::formats::csv::{self, Sampler};
use crate::formats::limits::{self, Exceeded};
use crate::formats::{Overrides, Structure, items, sniff};
use crate::table::{Framing, Recogniser};

pub fn detect_text(
    sampler: &mut Sampler,
    framing: Framing,
    recogniser: &Recogniser,
    overrides: &Overrides,
) -> Result<Structure> {
    let (stream, name) = (sampler.stream, sampler.stream.name());
    let mut structure = match framing {
        Framing::Table => csv::detect(sampler, recogniser, overrides),
        Framing::Json(_) => return items::detect(stream, framing),
        Framing::Text(_) | Framing::Log(_) => items::detect(stream, framing)?,
    };
    structure.sample.is_header_stated = overrides.header.is_some();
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
