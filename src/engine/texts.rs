//! Reads the items of a file without scoring them.

use anyhow::{Result, anyhow};

use super::Reading;
use super::progress::Progress;
use crate::formats::{Document, Layout, Needs, OutputFormat};
use crate::table::{Command, Note, Reject, Rows};

/// Enough to keep every worker busy, and few enough for a bar to move.
const ITEMS_AT_ONCE: usize = 128;

/// An item that one cell holds, and its line.
pub type Text = (u64, Result<String, Reject>);

/// Hands the items to `take` in order, some at a time.
pub fn for_each_text(
    document: Document,
    reading: &Reading,
    command: &dyn Command,
    progress: &Progress,
    mut take: impl FnMut(Vec<Text>) -> Result<()>,
) -> Result<()> {
    let (name, structure) = (document.name().to_owned(), &reading.structure);
    let Some(column) = structure
        .sample
        .item_columns()
        .next()
        .filter(|_| !structure.is_empty)
    else {
        return Ok(());
    };
    let layout = Layout {
        copied_names: structure.sample.names.clone(),
        ..Layout::generated(OutputFormat::Csv, false, Vec::new())
    };
    let needs = Needs {
        command,
        plan: &reading.plan,
        shard: None,
        layout: &layout,
    };
    let source = structure.source(document, needs)?;
    let (mut reader, mut rows, mut first_line) =
        (source.reader(), Rows::default(), source.first_line());
    let (mut texts, mut bytes) = (Vec::new(), 0);
    loop {
        let placed = |fault: Note| anyhow!(fault.placed(&name, first_line));
        let taken = reader.take(&mut rows).map_err(placed)?;
        let (mut lines, mut has_rows) = (0, taken.is_some());
        while has_rows {
            lines += reader.split(&mut rows).map_err(placed)?;
            rows.finish(None);
            for row in 0..rows.len {
                let text = match rows.unreadable.pop_front_if(|(at, _)| *at == row) {
                    Some((_, reject)) => Err(reject),
                    None => Ok(rows.row(row).trimmed(column).to_owned()),
                };
                texts.push((first_line + reader.line(&rows, row), text));
            }
            has_rows = reader.has_more();
        }
        (first_line, bytes) = (first_line + lines, bytes + taken.unwrap_or(0));
        if taken.is_none() || texts.len() >= ITEMS_AT_ONCE {
            let count = texts.len() as u64;
            take(std::mem::take(&mut texts))?;
            progress.advance(std::mem::take(&mut bytes), count);
        }
        if taken.is_none() {
            return Ok(());
        }
    }
}
