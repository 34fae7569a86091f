//! Opens the files of one batch in turn, and sees to it that they agree on their seats.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::batch::same_names;
use super::{Reading, Settings};
use crate::formats::Document;
use crate::table::{Command, Sample};

pub struct Input {
    /// `-` is standard input.
    pub path: PathBuf,
    pub name: String,
    /// `None` for a pipe.
    pub size: Option<u64>,
}

impl Input {
    /// Whether it can be read only once.
    fn is_pipe(&self) -> bool {
        self.size.is_none() || self.path == *"-"
    }
}

pub struct Inputs<'a> {
    command: &'a dyn Command,
    settings: &'a Settings,
    files: Vec<Input>,
    /// A pipe whose start has been read, and its place among the files.
    opened: Option<(usize, Document)>,
    /// The first file's columns.
    names: Vec<String>,
    /// The columns that are seats in any of the files, with their names.
    seats: BTreeMap<usize, String>,
}

impl<'a> Inputs<'a> {
    pub fn new(
        files: Vec<Input>,
        command: &'a dyn Command,
        settings: &'a Settings,
    ) -> Result<Self> {
        let mut inputs = Self {
            command,
            settings,
            files,
            opened: None,
            names: Vec::new(),
            seats: BTreeMap::new(),
        };
        if command.has_seats() && inputs.files.len() > 1 {
            inputs.agree_on_seats()?;
        }
        Ok(inputs)
    }

    /// Hands each file to `score`, with how it is read.
    pub fn for_each(
        mut self,
        mut score: impl FnMut(Document, &Reading) -> Result<()>,
    ) -> Result<()> {
        for at in 0..self.files.len() {
            let document = self.open(at)?;
            let reading = self.reading(&document)?;
            let sample = &reading.structure.sample;
            self.keep_names(sample);
            if self.command.has_seats() {
                self.refuse_shifted_seats(sample, document.name())?;
            }
            score(document, &reading)?;
        }
        Ok(())
    }

    fn reading(&self, document: &Document) -> Result<Reading> {
        Reading::among(
            document,
            self.command,
            self.settings,
            &self.names,
            &self.seats,
        )
    }

    fn keep_names(&mut self, sample: &Sample) {
        if self.names.is_empty() {
            self.names.clone_from(&sample.names);
        }
    }

    /// A pipe that was not looked at beforehand may add a seat, but only after the others.
    fn refuse_shifted_seats(&mut self, sample: &Sample, file: &str) -> Result<()> {
        let last = self.seats.keys().last().copied();
        match self.add_seats(sample)[..] {
            [new, ..] if Some(new) < last => bail!(
                "{file}: {} is a seat here but not in the files before; give --column once for \
                 each player",
                sample.describe(&[new])
            ),
            _ => Ok(()),
        }
    }

    fn open(&mut self, at: usize) -> Result<Document> {
        let Input { path, name, .. } = &self.files[at];
        match self.opened.take_if(|(place, _)| *place == at) {
            Some((_, document)) => Ok(document),
            None => Document::open(path, name, self.settings.overrides.encoding),
        }
    }

    /// Looks at the files until none has a seat that another lacks. Of pipes it looks only at the
    /// first, since the next may not be written until that one has been read to its end.
    fn agree_on_seats(&mut self) -> Result<()> {
        let first_pipe = self.files.iter().position(Input::is_pipe);
        let can_look = |&at: &usize| !self.files[at].is_pipe() || Some(at) == first_pipe;
        let files = (0..self.files.len()).filter(can_look);
        // Each file, with how many seats were known once it had been looked at.
        let mut looks: Vec<(usize, Option<usize>)> = files.map(|at| (at, None)).collect();
        while looks
            .iter()
            .any(|&(_, known)| known != Some(self.seats.len()))
        {
            for (at, known) in &mut looks {
                if *known != Some(self.seats.len()) {
                    self.look_at(*at)?;
                    *known = Some(self.seats.len());
                }
            }
        }
        Ok(())
    }

    fn look_at(&mut self, at: usize) -> Result<()> {
        let document = self.open(at)?;
        // A file that cannot be read yet may need the others' seats. If not, it fails in its turn.
        if let Ok(reading) = self.reading(&document) {
            self.keep_names(&reading.structure.sample);
            self.add_seats(&reading.structure.sample);
        }
        if self.files[at].is_pipe() {
            self.opened = Some((at, document));
        }
        Ok(())
    }

    /// Gives the seats that are new. A file with other columns has none, and fails in its turn.
    fn add_seats(&mut self, sample: &Sample) -> Vec<usize> {
        let is_alike = same_names(&self.names, &sample.names);
        let is_new = |column: &usize| is_alike && !self.seats.contains_key(column);
        let added: Vec<usize> = sample.item_columns().filter(is_new).collect();
        let named = added.iter().map(|&at| (at, self.names[at].clone()));
        self.seats.extend(named);
        added
    }
}
