//! What the engine asks of an input format.

use super::{Copied, Layout, Shard};
use crate::table::{Note, Row, Rows, Sample};

/// What a job and its output need of a file.
pub struct ReadRequest<'a> {
    /// The column in which neighbouring rows with the same value must stay in one block.
    pub group_column: Option<usize>,
    /// The bytes of input that make one unit of work.
    pub block_bytes: usize,
    pub shard: Option<Shard>,
    /// How the rows will be written, which decides whether their cells or their originals are needed.
    pub layout: &'a Layout,
}

impl ReadRequest<'_> {
    /// For each column, whether the job or the writer needs its cells. Other columns may stay empty.
    pub(super) fn needed_columns(&self, sample: &Sample) -> Vec<bool> {
        let copies_cells = matches!(self.layout.copied, Copied::Cells);
        (0..sample.width())
            .map(|column| copies_cells || sample.is_looked_at(column))
            .collect()
    }
}

/// The blocks of one file, or of one shard of a file. A block ends where an item ends.
pub trait Source: Sync {
    /// Makes a reader for one worker.
    fn reader(&self) -> Box<dyn Reader + '_>;

    /// The line that the first block's lines count from.
    fn first_line(&self) -> u64;
}

/// One worker's reader of a [`Source`]. Lines count from the start of the current block, since only
/// the worker that writes the block knows how many lines came before.
pub trait Reader {
    /// Takes the next block, and gives the number of the file's bytes that it stands for; `None` at
    /// the end. Workers call this one at a time, so it should leave the work to `split`.
    fn take(&mut self, rows: &mut Rows) -> Result<Option<u64>, Note>;

    /// Takes the block apart into `rows`, and gives its number of lines. A fault ends the run after
    /// the rows before it.
    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note>;

    /// Whether `split` has given only a part of a large block, and must be called again.
    fn has_more(&self) -> bool {
        false
    }

    /// Warnings about what the reader met beyond the sample.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Fails if a rejected row shows that the rows below it would be misread, as another header does.
    fn check_rejected(&self, _row: Row) -> Result<(), &'static str> {
        Ok(())
    }

    /// The line of the block's first content that its rows do not keep, and what writing the rows
    /// would do to that content. Such a loss forbids replacing the input.
    fn first_loss(&self) -> Option<(u64, &'static str)> {
        None
    }

    /// The line on which a row starts. This may be slow, since only the few rows with a note need it.
    fn line(&self, rows: &Rows, row: usize) -> u64;
}
