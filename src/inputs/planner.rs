//! Opens and plans one file of a run, on any thread, using what is known of the other files.

use std::collections::BTreeMap;

use anyhow::Result;

use super::logs::{companion_kind, search_log};
use super::{Detector, FilePlan, InputFile, Opened};
use crate::formats::{Document, Overrides, Structure};
use crate::scorer::Task;
use crate::table::{Sample, same_names};

#[derive(Clone)]
pub struct Planner<'a> {
    pub task: &'a Task,
    overrides: &'a Overrides,
    /// The first file's columns.
    names: Vec<String>,
    /// The columns that hold items in any of the files, with their names.
    item_columns: BTreeMap<usize, String>,
    /// Whether a pandas range index is a column in any of the files, and so must be in all.
    pub(super) stores_range_index: bool,
}

impl<'a> Planner<'a> {
    pub(super) fn new(task: &'a Task, overrides: &'a Overrides) -> Self {
        Self {
            task,
            overrides,
            names: Vec::new(),
            item_columns: BTreeMap::new(),
            stores_range_index: false,
        }
    }

    pub fn open(&self, file: &InputFile) -> Result<Opened> {
        let mut opened = file.open(self.overrides.encoding)?;
        if let Opened::Document(document) = &mut opened {
            if let Some(kind) = companion_kind(document, &*self.task.job)? {
                return Ok(Opened::PassedOver(kind));
            }
            search_log(document, &*self.task.job)?;
            if self.stores_range_index {
                document.store_range_index()?;
            }
        }
        Ok(opened)
    }

    fn detect(&self, file: &InputFile, document: &Document) -> Result<Structure> {
        let mut detector = Detector::new(document, self.overrides);
        (detector.earlier_names, detector.is_part) = (&self.names, file.is_part());
        let mut structure = detector.detect(&*self.task.job)?;
        structure.sample.shared_items = self.item_columns.clone();
        Ok(structure)
    }

    /// The structure of a log, if another log's `plan` serves it too. A log's plan depends only on
    /// its notation and its column names.
    pub fn outline_like(&self, document: &Document, plan: &FilePlan) -> Option<Structure> {
        let model = &plan.structure.sample;
        let format = model.framing.log_format()?;
        let structure = Detector::new(document, self.overrides).outline_log(&*self.task.job)?;
        let Sample { framing, names, .. } = &structure.sample;
        (framing.log_format()?.is(format) && *names == model.names).then_some(structure)
    }

    pub fn plan(&self, file: &InputFile, document: &Document) -> Result<FilePlan> {
        FilePlan::new(&file.name, self.detect(file, document)?, self.task)
    }

    /// `None` for a file that is passed over.
    pub(super) fn open_and_plan(&self, file: &InputFile) -> Result<Option<FilePlan>> {
        let document = self.open(file)?.document();
        document
            .map(|document| self.plan(file, &document))
            .transpose()
    }

    /// Whether a file may add an item column. A pipe always may, since a look would use it up.
    pub(super) fn may_add_item_column(&self, file: &InputFile) -> bool {
        let adds_any = |plan: FilePlan| !self.new_items(&plan.structure.sample).is_empty();
        let plan = || self.open_and_plan(file);
        file.is_pipe() || plan().map_or(true, |plan| plan.is_some_and(adds_any))
    }

    /// The item columns that a file adds. A file whose columns differ from the first file's adds
    /// none, and fails when it is scored.
    fn new_items(&self, sample: &Sample) -> Vec<usize> {
        let fits = self.names.is_empty() || same_names(&self.names, &sample.names);
        let counts = fits && self.task.job.numbers_item_columns();
        let is_new = |column: &usize| counts && !self.item_columns.contains_key(column);
        sample.item_columns().filter(is_new).collect()
    }

    /// Records the file's item columns. If a new one lies before a known one, and so would renumber
    /// the results, that column is returned.
    pub(super) fn learn_from(&mut self, sample: &Sample) -> Option<usize> {
        let (added, last_known) = (self.new_items(sample), self.item_columns.keys().last());
        let inserted = added.first().filter(|&new| Some(new) < last_known).copied();
        if self.names.is_empty() {
            self.names.clone_from(&sample.names);
        }
        let named = added.iter().map(|&at| (at, self.names[at].clone()));
        self.item_columns.extend(named);
        inserted
    }
}
