//! Opens the files of one run in turn. Where results number the columns of items, it makes the
//! files agree on those columns.

use std::sync::Arc;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::{FilePlan, InputFile, Listing, Opened, Planner};
use crate::formats::{Document, Overrides};
use crate::scorer::Task;

/// How many files are planned in parallel. If one adds an item column, the files after it are
/// planned again.
const FILES_AT_ONCE: usize = 256;
/// How many files, spread over the set, are tried to tell a stray part from a wrong flag.
const FILES_TRIED: usize = 64;

pub struct InputSet<'a> {
    pub listing: Arc<Listing>,
    pub planner: Planner<'a>,
    /// A pipe whose start has been read, and its index among the files.
    opened: Option<(usize, Opened)>,
}

impl<'a> InputSet<'a> {
    pub fn new(listing: Listing, task: &'a Task, overrides: &'a Overrides) -> Self {
        let mut set = Self {
            listing: listing.into(),
            planner: Planner::new(task, overrides),
            opened: None,
        };
        // The range index of a pandas frame's first slice starts at 0, so alone it would not become
        // a column.
        let slices = set.look_ahead().map_while(|file| file.has_index_column());
        set.planner.stores_range_index = slices.max().unwrap_or(false);
        set
    }

    /// Opens the files in turn, stopping at a pipe or at an error. Gives nothing for a single file.
    pub fn look_ahead(&self) -> impl Iterator<Item = Document> {
        let files = &self.listing.files;
        let can_look = |file: &&InputFile| files.len() > 1 && !file.is_pipe();
        let opened = files.iter().take_while(can_look);
        let opened = opened.map_while(|file| self.planner.open(file).ok());
        opened.filter_map(Opened::document)
    }

    /// Gives each file that is not passed over to `score`, with its plan.
    pub fn for_each(
        mut self,
        mut score: impl FnMut(Document, &FilePlan) -> Result<()>,
    ) -> Result<()> {
        self.gather_item_columns()?;
        for at in 0..self.listing.files.len() {
            if let Opened::Document(document) = self.open(at)? {
                let plan = self.plan(at, &document)?;
                score(document, &plan)?;
            }
        }
        Ok(())
    }

    pub fn open(&mut self, at: usize) -> Result<Opened> {
        match self.opened.take_if(|(place, _)| *place == at) {
            Some((_, opened)) => Ok(opened),
            None => self.planner.open(&self.listing.files[at]),
        }
    }

    /// Plans a file for scoring it.
    pub fn plan(&mut self, at: usize, document: &Document) -> Result<FilePlan> {
        let file = &self.listing.files[at];
        let plan = match self.planner.plan(file, document) {
            Err(error) if file.is_part() && self.can_plan_any() => {
                return Err(file.advise_excluding(error));
            }
            plan => plan?,
        };
        // A pipe that was not looked at beforehand may add a column, but must not renumber any.
        if let Some(new) = self.planner.learn_from(&plan.structure.sample) {
            bail!(
                "{}: {} is read here but not in the files before; give --column once for each of \
                 the columns to compare",
                document.name(),
                plan.structure.sample.describe(&[new])
            );
        }
        Ok(plan)
    }

    /// Whether some file that is not empty can be planned. If none can, the command or its flags are
    /// at fault, and excluding a part would not help.
    fn can_plan_any(&self) -> bool {
        let files = &self.listing.files;
        let spread = files.iter().step_by(files.len().div_ceil(FILES_TRIED));
        spread.filter(|file| !file.is_pipe()).any(|file| {
            let plan = self.planner.open_and_plan(file);
            matches!(plan, Ok(Some(plan)) if !plan.structure.is_empty)
        })
    }

    /// Collects the item columns of all files before any is scored, if the results number them.
    /// Only the first pipe is looked at, since the next may not be written until the first has been
    /// read.
    pub fn gather_item_columns(&mut self) -> Result<()> {
        let listing = self.listing.clone();
        let files = &listing.files;
        if !self.planner.task.job.numbers_item_columns() || files.len() < 2 {
            return Ok(());
        }
        let first_pipe = files.iter().position(InputFile::is_pipe);
        let (mut at, mut unplanned, mut at_once) = (0, Vec::new(), 1);
        while at < files.len() {
            let next = &files[at..files.len().min(at + at_once)];
            let planner = &self.planner;
            let Some(offset) = next
                .par_iter()
                .position_first(|file| planner.may_add_item_column(file))
            else {
                (at, at_once) = (at + next.len(), FILES_AT_ONCE.min(2 * at_once));
                continue;
            };
            at += offset;
            if (!files[at].is_pipe() || Some(at) == first_pipe) && !self.look_at(at)? {
                unplanned.push(at);
            }
            (at, at_once) = (at + 1, 1);
        }
        // A file that could not be planned may only have lacked the others' columns. Otherwise it
        // fails when it is scored.
        let look_again = |at| self.look_at(at).map(drop);
        unplanned.into_iter().try_for_each(look_again)
    }

    /// Records a file's item columns, and says whether the file could be planned.
    fn look_at(&mut self, at: usize) -> Result<bool> {
        let (opened, file) = (self.open(at)?, &self.listing.files[at]);
        let Opened::Document(document) = &opened else {
            return Ok(true);
        };
        let plan = self.planner.plan(file, document);
        if let Ok(plan) = &plan {
            self.planner.learn_from(&plan.structure.sample);
        }
        if file.is_pipe() {
            self.opened = Some((at, opened));
        }
        Ok(plan.is_ok())
    }
}
