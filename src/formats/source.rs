//! What the engine asks of an input format.

use super::{Copied, Layout, Shard};
use crate::table::{Note, Row, Rows, Sample};

/// A job that asks for blocks of at least this size scores an item in microseconds at most.
pub const QUICK_BLOCK_BYTES: usize = 64 << 10;

/// What a job and its output need of a file.
pub struct ReadRequest<'a> {
    /// The column in which neighbouring rows with the same value must stay in one block.
    pub group_column: Option<usize>,
    /// The bytes of input that make one unit of work.
    pub block_bytes: usize,
    pub shard: Option<Shard>,
    /// What the rows are written as, which says what the writer needs of them.
    pub layout: &'a Layout,
}

impl ReadRequest<'_> {
    /// Whether each column's cells are needed, by the job or by the writer. Others may stay empty.
    pub(super) fn needed_columns(&self, sample: &Sample) -> Vec<bool> {
        let copies_cells = matches!(self.layout.copied, Copied::Cells);
        (0..sample.width())
            .map(|column| copies_cells || sample.is_looked_at(column))
            .collect()
    }
}

/// The blocks of one file, or of one shard of it. A block ends where an item does.
pub trait Source: Sync {
    /// One for each worker.
    fn reader(&self) -> Box<dyn Reader + '_>;

    /// The line that the first block's lines count from.
    fn first_line(&self) -> u64;
}

/// One worker's way into a [`Source`]. Lines count from the start of its block, since only whoever
/// writes the block knows how many came before.
pub trait Reader {
    /// Takes the next block, if there is one, and says how many bytes of the file it stands for.
    /// Workers do this in turn, so it does as little as it can.
    fn take(&mut self, rows: &mut Rows) -> Result<Option<u64>, Note>;

    /// Takes the block apart into `rows`, and gives its number of lines. A fault ends the run after
    /// the rows before it.
    fn split(&mut self, rows: &mut Rows) -> Result<u64, Note>;

    /// Whether the block is so large that `split` has given only some of it, and will give more.
    fn has_more(&self) -> bool {
        false
    }

    /// What it met that the sample gave no sign of.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Refuses a rejected row that shows those below it to be misread.
    fn check_rejected(&self, _row: Row) -> Result<(), &'static str> {
        Ok(())
    }

    /// The line of the first thing in the block that its rows lack, and what becomes of that.
    fn first_loss(&self) -> Option<(u64, &'static str)> {
        None
    }

    /// The line on which a row starts. It is asked only for the few rows that get a note.
    fn line(&self, rows: &Rows, row: usize) -> u64;
}
