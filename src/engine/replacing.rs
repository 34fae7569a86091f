//! Results may replace their input only if they hold all of the input unchanged.

use anyhow::Result;
use encoding_rs::UTF_8;

use super::options::PipelineOptions;
use crate::files::{Compression, Sink};
use crate::formats::csv::Style;
use crate::formats::json::JsonShape;
use crate::formats::{
    BOM, Container, Document, Layout, Output, OutputFormat, PassedKind, Reader, Structure,
};
use crate::table::{Note, Rows, excerpt};

/// The message for a file that would lose something.
pub fn refusal(lost: &str) -> String {
    format!("--output would replace this file and {lost}; choose another file")
}

/// What replacing the file would lose or change, as far as the start of the file shows.
pub fn loss_at_start(
    document: &Document,
    structure: &Structure,
    is_in_step: bool,
    compression: Option<Compression>,
    options: PipelineOptions,
) -> Option<&'static str> {
    let (sample, format) = (&structure.sample, options.format);
    let has = |kind| structure.passed.iter().any(|line| line.kind == kind);
    let keeps_format = match structure.container {
        Container::Text => format.is_delimited(),
        Container::Json(JsonShape::Lines) => format == OutputFormat::JsonLines,
        Container::Json(JsonShape::Array) => format == OutputFormat::Json,
        Container::Parquet => format == OutputFormat::Parquet,
        _ => false,
    };
    let escapes = |name: &String| options.style.escapes(name.as_bytes());
    Some(match structure.container {
        _ if options.shard.is_some_and(|shard| !shard.is_whole()) => {
            "lose the rows of the other shards"
        }
        _ if !sample.is_table() => "lose its text, which the results do not copy",
        Container::Sheet { .. } => "lose the rest of the workbook",
        _ if structure.dialect.ruling.is_some() => "change its format",
        _ if has(PassedKind::Title) => "lose its titles",
        _ if has(PassedKind::Comment) => "lose its comments",
        _ if structure.is_empty => return None,
        _ if !keeps_format => "change its format",
        _ if document.compression != compression => "change its compression",
        _ if document.text().is_some_and(|text| text.encoding != UTF_8) => "change its encoding",
        Container::Parquet if !is_in_step => "encode its columns anew",
        _ if !format.is_delimited() => return None,
        _ if sample.own_width() > 1 && structure.dialect.delimiter != options.style.delimiter => {
            "change its delimiter, unless --output-delimiter keeps that"
        }
        _ if options.omit_header && sample.has_header => "lose its header",
        _ if sample.names.iter().any(escapes) => "put a ' before a name in its header",
        _ => return None,
    })
}

/// The fault for a block that the results would not hold unchanged.
pub fn loss_in(reader: &dyn Reader, rows: &Rows, layout: &Layout) -> Option<Note> {
    match changed_row(rows, layout) {
        Some((row, lost)) => Some(Note::new(reader.line(rows, row), refusal(&lost))),
        None => reader
            .first_loss()
            .map(|(line, lost)| Note::new(line, refusal(lost))),
    }
}

fn changed_row(rows: &Rows, layout: &Layout) -> Option<(usize, String)> {
    if let Some((row, reject)) = rows.unreadable.front() {
        return Some((
            *row,
            format!("change a row that cannot be read ({})", reject.cause),
        ));
    }
    let is_taken = |name: &str| layout.names().any(|other| other == name);
    if let Some(cell) = rows.late_cells.iter().find(|cell| is_taken(&cell.name)) {
        return Some((
            cell.row,
            format!("rename the key {:?}", excerpt(&cell.name)),
        ));
    }
    let width = layout.format.is_delimited().then_some(rows.width)?;
    (0..rows.len).find_map(|row| {
        let mut cells = (0..width).map(|column| rows.row(row).cell(column));
        let cell = String::from_utf8_lossy(cells.find(|cell| layout.style.escapes(cell))?);
        Some((row, format!("put a ' before the cell {:?}", excerpt(&cell))))
    })
}

/// Delimited text with the BOM and the line ends of the file that it replaces.
pub struct InPlaceOutput {
    style: Style,
    has_bom: bool,
    line_end: &'static [u8],
    is_header_due: bool,
    is_quoted: bool,
}

impl InPlaceOutput {
    /// `None` if the file has no BOM and ends its lines with LF, like any output.
    pub fn of(document: &Document, style: Style, has_header: bool) -> Option<Self> {
        let text = document.text()?;
        let mut is_quoted = false;
        let first_end = text.head().iter().position(|byte| {
            is_quoted ^= *byte == b'"';
            !is_quoted && b"\r\n".contains(byte)
        });
        let line_end: &[u8] = match first_end.map(|at| &text.head()[at..]) {
            Some([b'\r', b'\n', ..]) => b"\r\n",
            Some([b'\r', ..]) => b"\r",
            _ => b"\n",
        };
        (text.has_bom || line_end != b"\n").then_some(Self {
            style,
            has_bom: text.has_bom,
            line_end,
            is_header_due: has_header,
            is_quoted: false,
        })
    }
}

impl Output for InPlaceOutput {
    fn begin(&mut self, layout: &Layout, sink: &mut Sink) -> Result<()> {
        if std::mem::take(&mut self.has_bom) {
            sink.write(BOM.as_bytes())?;
        }
        if std::mem::take(&mut self.is_header_due) {
            self.write(&self.style.lines([layout.names()]), sink)?;
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<()> {
        let (mut ended, mut from) = (Vec::with_capacity(2 * bytes.len()), 0);
        for at in memchr::memchr2_iter(b'"', b'\n', bytes) {
            self.is_quoted ^= bytes[at] == b'"';
            if bytes[at] == b'\n' && !self.is_quoted {
                ended.extend_from_slice(&bytes[from..at]);
                ended.extend_from_slice(self.line_end);
                from = at + 1;
            }
        }
        ended.extend_from_slice(&bytes[from..]);
        sink.write(&ended)
    }
}
