//! Totals as CSV and JSON files.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::csv::{DELIMITERS, Dialect, Style};
use super::{Document, OutputFormat, check_ending};
use crate::table::{Totals, are_blank};

/// Refuses a `path` whose ending says a format that totals do not have.
pub fn check_path(path: Option<&Path>) -> Result<()> {
    check_ending(path, "totals as CSV", &["csv", "json"])
}

/// The totals as JSON for a file named `.json`, compressed or not, and otherwise as CSV.
pub fn to_bytes(totals: &Totals, path: Option<&Path>) -> Vec<u8> {
    match path.and_then(OutputFormat::of) {
        Some(OutputFormat::Json) => to_json(totals),
        _ => to_csv(totals),
    }
}

fn to_csv(totals: &Totals) -> Vec<u8> {
    let metrics = totals.metrics().into_iter();
    let rows = metrics.map(|(metric, value)| [metric.to_owned(), value.to_string()]);
    let header = ["metric", "value"].map(String::from);
    Style::default().lines([header].into_iter().chain(rows))
}

fn to_json(totals: &Totals) -> Vec<u8> {
    let member = |(metric, value)| format!("  {}: {value}", serde_json::Value::from(metric));
    let members: Vec<_> = totals.metrics().into_iter().map(member).collect();
    format!("{{\n{}\n}}\n", members.join(",\n")).into_bytes()
}

/// Reads a totals file, CSV or JSON.
pub fn read(document: &Document) -> Result<Totals> {
    let name = document.name();
    let Some(stream) = document.text() else {
        bail!("{name}: not a totals file, which is CSV or JSON");
    };
    let text = stream.head();
    ensure!(stream.is_all_in_head(), "{name}: too large for totals");
    let mut totals = Totals::default();
    if text.trim_ascii_start().starts_with(b"{") {
        let read = serde_json::from_slice(text);
        totals.merge(&read.with_context(|| format!("{name}: not a totals file"))?)?;
    } else {
        add_csv(name, text, &mut totals)?;
    }
    let has_rows = matches!(totals.metrics()[..], [("rows", _), ..]);
    ensure!(has_rows, "{name}: not a totals file, which counts rows");
    Ok(totals)
}

fn add_csv(name: &str, text: &[u8], totals: &mut Totals) -> Result<()> {
    // A spreadsheet may have saved the file again with its own delimiter.
    let unquoted = text.iter().copied().filter(|&byte| byte != b'"');
    let start: Vec<u8> = unquoted.take("metric,".len()).collect();
    let dialect = match start.to_ascii_lowercase().strip_prefix(b"metric") {
        Some(&[byte]) if DELIMITERS.contains(&byte) => Dialect::default().with_delimiter(byte),
        _ => bail!("{name}:1: not a totals file, which starts with metric,value"),
    };
    let mut records = dialect.records(text);
    records.next();
    while let Some(record) = records.next() {
        let cells = records.cells();
        let cell = |at| str::from_utf8(cells.get(at)?).ok();
        let [metric, value] = [0, 1].map(|at| cell(at).unwrap_or_default().trim());
        let is_pair = are_blank(cells.iter().skip(2));
        match value.parse().ok().filter(|_| is_pair) {
            Some(value) => totals.add_checked(metric, value)?,
            None if are_blank(cells) => {}
            None => {
                let line = dialect.count_lines(&text[..record.start]) + 1;
                bail!("{name}:{line}: the value of {metric:?} is not a whole number");
            }
        }
    }
    Ok(())
}
