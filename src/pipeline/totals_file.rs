//! Totals as CSV and JSON files.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Totals;
use super::input::{Dialect, Stream};
use super::output::cell::{self, Style};
use super::row::RowBuffer;
use crate::files::Compression;

impl Totals {
    /// The totals as JSON for a file named `.json`, compressed or not, and otherwise as CSV.
    pub fn format_for(&self, path: Option<&Path>) -> Vec<u8> {
        let path = path.map(Compression::strip_extension);
        match path.as_deref().and_then(Path::extension) {
            Some(extension) if extension.eq_ignore_ascii_case("json") => self.to_json(),
            _ => self.to_csv(),
        }
    }

    fn to_csv(&self) -> Vec<u8> {
        let style = Style::default();
        let mut text = cell::line(&["metric", "value"], style);
        for (metric, value) in self.metrics() {
            text.extend(cell::line(&[metric, &value.to_string()], style));
        }
        text
    }

    fn to_json(&self) -> Vec<u8> {
        let member = |(metric, value)| format!("  {}: {value}", serde_json::Value::from(metric));
        let members: Vec<_> = self.metrics().into_iter().map(member).collect();
        format!("{{\n{}\n}}\n", members.join(",\n")).into_bytes()
    }

    /// Reads a totals file, CSV or JSON.
    pub fn read(stream: &Stream) -> Result<Self> {
        let totals = Self::parse(stream)?;
        let has_rows = totals
            .metrics()
            .first()
            .is_some_and(|&(name, _)| name == "rows");
        ensure!(
            has_rows,
            "{}: not a totals file, which counts rows",
            stream.name()
        );
        Ok(totals)
    }

    fn parse(stream: &Stream) -> Result<Self> {
        let name = stream.name();
        let text = stream.head();
        ensure!(stream.is_all_in_head(), "{name}: too large for totals");
        let mut totals = Self::default();
        if text.trim_ascii_start().starts_with(b"{") {
            let read = serde_json::from_slice(text);
            totals.merge(&read.with_context(|| format!("{name}: not a totals file"))?)?;
            return Ok(totals);
        }
        // A spreadsheet may have saved the file again with its own delimiter.
        let has_header = |text: &[u8]| text.to_ascii_lowercase().starts_with(b"metric");
        let unquoted: Vec<u8> = text
            .iter()
            .copied()
            .filter(|&b| b != b'"')
            .take(7)
            .collect();
        let dialect = match unquoted[..] {
            [.., delimiter @ (b',' | b';' | b'\t' | b'|')] if has_header(&unquoted) => Dialect {
                delimiter,
                ..Dialect::default()
            },
            _ => bail!("{name}:1: not a totals file, which starts with metric,value"),
        };
        let (mut records, mut cells) = (dialect.records(text), RowBuffer::default());
        records.next(&mut cells);
        while let Some(record) = records.next(&mut cells) {
            let (metric, value) = (cells.row().trimmed(0), cells.row().trimmed(1));
            let value = value.parse().ok().filter(|_| cells.row().is_blank_from(2));
            let line = dialect.count_lines(&text[..record.start]) + 1;
            match value {
                Some(value) => totals.add_checked(metric, value)?,
                None if cells.row().is_blank_from(0) => {}
                None => bail!("{name}:{line}: the value of {metric:?} is not a whole number"),
            }
        }
        Ok(totals)
    }
}
