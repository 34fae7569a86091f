//! Takes in the notes of a run's blocks in order, and notices what is wrong only across blocks or files.

use anyhow::{Result, anyhow, bail};

use super::agreement::Agreement;
use super::groups::{GroupValues, SeenGroups};
use super::notes::{BlockNotes, FirstNotes};
use super::repeats::SeenItems;
use super::summary::RunSummary;
use super::texts::for_each_split;
use crate::formats::{Document, Shard};
use crate::inputs::FilePlan;
use crate::scorer::{BatchScorer, Scorer, Tally, Task};

/// The file whose blocks are being written.
pub struct OpenFile<'a> {
    name: &'a str,
    /// The first line of the file's next block.
    first_line: u64,
    warnings: FirstNotes,
}

impl<'a> OpenFile<'a> {
    pub fn new(name: &'a str, first_line: u64) -> Self {
        let warnings = FirstNotes::default();
        Self {
            name,
            first_line,
            warnings,
        }
    }
}

#[derive(Default)]
pub struct RunNotes {
    groups: SeenGroups,
    pub items: SeenItems,
    pub agreement: Agreement,
    pub summary: RunSummary,
}

impl RunNotes {
    /// Whether a shard must know the items before its own in a file with this plan.
    pub fn needs_recall(plan: &FilePlan) -> bool {
        plan.scorer.plan.group_column().is_some() || plan.scorer.sample.framing.has_repeats()
    }

    /// Records the groups or items of a file or its `shard` without scoring them, so that a later
    /// shard notices when one comes back.
    pub fn recall(
        &mut self,
        document: Document,
        plan: &FilePlan,
        shard: Option<Shard>,
    ) -> Result<()> {
        let (name, mut values) = (document.name().to_owned(), GroupValues::default());
        for_each_split(document, plan, shard, |split| {
            let Some(column) = plan.scorer.plan.group_column() else {
                self.items.mark(split.rows);
                return Ok(());
            };
            values.clear();
            values.add(split.rows, column, |row| (split.line_of)(split.rows, row));
            match self.groups.find_return(&values) {
                Some(fault) => bail!(fault.placed(&name, 0)),
                None => Ok(()),
            }
        })?;
        if shard.is_none() {
            self.groups.end_file();
        }
        Ok(())
    }

    /// Takes in the notes of a file's next block. Gives the fault that ends the run after its rows.
    pub fn add_block(
        &mut self,
        file: &mut OpenFile,
        notes: &mut BlockNotes,
    ) -> Result<Option<anyhow::Error>> {
        let (name, first_line) = (file.name, file.first_line);
        if let Some(fault) = self.groups.find_return(&notes.groups) {
            bail!(fault.placed(name, first_line));
        }
        let warnings = std::mem::take(&mut notes.warnings);
        file.warnings.append(warnings, first_line);
        let mut marks = notes.marks.drain(..);
        for note in notes.bad_rows.drain(..) {
            let note = note.counted_from(first_line);
            self.summary.add_bad_row(name, note, marks.next());
        }
        file.first_line += notes.lines;
        let fault = notes.fault.take();
        Ok(fault.map(|fault| anyhow!(fault.placed(name, first_line))))
    }

    pub fn end_file(
        &mut self,
        file: OpenFile,
        task: &Task,
        reader_warnings: impl IntoIterator<Item = String>,
    ) {
        if task.job.has_groups_per_file() {
            self.groups = SeenGroups::default();
        }
        self.groups.end_file();
        self.summary.warn(file.name, reader_warnings);
        self.summary.add_warnings(file.warnings.placed(file.name));
    }

    /// Gives the totals the metrics that a scorer has even without rows.
    pub fn count_no_rows(&mut self, scorer: &Scorer) -> Result<()> {
        let mut tally = Tally::default();
        BatchScorer::new(scorer).add_to(&mut tally);
        self.summary.add_tally(&mut tally)
    }
}
