//! The files of one run. It opens them in turn, and sees to it that they agree on which columns
//! hold items, where the results number those.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::{Detector, FilePlan, InputFile, Opened};
use crate::formats::{Document, Overrides};
use crate::scorer::Task;
use crate::table::{Sample, same_names};

pub struct InputSet<'a> {
    task: &'a Task,
    overrides: &'a Overrides,
    files: Vec<InputFile>,
    /// A pipe whose start has been read, and its place among the files.
    opened: Option<(usize, Document)>,
    /// The first file's columns.
    names: Vec<String>,
    /// The columns that hold items in any of the files, with their names.
    item_columns: BTreeMap<usize, String>,
    /// Whether a pandas range index is a column in any of the files, and so must be in all.
    stores_range_index: bool,
}

impl<'a> InputSet<'a> {
    pub fn new(files: Vec<InputFile>, task: &'a Task, overrides: &'a Overrides) -> Self {
        let mut set = Self {
            task,
            overrides,
            files,
            opened: None,
            names: Vec::new(),
            item_columns: BTreeMap::new(),
            stores_range_index: false,
        };
        // The first slice of a frame counts from 0, which alone would make no column.
        let slices = set.look_ahead().map_while(|file| file.has_index_column());
        set.stores_range_index = slices.max().unwrap_or(false);
        set
    }

    /// Opens several files in turn, up to the first that can be read only once or cannot be opened.
    pub fn look_ahead(&self) -> impl Iterator<Item = Document> {
        let can_look = |file: &&InputFile| self.files.len() > 1 && !file.is_pipe();
        let files = self.files.iter().take_while(can_look);
        files.map_while(|file| self.open_anew(file).ok())
    }

    /// Gives each file to `score`, with its plan.
    pub fn for_each(
        mut self,
        mut score: impl FnMut(Document, &FilePlan) -> Result<()>,
    ) -> Result<()> {
        if self.task.job.numbers_item_columns() && self.files.len() > 1 {
            self.gather_item_columns()?;
        }
        for at in 0..self.files.len() {
            let document = self.open(at)?;
            let last_known = self.item_columns.keys().last().copied();
            let (plan, added) = self.plan(&document)?;
            // A pipe that was not looked at beforehand may add a column, but must not renumber any.
            if let Some(&new) = added.first().filter(|&&new| Some(new) < last_known) {
                bail!(
                    "{}: {} is read here but not in the files before; give --column once for each \
                     of the columns to compare",
                    document.name(),
                    plan.structure.sample.describe(&[new])
                );
            }
            score(document, &plan)?;
        }
        Ok(())
    }

    fn open(&mut self, at: usize) -> Result<Document> {
        match self.opened.take_if(|(place, _)| *place == at) {
            Some((_, document)) => Ok(document),
            None => self.open_anew(&self.files[at]),
        }
    }

    fn open_anew(&self, file: &InputFile) -> Result<Document> {
        let mut document = match file.open(self.overrides.encoding)? {
            Opened::Document(document) => document,
            Opened::PassedOver(kind) => bail!("{} seems to be {kind}", file.name),
        };
        if self.stores_range_index {
            document.store_range_index()?;
        }
        Ok(document)
    }

    /// Plans a file with what is known of the others. Also gives the item columns that it adds.
    fn plan(&mut self, document: &Document) -> Result<(FilePlan, Vec<usize>)> {
        let mut detector = Detector::new(document, self.overrides);
        detector.earlier_names = &self.names;
        let mut structure = detector.detect(&*self.task.job)?;
        structure.sample.shared_items = self.item_columns.clone();
        let plan = FilePlan::new(document.name(), structure, self.task)?;
        let added = self.learn_from(&plan.structure.sample);
        Ok((plan, added))
    }

    /// A file with other columns than the first adds none, and fails when it is scored.
    fn learn_from(&mut self, sample: &Sample) -> Vec<usize> {
        if self.names.is_empty() {
            self.names.clone_from(&sample.names);
        }
        let counts = self.task.job.numbers_item_columns() && same_names(&self.names, &sample.names);
        let is_new = |column: &usize| counts && !self.item_columns.contains_key(column);
        let added: Vec<usize> = sample.item_columns().filter(is_new).collect();
        let named = added.iter().map(|&at| (at, self.names[at].clone()));
        self.item_columns.extend(named);
        added
    }

    /// Looks at each file before any is scored. Of pipes it looks only at the first, since the next
    /// may not be written until that one has been read to its end.
    fn gather_item_columns(&mut self) -> Result<()> {
        let first_pipe = self.files.iter().position(InputFile::is_pipe);
        let mut unplanned = Vec::new();
        for at in 0..self.files.len() {
            if (!self.files[at].is_pipe() || Some(at) == first_pipe) && !self.look_at(at)? {
                unplanned.push(at);
            }
        }
        // Such a file may have lacked only the others' columns. If not, it fails when it is scored.
        let look_again = |at| self.look_at(at).map(drop);
        unplanned.into_iter().try_for_each(look_again)
    }

    /// Says whether the file could be planned.
    fn look_at(&mut self, at: usize) -> Result<bool> {
        let document = self.open(at)?;
        let is_planned = self.plan(&document).is_ok();
        if self.files[at].is_pipe() {
            self.opened = Some((at, document));
        }
        Ok(is_planned)
    }
}
