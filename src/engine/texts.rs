//! Reads the items of a file without scoring them.

use anyhow::{Result, anyhow};

use super::progress::Progress;
use crate::formats::{Document, Layout, OutputFormat, Shard};
use crate::inputs::FilePlan;
use crate::scorer::BatchScorer;
use crate::table::{Note, Reject, Rows};

/// Enough to keep every worker busy, and few enough for a bar to move.
const ITEMS_AT_ONCE: usize = 128;

/// The line and the text of an item that is a passage or one cell.
pub type ItemText = (u64, Result<String, Reject>);

/// Gives the items to `take` in order, some at a time.
pub fn for_each_text(
    document: Document,
    plan: &FilePlan,
    progress: &Progress,
    mut take: impl FnMut(Vec<ItemText>) -> Result<()>,
) -> Result<()> {
    let column = plan.structure.sample.item_columns().next();
    let (mut texts, mut bytes) = (Vec::new(), 0);
    let mut hand_over = |texts: Vec<ItemText>, bytes| {
        let count = texts.len() as u64;
        take(texts).map(|()| progress.advance(bytes, count))
    };
    for_each_split(document, plan, None, |split| {
        let (mut faults, rows) = (std::mem::take(&mut split.rows.unreadable), &*split.rows);
        for row in 0..rows.len {
            let faults = std::iter::from_fn(|| faults.pop_front_if(|(at, _)| *at == row));
            let text = match faults.reduce(|first, _| first) {
                Some((_, reject)) => Err(reject),
                None => Ok(rows.row(row).item_text(column).to_owned()),
            };
            texts.push(((split.line_of)(rows, row), text));
        }
        bytes += split.bytes;
        if texts.len() >= ITEMS_AT_ONCE {
            hand_over(std::mem::take(&mut texts), std::mem::take(&mut bytes))?;
        }
        Ok(())
    })?;
    hand_over(texts, bytes)
}

/// The rows that a reader has split at once.
pub(super) struct SplitRows<'a> {
    pub rows: &'a mut Rows,
    pub line_of: &'a dyn Fn(&Rows, usize) -> u64,
    /// The bytes of the file that were taken for them.
    pub bytes: u64,
}

/// Gives the rows of a file or of its `shard` to `take` in order, on this thread.
pub(super) fn for_each_split(
    document: Document,
    plan: &FilePlan,
    shard: Option<Shard>,
    mut take: impl FnMut(SplitRows) -> Result<()>,
) -> Result<()> {
    if plan.structure.is_empty {
        return Ok(());
    }
    let name = document.name().to_owned();
    let layout = Layout {
        copied_names: plan.structure.sample.names.clone(),
        ..Layout::generated(OutputFormat::Csv, false, Vec::new())
    };
    let source = plan.source(document, shard, &layout)?;
    let mut scorer = BatchScorer::new(&plan.scorer);
    let (mut reader, mut rows) = (source.reader(), Rows::default());
    let mut next_line = source.first_line();
    loop {
        let first_line = next_line;
        let placed = |fault: Note| anyhow!(fault.placed(&name, first_line));
        let mut taken = reader.take(&mut rows).map_err(placed)?;
        if taken.is_none() {
            return Ok(());
        }
        while let Some(bytes) = taken {
            next_line += reader.split(&mut rows).map_err(placed)?;
            scorer.start(&mut rows);
            take(SplitRows {
                rows: &mut rows,
                line_of: &|rows, row| first_line + reader.line(rows, row),
                bytes,
            })?;
            taken = reader.has_more().then_some(0);
        }
    }
}
