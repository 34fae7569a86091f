//! A reader that replays the blocks of a log, which were read ahead.

use std::collections::VecDeque;

use crate::formats::Reader;
use crate::table::{Note, Rows};

pub struct HeldRows(pub VecDeque<Rows>);

impl HeldRows {
    /// `None` if the log has a fault that ends a run.
    pub fn read(reader: &mut dyn Reader) -> Option<Self> {
        let (mut blocks, mut rows) = (VecDeque::new(), Rows::default());
        while reader.take(&mut rows).ok()?.is_some() {
            reader.split(&mut rows).ok()?;
            blocks.push_back(std::mem::take(&mut rows));
        }
        Some(Self(blocks))
    }
}

impl Reader for HeldRows {
    fn take(&mut self, rows: &mut Rows) -> Result<Option<u64>, Note> {
        Ok(self.0.pop_front().map(|next| *rows = next).and(Some(0)))
    }

    fn split(&mut self, _: &mut Rows) -> Result<u64, Note> {
        Ok(0)
    }

    fn line(&self, rows: &Rows, row: usize) -> u64 {
        rows.row(row).passage().line
    }
}
