//! Writes each row as an object: what is copied, and then its results with their types.

use anyhow::Result;

use super::scan::plain_len;
use crate::files::Sink;
use crate::formats::{Buffer, Copied, Encoder, Layout, Output, OutputFormat};
use crate::table::{Kind, Padded, Results, Row, Rows, Value, Words};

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
    copied: Option<Words>,
    results: Words,
    kinds: Vec<Kind>,
    text: Vec<u8>,
}

impl Writer {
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
    fn add_results(&mut self, results: &Results, values: &[Value]) {
        let text = &mut self.text;
        for (column, (kind, &value)) in self.kinds.iter().zip(values).enumerate() {
            self.results.get(column).append_to(text);
            match kind {
                _ if value == Value::EMPTY => text.extend_from_slice(b"null"),
                Kind::Text => append_padded(results.text(value), text),
                Kind::Word(words) => append_padded(words.get(value.number() as usize), text),
                _ => results.append(value, column, text),
            }
            text.push(b',');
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

/// `"name":` for each name.
pub fn member_prefixes(names: impl IntoIterator<Item: AsRef<str>>) -> Words {
    let prefix = |name: &str| format!("{}:", serde_json::Value::from(name));
    Words::new(names.into_iter().map(|name| prefix(name.as_ref())))
}

/// Appends UTF-8 as a string.
#[inline(always)]
pub fn append_padded(text: Padded, out: &mut Vec<u8>) {
    // Whole words are quicker to search than the few bytes of a short text.
    let searched = if text.len() <= 16 {
        &text.window(0)[..16]
    } else {
        text.bytes()
    };
    if plain_len(searched) < text.len() {
        return append_string(text.bytes(), out);
    }
    out.push(b'"');
    text.append_to(out);
    out.push(b'"');
}

#[inline(never)]
pub fn append_string(text: &[u8], out: &mut Vec<u8>) {
    let written = serde_json::to_writer(out, &String::from_utf8_lossy(text));
    written.expect("a Vec takes any write");
}
