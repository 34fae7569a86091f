//! Writes each row as an object: what is copied, and then its results with their types.

use anyhow::Result;

use super::strings::{append_padded, member_prefixes};
use crate::files::Sink;
use crate::formats::{Buffer, Copied, Encoder, Layout, Output, OutputFormat};
use crate::table::{CellValue, Kind, Results, Row, Rows, Words};

/// A file of an object a line.
pub struct JsonLinesOutput;

impl Output for JsonLinesOutput {}

/// A file of one array. Each row comes with a comma in front, and the first loses it.
#[derive(Default)]
pub struct JsonArrayOutput {
    has_rows: bool,
}

impl Output for JsonArrayOutput {
    fn write(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<()> {
        match bytes {
            [_, rest @ ..] if !self.has_rows => {
                self.has_rows = true;
                sink.write(b"[")?;
                sink.write(rest)
            }
            _ => sink.write(bytes),
        }
    }

    fn finish(&mut self, sink: &mut Sink) -> Result<()> {
        sink.write(if self.has_rows { b"\n]\n" } else { b"[]\n" })
    }
}

/// One worker's writer of rows.
pub struct JsonEncoder {
    is_array: bool,
    /// What comes before each copied cell; `None` if the rows bring their members.
    copied: Option<Words>,
    results: Words,
    kinds: Vec<Kind>,
    text: Vec<u8>,
}

impl JsonEncoder {
    pub fn new(layout: &Layout) -> Self {
        let copies_cells = matches!(layout.copied, Copied::Cells);
        Self {
            is_array: layout.format == OutputFormat::Json,
            copied: copies_cells.then(|| member_prefixes(layout.distinct_copied_names())),
            results: member_prefixes(layout.results.iter().map(|column| &column.name)),
            kinds: layout.results.iter().map(|column| column.kind).collect(),
            text: Vec::new(),
        }
    }

    #[inline(always)]
    fn copy(&mut self, rows: &Rows, row: Row) {
        let (Some(prefixes), text) = (&self.copied, &mut self.text) else {
            return self.text.extend_from_slice(rows.originals.get(row.index));
        };
        for (column, prefix) in prefixes.iter().enumerate() {
            prefix.append_to(text);
            match row.padded(column) {
                cell if cell.len() == 0 => text.extend_from_slice(b"null"),
                cell => append_padded(cell, text),
            }
            text.push(b',');
        }
    }

    #[inline(always)]
    fn add_results(&mut self, results: &Results, values: &[CellValue]) {
        let text = &mut self.text;
        for (column, (kind, &value)) in self.kinds.iter().zip(values).enumerate() {
            self.results.get(column).append_to(text);
            match kind {
                _ if value == CellValue::EMPTY => text.extend_from_slice(b"null"),
                Kind::Text => append_padded(results.text(value), text),
                Kind::Word(words) => append_padded(words.get(value.number() as usize), text),
                _ => results.append(value, column, text),
            }
            text.push(b',');
        }
    }
}

impl Encoder for JsonEncoder {
    fn write(
        &mut self,
        rows: &Rows,
        results: &Results,
        out: &mut Buffer,
        mut lengths: Option<&mut Vec<u32>>,
    ) {
        self.text.clear();
        for (origin, values) in results.rows_from(0) {
            let start = self.text.len();
            if self.is_array {
                self.text.extend_from_slice(b",\n");
            }
            self.text.push(b'{');
            self.copy(rows, rows.row(origin));
            self.add_results(results, values);
            self.text.pop();
            self.text.push(b'}');
            if !self.is_array {
                self.text.push(b'\n');
            }
            if let Some(lengths) = &mut lengths {
                lengths.push((self.text.len() - start) as u32);
            }
        }
        out.extend(&self.text);
    }
}
