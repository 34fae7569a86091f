//! Reads the items of a file without scoring them.

use anyhow::{Result, anyhow};

use super::progress::Progress;
use crate::formats::{Document, Layout, OutputFormat};
use crate::inputs::FilePlan;
use crate::scorer::BatchScorer;
use crate::table::{Note, Reject, Rows};

/// Enough to keep every worker busy, and few enough for a bar to move.
const ITEMS_AT_ONCE: usize = 128;

/// The line of an item that is a passage or one cell, and its text.
pub type ItemText = (u64, Result<String, Reject>);

/// Gives the items to `take` in order, some at a time.
pub fn for_each_text(
    document: Document,
    plan: &FilePlan,
    progress: &Progress,
    mut take: impl FnMut(Vec<ItemText>) -> Result<()>,
) -> Result<()> {
    if plan.structure.is_empty {
        return Ok(());
    }
    let (name, sample) = (document.name().to_owned(), &plan.structure.sample);
    let layout = Layout {
        copied_names: sample.names.clone(),
        ..Layout::generated(OutputFormat::Csv, false, Vec::new())
    };
    let source = plan.source(document, None, &layout)?;
    let column = sample.item_columns().next();
    let mut scorer = BatchScorer::new(&plan.scorer);
    let (mut reader, mut rows, mut first_line) =
        (source.reader(), Rows::default(), source.first_line());
    let (mut texts, mut bytes) = (Vec::new(), 0);
    loop {
        let placed = |fault: Note| anyhow!(fault.placed(&name, first_line));
        let taken = reader.take(&mut rows).map_err(placed)?;
        let (mut lines, mut has_rows) = (0, taken.is_some());
        while has_rows {
            lines += reader.split(&mut rows).map_err(placed)?;
            scorer.start(&mut rows);
            for row in 0..rows.len {
                let faults =
                    std::iter::from_fn(|| rows.unreadable.pop_front_if(|(at, _)| *at == row));
                let text = match faults.reduce(|first, _| first) {
                    Some((_, reject)) => Err(reject),
                    None => Ok(rows.row(row).item_text(column).to_owned()),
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
