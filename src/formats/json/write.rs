//! Writes each row as an object: what is copied, and then its results with their types.

use anyhow::Result;

use super::object::plain_len;
use crate::files::Sink;
use crate::formats::{Buffer, Copied, Encoder, Format, Layout, Output};
use crate::table::{Kind, Results, Row, Rows, Value};

/// A file of an object a line.
pub struct Lines;

impl Output for Lines {}

/// A file of one array. Each row comes with a comma in front, and the first loses it.
#[derive(Default)]
pub struct Array {
    has_rows: bool,
}

impl Output for Array {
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
pub struct Writer {
    is_array: bool,
    /// What comes before each copied cell; `None` if the rows bring their members.
    copied: Option<Vec<Vec<u8>>>,
    results: Vec<(Vec<u8>, Kind)>,
    text: Vec<u8>,
}

impl Writer {
    pub fn new(layout: &Layout) -> Self {
        let names = layout.results.iter().map(|column| &column.name);
        let kinds = layout.results.iter().map(|column| column.kind);
        Self {
            is_array: layout.format == Format::Json,
            copied: matches!(layout.copied, Copied::Cells)
                .then(|| member_prefixes(layout.distinct_copied_names())),
            results: member_prefixes(names).into_iter().zip(kinds).collect(),
            text: Vec::new(),
        }
    }

    #[inline(always)]
    fn copy(&mut self, rows: &Rows, row: Row) {
        let Some(prefixes) = &self.copied else {
            return self.text.extend_from_slice(rows.originals.get(row.index));
        };
        for (column, prefix) in prefixes.iter().enumerate() {
            self.text.extend_from_slice(prefix);
            match row.cell(column) {
                b"" => self.text.extend_from_slice(b"null"),
                cell => append_string(cell, &mut self.text),
            }
            self.text.push(b',');
        }
    }
}

impl Encoder for Writer {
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
            let text = &mut self.text;
            for (column, ((prefix, kind), &value)) in self.results.iter().zip(values).enumerate() {
                text.extend_from_slice(prefix);
                match kind {
                    _ if value == Value::EMPTY => text.extend_from_slice(b"null"),
                    Kind::Text => append_string(results.text(value).bytes(), text),
                    Kind::Word(words) => {
                        append_string(words.get(value.number() as usize).bytes(), text)
                    }
                    _ => results.append(value, column, text),
                }
                text.push(b',');
            }
            text.pop();
            text.push(b'}');
            if !self.is_array {
                text.push(b'\n');
            }
            if let Some(lengths) = &mut lengths {
                lengths.push((text.len() - start) as u32);
            }
        }
        out.extend(&self.text);
    }
}

/// `"name":` for each name.
pub fn member_prefixes(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<Vec<u8>> {
    let prefix = |name: &str| {
        let mut prefix = Vec::new();
        append_string(name.as_bytes(), &mut prefix);
        prefix.push(b':');
        prefix
    };
    names
        .into_iter()
        .map(|name| prefix(name.as_ref()))
        .collect()
}

/// Appends UTF-8 as a string.
#[inline(always)]
pub fn append_string(text: &[u8], out: &mut Vec<u8>) {
    if plain_len(text) < text.len() {
        let written = serde_json::to_writer(out, &String::from_utf8_lossy(text));
        return written.expect("a Vec takes any write");
    }
    out.push(b'"');
    out.extend_from_slice(text);
    out.push(b'"');
}
